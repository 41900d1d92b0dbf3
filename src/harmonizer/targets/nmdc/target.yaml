name: nmdc
extends: mixs
code:
  schema: harmonizer.targets.nmdc.schema:nmdc_schema
  remarks: harmonizer.targets.nmdc.remarks:remarks
exports:
  submission.xlsx:
    writer: harmonizer.targets.nmdc.portal:SUBMISSION
    description: The workbook to import into the NMDC Submission Portal
delivery:
  title: NMDC
  takes: [drafts]
  file: submission.xlsx
  advice: Import {file} into the NMDC Submission Portal.
