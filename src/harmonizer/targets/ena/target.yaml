name: ena
extends: insdc
code:
  definitions: harmonizer.targets.ena.schema:ena_definitions
  schema: harmonizer.targets.ena.schema:ena_schema
  questions: harmonizer.targets.ena.questions:questions
  remarks: harmonizer.targets.ena.questions:remarks
exports:
  ena_samples.{}.tsv:
    writer: harmonizer.targets.ena.files:WEBIN
    description: The samples and controls of one checklist, for the Webin Portal
  ena_samples.xml:
    writer: harmonizer.targets.ena.files:XML
    description: All samples and controls, for a programmatic submission
delivery:
  title: ENA
  takes: [controls, other columns]
  file: ena_samples.{}.tsv
  advice: In ENA's Webin Portal, choose Register Samples, and upload {file}.
