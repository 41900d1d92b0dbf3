# The format is that of mixs/rules.yaml.

- {slots: geo_loc_name, any_detail: true}
- {slots: organism, trust_ids: true}
- {slots: organism read_file read_file_2 host_taxid instrument_model, blocks: true}
- {slots: library_strategy library_source library_selection bioproject_accession biosample_accession, blocks: true}
- slots: read_file read_file_2
  rewrites: {'.*[/\\](.+)': '\1'}
