task_id: 8
task_type: merging_waves
name: A long panel of incomes
synthetic: true
key: [pid, wave]
additional_requirements: |
  Write one row for each participant and each wave that they took part in, with `pid`, `wave` (1, 2 or 3) and `annual_income`.
  Keep rows whose income is missing. The waves ask about different periods: a year has 12 months or 52 weeks. In wave 3 the identifier is called `PID`.
additional_requirements_lite: |
  Stack the waves into `pid`, `wave` and `annual_income`, at 12 months or 52 weeks a year.
