task_id: 7
task_type: merging_waves
name: The latest answer across waves
synthetic: true
key: [pid]
additional_requirements: |
  Write one row for each participant who is in any wave, with `pid` and:
  - `region`: the name of the region in the latest wave that has a valid answer.
  - `waves`: the number of waves that the participant took part in.
  Some joined after wave 1. In wave 3 the identifier is called `PID`.
additional_requirements_lite: |
  For everyone in any wave, derive the latest known `region`, by name, and the number of `waves` attended.
