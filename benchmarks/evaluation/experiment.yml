# The shipped experiment: `harmonizer eval run benchmarks/evaluation/experiment.yml`.
# With no model named here, in a flag or in the settings, only the baselines run.
model:
  provider: null
  model_id: null
  temperature: null
agent:
  type: tool_calling
  language: python
experiment:
  suites: [survey]
  runs: 3
  use_overrides: false
  use_lite_requirements: false
  persist_context: false
