task_id: 3
task_type: missing_values
name: Codes that look like values
synthetic: true
key: [pid]
additional_requirements: |
  Write one row for each participant of wave 1, with `pid`, `income`, `hours` and `balance`.
  Blank each variable's own missing-value codes, and nothing else: 99 hours is a code, but an income of 99 is not, and a balance can be negative.
additional_requirements_lite: |
  For wave 1, write `income`, `hours` and `balance` without their missing-value codes.
