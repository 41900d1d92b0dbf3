"""Compare our verdict with the schema's own on its valid and invalid examples.

    uv run python benchmarks/verdicts.py CORPUS

Exits with 1 if they differ for any reason but the checks that go beyond the schema on purpose.
"""

import sys
from pathlib import Path

import yaml

from harmonizer.recipe.validation import validate
from harmonizer.settings import load_settings
from harmonizer.targets import load_target


def main(corpus: Path) -> int:
    target = load_target("nmdc", load_settings(ontology_dir=corpus / "ontologies"))
    paths = sorted((corpus / "labelled/examples").glob("*valid/*.yaml"))
    disagreements, stricter = 0, 0
    for path in paths:
        faults = list(validate(yaml.safe_load(path.read_bytes()), target))
        by_schema = [fault for fault in faults if not fault.beyond_schema]
        if bool(by_schema) != (path.parent.name == "invalid"):
            disagreements += 1
            print(f"DISAGREE {path.parent.name}/{path.name}: {by_schema[:2]}")
        elif faults and not by_schema:
            stricter += 1
            print(f"stricter {path.name}: {', '.join(sorted({fault.code for fault in faults}))}")
    print(f"examples={len(paths)} disagreements={disagreements} stricter={stricter}")
    return int(disagreements > 0 or not paths)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
