# The MIxS standard. An archive extends it with its own schema and exports.
extends: samples
archives: [nmdc, ncbi, ena]
exports:
  accessions.csv: {writer: accessions, description: The accessions that the samples were given}
code:
  adapt: harmonizer.targets.mixs.borrowed:adapted
  branch: harmonizer.targets.mixs.terms:branch_for
  suggest: harmonizer.targets.mixs.triad:triad_candidates
