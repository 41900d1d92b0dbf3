# What NCBI and ENA share. Their slots and values are those of NMDC, so that one curation serves all three.
extends: mixs
code:
  branch: harmonizer.targets.insdc.schema:branch_for
own_slots: [
  organism, sample_title, sample_description, project_name, isolation_source, bioproject_accession,
  biosample_accession, read_file, read_file_2, library_id, library_strategy, library_source, library_selection,
  instrument_model, design_description]
