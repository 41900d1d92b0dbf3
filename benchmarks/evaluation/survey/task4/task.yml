task_id: 4
task_type: missing_values
name: A question that was skipped
synthetic: true
key: [pid]
additional_requirements: |
  Write one row for each participant of wave 1, with `pid` and:
  - `cigarettes`: the number a day. Those who never smoked or have stopped were not asked, and smoke 0. For anyone else without an answer it is missing.
  - `why_missing`: `refused` or `unknown` if the participant gave that answer about cigarettes, `not asked` if smoking status is missing, and otherwise blank.
additional_requirements_lite: |
  For wave 1, derive `cigarettes` a day (0 for non-smokers) and `why_missing` (refused, unknown, not asked).
