task_id: 1
task_type: recoding
name: Collapse qualifications and tenure
synthetic: true
key: [pid]
additional_requirements: |
  Write one row for each participant of wave 1, with `pid` and:
  - `education`: `degree` for a first or higher degree, `school` for any school certificate or a vocational diploma, and `none`.
  - `owner`: 1 if the home is owned, with or without a mortgage, and otherwise 0.
  Refusals and "don't know" are missing.
additional_requirements_lite: |
  For wave 1, derive `education` (degree, school, none; vocational counts as school) and `owner` (1 or 0).
