task_id: 2
task_type: recoding
name: Smoking under two codings
synthetic: true
key: [pid]
additional_requirements: |
  Write one row for each participant who is in both waves, with `pid`, `smoking_w1` and `smoking_w2`.
  Each is `never`, `former` or `current`; occasional and daily smokers are current. The waves use different codes.
additional_requirements_lite: |
  For those in both waves, derive `smoking_w1` and `smoking_w2` (never, former, current).
