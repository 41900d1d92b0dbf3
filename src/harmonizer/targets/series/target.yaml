# What all targets with a row for each time, site, depth and replicate share.
row_name: row
strict: true
outputs: {sites: sites.yaml}
exports:
  curation_report.html: {writer: report, description: The report for a reviewer}
  harmonized.csv: {writer: full_csv, description: The rows as a table}
  harmonized.parquet: {writer: parquet, description: "The same table, typed and compressed"}
  locations.csv:
    writer: harmonizer.targets.series.locations:LOCATIONS
    description: The coordinates of each site
  transform.py: {writer: script, description: A pandas script that makes the same table}
  curator_bundle.json:
    writer: harmonizer.targets.series.bundle:BUNDLE
    description: The package's files, and whether it is included
  change_mapping.json:
    writer: harmonizer.targets.series.changes:CHANGES
    description: Each variable's source columns and conversions
  changes.csv: {writer: changes, description: "Each cell that differs from its source, and who decided it"}
  withheld.csv: {writer: withheld, description: "Each cell that was not written, and why"}
  recipe.json: {writer: recipe, description: "The steps, to replay on the next file"}
  curation_report.json: {writer: report_json, description: "Placeholders, decisions and findings"}
  draft_mapping.json: {writer: draft_mapping, description: Each column's slot and candidates}
  curation_inputs.json: {writer: curation_inputs, description: The study context and column profiles}
delivery: {verb: use}
