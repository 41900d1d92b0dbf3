task_id: 5
task_type: composite_index
name: A scale with reversed items
synthetic: true
key: [pid]
additional_requirements: |
  Write one row for each participant of wave 1, with `pid` and:
  - `wellbeing`: six times the mean of the answered items `wb1` to `wb6`, with the negatively worded ones reversed so that high is good. It is missing if fewer than five are answered. Do not round.
  - `low_wellbeing`: 1 if `wellbeing` is below 15, 0 if not, and missing if that is missing.
additional_requirements_lite: |
  For wave 1, derive the prorated sum `wellbeing` (five items needed; high is good) and `low_wellbeing` (below 15).
