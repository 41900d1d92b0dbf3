name: ncbi
extends: insdc
code:
  definitions: harmonizer.targets.ncbi.schema:ncbi_definitions
  schema: harmonizer.targets.ncbi.schema:ncbi_schema
  questions: harmonizer.targets.ncbi.questions:questions
  remarks: harmonizer.targets.ncbi.questions:remarks
exports:
  biosample.{}.tsv:
    writer: harmonizer.targets.ncbi.biosample:BIOSAMPLE
    description: The samples and controls of one BioSample package
  sra_metadata.tsv:
    writer: harmonizer.targets.ncbi.sra:SRA
    description: The libraries and their read files, for SRA
delivery:
  title: NCBI
  takes: [controls, other columns, read files]
  file: biosample.{}.tsv
  advice: In NCBI's Submission Portal, choose the package in the file's name, and upload {file}.
