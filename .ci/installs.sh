#!/usr/bin/env bash
# Runs the main job outside the checkout, from a built wheel and from a git URL, without development tools.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

uv build -q "$checkout" --out-dir "$scratch/dist"
cp "$checkout/examples/prairie_soil_cores.csv" "$scratch"
cd "$scratch"
uv venv -q --python "$checkout/.venv/bin/python" venv
for source in "$(echo dist/*.whl)" "harmonizer @ git+file://$checkout"; do
    uv pip install -q --python venv --reinstall-package harmonizer "$source"
    rm -rf out
    env -i HOME="$scratch" venv/bin/harmonizer run prairie_soil_cores.csv --out out --no-agent >/dev/null 2>log || { cat log; exit 1; }
    venv/bin/python - <<'PYTHON'
import json
from pathlib import Path

from harmonizer.files import shipped_folder

rows = json.loads(Path("out/mapped_output.json").read_text())["soil_data"]
assert (len(rows), rows[0]["samp_name"], rows[0]["depth"]) == (12, "PB-001", "0 - 0.1"), rows[0]
assert any(shipped_folder("skills").glob("*/SKILL.md")) and any(shipped_folder("examples").glob("*.csv"))
PYTHON
    echo "works: $source"
done
