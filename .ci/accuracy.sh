#!/usr/bin/env bash
# Holds the figures of the docs as floors. Takes the folder with the corpus and its scorer.
set -euo pipefail
corpus=$1/corpus
scorer=$1/tools/score.py
HARMONIZER_CACHE_DIR=$(mktemp -d)
export HARMONIZER_CACHE_DIR
trap 'rm -rf "$HARMONIZER_CACHE_DIR"' EXIT

score() { uv run python "$scorer" "$@" --max failed=0; }
faultless=(--max silent_cells=0 --max unlisted_units=0 --max invalid=0 --max misread=0)

score sheets "$corpus/sheets" "${faultless[@]}" --max wrong_cells=0 --max questions=11 \
    --min interface=1 --min precision=1 --min recall=0.98 --min top3=0.995 --min cells=0.955
score sheets "$corpus/field-sheets" "${faultless[@]}" --max questions=11.5 \
    --min interface=1 --min precision=0.99 --min recall=0.94 --min top3=0.98 --min cells=0.9
score sheets "$corpus/reports" "${faultless[@]}" --min cells=1
score papers "$corpus/papers" --min found=0.95 --max wrong=0 --max silent=0
score studies "$corpus/studies/traps" --min solved=1
score studies "$corpus/studies/shapes" --min solved=1
score soil "$corpus/soil" --min f1=0.999 --min decisions=1 --min locations=1 --max silent=0
score soil "$corpus/soil" --recipes skills/soil-moisture-harmonizer/exemplars --min solved=1
score soil "$corpus/series" --min f1_all=0.99 --min decisions=1 --min locations=1 --max unasked=0
uv run python benchmarks/verdicts.py "$corpus"
uv run python benchmarks/triad.py "$corpus" --min gold.broad=0.72 --min gold.local=0.53 --min gold.medium=0.69
uv run python benchmarks/terms.py "$corpus" --min all.precision=0.97 --min all.top3=0.9
uv run python benchmarks/archives.py "$corpus" submissions  # The sheets would add minutes.

# The shipped facts of NCBI and ENA are those that their definition files give.
uv run harmonizer archives "$corpus/archive-definitions" --out "$HARMONIZER_CACHE_DIR/archives" >/dev/null
for archive in ncbi ena; do
    cmp "$HARMONIZER_CACHE_DIR/archives/$archive.json" "src/harmonizer/targets/$archive/definitions.json"
done
