# The prompt for each type of task.
tasks:
  - task_type: recoding
    prompt: |
      Recode variables of a cohort survey. The data is synthetic.
      The files are tab-separated, and `pid` identifies a participant. Leave missing values blank.

      {additional_requirements}
      The files and their variables:
      {metadata}
  - task_type: missing_values
    prompt: |
      Clean the missing-value codes of a cohort survey. The data is synthetic.
      The files are tab-separated, and `pid` identifies a participant. Leave missing values blank.

      {additional_requirements}
      The files and their variables:
      {metadata}
  - task_type: composite_index
    prompt: |
      Derive an index from the items of a cohort survey. The data is synthetic.
      The files are tab-separated, and `pid` identifies a participant. Leave missing values blank.

      {additional_requirements}
      The files and their variables:
      {metadata}
  - task_type: merging_waves
    prompt: |
      Combine the waves of a cohort survey. The data is synthetic.
      The files are tab-separated, and `pid` identifies a participant. Leave missing values blank.

      {additional_requirements}
      The files and their variables:
      {metadata}
