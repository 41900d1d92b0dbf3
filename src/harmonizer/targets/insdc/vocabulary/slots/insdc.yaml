# The slots that NCBI and ENA add. The keys are explained in docs/matching.md.

organism:
  is: organism, scientific name, metagenome name
  values: any
  combine: id label
  prefer: parts
organism/id:
  is: tax id, taxon id, taxid
  values: any
organism/label:
  is: scientific name
  values: any
sample_title:
  is: sample title
  likely: title
  values: any
sample_description:
  is: sample description
  likely: description
  values: any
project_name:
  is: project name, project title
  values: any
isolation_source:
  is: isolation source
  values: any
bioproject_accession:
  is: bioproject accession, bioproject, bioproject id
  with: sra, ncbi
  values: any
biosample_accession:
  is: biosample accession, biosample, biosample id
  with: sra, ncbi
  values: any
read_file:
  is: filename, file name, read file, fastq, fastq file, forward read, forward fastq, forward file, fastq r1, read 1, file r1, filename r1
  likely: r1, fwd, forward, filename 1, fastq 1, file 1, fq 1, forward absolute filepath, absolute filepath, fwd filename, fwd filepath
  with: name, file, path, raw, gz
  values: any
read_file_2:
  is: filename2, filename 2, reverse read, reverse fastq, reverse file, fastq r2, read 2, file r2, filename r2
  likely: r2, rev, reverse, fastq 2, file 2, fq 2, reverse absolute filepath, rev filename, rev filepath
  with: name, file, path, raw, gz
  values: any
instrument_model:
  is: instrument model, sequencer, sequencing instrument, sequencer model
  maybe: instrument, platform, sequencing platform
