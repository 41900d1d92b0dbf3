# What all targets with a row for each sample share. A bare LinkML schema extends this.
code:
  terms: harmonizer.targets.mixs.terms:term_index
exports:
  curation_report.html: {writer: report, description: The report for a reviewer}
  mapped_output.json: {writer: json, description: "The rows, as an instance of the schema"}
  harmonized.csv: {writer: csv, description: The rows as a table}
  unmapped.csv: {writer: unmapped, description: "The columns that found no slot, or that the archive cannot store"}
  companion.zip: {writer: companion, description: "Those columns as a dataset for ESS-DIVE, with a data dictionary"}
  left_out.csv: {writer: left_out, description: "The controls and other rows that are left out, and why"}
  changes.csv: {writer: changes, description: "Each cell that differs from its source, and who decided it"}
  withheld.csv: {writer: withheld, description: "Each cell that was not written, and why"}
  row_map.csv: {writer: row_map, description: "Where each source row went, or why it was left out"}
  recipe.json: {writer: recipe, description: "The steps, to replay on the next file"}
  curation_report.json: {writer: report_json, description: "Placeholders, decisions and findings"}
  mapping.sssom.tsv: {writer: sssom, description: The column mapping as SSSOM}
  draft_mapping.json: {writer: draft_mapping, description: Each column's slot and candidates}
  curation_inputs.json: {writer: curation_inputs, description: The study context and column profiles}
