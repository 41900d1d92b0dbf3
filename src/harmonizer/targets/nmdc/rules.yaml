# What NMDC's portal and ingest demand beyond the submission schema. The format is that of mixs/rules.yaml.

- slots: analysis_type
  exclusive:
    - [metagenomics, amplicon sequencing assay, isolate genome sequencing]
    - [metatranscriptomics, isolate transcriptome sequencing]

# One such value would fail the whole submission.
- slots: season
  refused: >-
    NMDC can take no season: its portal allows only the form "spring", and its ingest only
    "spring [NCIT:C94731]".
- slots: organism_count
  refused: >-
    NMDC can take no organism count: its portal wants a name, a unit and a method, and its ingest a bare
    number.
- slots: infiltrations
  refused: NMDC's ingest takes only one infiltration time for a sample.
  refused_if: ";"
- slots: exp_pipe freq_cook max_occup number_pets number_plants number_resident occup_samp room_occup
  refused: NMDC's portal refuses every value of this slot, as it wants a number that matches a pattern for text.
