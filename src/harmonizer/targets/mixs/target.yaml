# The MIxS standard. An archive extends it with its own schema and exports.
extends: samples
archives: [nmdc, ncbi, ena]
exports:
  accessions.csv: {writer: accessions, description: The accessions that the samples were given}
code:
  terms: harmonizer.targets.mixs.terms:term_index
  branch: harmonizer.targets.mixs.terms:branch_for
  suggest: harmonizer.targets.mixs.triad:triad_candidates
