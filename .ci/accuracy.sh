#!/usr/bin/env bash
# Holds the figures of the docs as floors. Takes the folder with the corpus and its scorer.
set -euo pipefail
corpus=$1/corpus
score() { uv run python "$1/tools/score.py" "${@:2}"; }
faultless=(--max wrong_cells=0 --max invalid=0 --max misread=0 --max failed=0)

score "$1" sheets "$corpus/sheets" "${faultless[@]}" \
    --min interface=0.97 --min precision=0.99 --min recall=0.90 --min top3=0.97 --min cells=0.93
score "$1" sheets "$corpus/reports" "${faultless[@]}" --min cells=1
uv run python benchmarks/verdicts.py "$corpus"
uv run python benchmarks/triad.py "$corpus" --min gold.broad=0.72 --min gold.local=0.53 --min gold.medium=0.69
uv run python benchmarks/terms.py "$corpus" --min all.precision=0.97 --min all.top3=0.9
