"""How often the suggested environmental triad is the one that curators chose.

python benchmarks/triad.py CORPUS [--min gold.broad=0.6]...
"""

import hashlib
import json
import time
from collections import defaultdict
from pathlib import Path
from statistics import mean
from typing import Any

from terms import indexes, parse_arguments, report

from harmonizer.ontology import TermIndex
from harmonizer.targets.mixs.triad import suggest_triad

SLOTS = {"broad": "env_broad_scale", "local": "env_local_scale", "medium": "env_medium"}


def is_held_out(study: str) -> bool:
    """A fixed third of the studies, on which the cues are never tuned."""
    return hashlib.sha256(study.encode()).digest()[0] % 3 == 0


def measure(samples: list[dict[str, Any]], index: TermIndex, prefix: str) -> dict[str, float]:
    hits: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    suggest_triad({"habitat": "soil"}, index)
    started = time.process_time()
    for sample in samples:
        suggested = suggest_triad(sample["input"], index, limit=3)
        groups = [sample["source"]]
        if sample["source"] == "gold":
            groups.append("held_out" if is_held_out(sample["study"]) else "tuning")
        for name, slot in SLOTS.items():
            right = sample[slot].get("replaced_by") or sample[slot]["curie"]
            offered = [suggestion.term.id for suggestion in suggested[slot]]
            for group in groups:
                hits[f"{group}.{name}"][sample["study"]].append(right in offered[:1])
                hits[f"{group}.{name}.top3"][sample["study"]].append(right in offered)
    figures = {f"{prefix}ms_per_call": 1000 * (time.process_time() - started) / len(samples)}
    for name, by_study in sorted(hits.items()):
        figures[prefix + name] = mean(map(mean, by_study.values()))
        if not name.endswith("top3"):
            figures[f"{prefix}{name}.by_line"] = mean(hit for study in by_study.values() for hit in study)
    return figures


def main() -> None:
    arguments = parse_arguments(__doc__)
    lines = Path(arguments.corpus, "labelled", "triad.jsonl").read_text(encoding="utf-8").splitlines()
    samples = [json.loads(line) for line in lines]
    figures: dict[str, float] = {}
    for prefix, index in indexes(arguments.corpus):
        figures |= measure(samples, index, prefix)
    report(figures, arguments.min)


if __name__ == "__main__":
    main()
