task_id: 6
task_type: composite_index
name: Body mass index from mixed units
synthetic: true
key: [pid]
additional_requirements: |
  Write one row for each participant of wave 2, with `pid` and:
  - `bmi`: kilograms over metres squared, not rounded. `wtunit` gives the unit of `weight`; a pound is 0.45359237 kg.
  - `bmi_class`: `underweight` below 18.5, `normal` below 25, `overweight` below 30, and otherwise `obese`.
additional_requirements_lite: |
  For wave 2, derive `bmi` and `bmi_class` (underweight, normal, overweight, obese).
