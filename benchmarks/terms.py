"""How well free text resolves to the ontology terms that curators chose.

python benchmarks/terms.py CORPUS [--min all.precision=0.9]...
"""

import argparse
import csv
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from harmonizer.ontology import Branch, TermIndex
from harmonizer.targets.mixs.terms import builtin_terms

# The labels do not say which slot a text was in, so no branch narrows the choice.
ANYWHERE = Branch(("ENVO", "PO", "UBERON"))


def parse_arguments(description: str | None) -> argparse.Namespace:
    def floor(text: str) -> tuple[str, float]:
        name, value = text.split("=")
        return name, float(value)

    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("corpus", type=Path, help="the folder that holds labelled/ and ontologies/")
    parser.add_argument(
        "--min", type=floor, action="append", default=[], metavar="NAME=VALUE", help="fail below this figure"
    )
    return parser.parse_args()


def indexes(corpus: Path) -> Iterator[tuple[str, TermIndex]]:
    """The index with full releases, then with built-in terms only; each with the prefix of its figures."""
    with tempfile.TemporaryDirectory() as scratch:
        yield "", TermIndex(corpus / "ontologies", Path(scratch), builtin_terms)
        yield "builtin.", TermIndex(Path(scratch, "none"), Path(scratch), builtin_terms)


def report(figures: dict[str, float], floors: list[tuple[str, float]]) -> None:
    for name, value in figures.items():
        print(f"{name}={round(value, 3)}")
    if missed := [f"{name} >= {floor}" for name, floor in floors if figures.get(name, -1) < floor]:
        sys.exit(f"Not met: {', '.join(missed)}")


def measure(rows: list[dict[str, str]], index: TermIndex, prefix: str) -> dict[str, float]:
    right: dict[str, set[str]] = defaultdict(set)
    groups: dict[str, set[str]] = defaultdict(set)
    for row in rows:
        right[row["text"]].add(row["curie"])
        groups[row["text"]] |= {"all", f"source.{row['source']}", f"kind.{row['kind']}"}
    outcomes: dict[str, list[bool]] = defaultdict(list)
    for text, accepted in right.items():
        resolution = index.resolve(text, ANYWHERE)
        offered = [resolution.term.id] if resolution.term else [m.term.id for m in resolution.candidates]
        for group in groups[text]:
            outcomes[f"{group}.resolved"].append(resolution.term is not None)
            outcomes[f"{group}.top1"].append(not accepted.isdisjoint(offered[:1]))
            outcomes[f"{group}.top3"].append(not accepted.isdisjoint(offered[:3]))
            if resolution.term:
                outcomes[f"{group}.precision"].append(resolution.term.id in accepted)
    return {prefix + name: mean(hits) for name, hits in sorted(outcomes.items())}


def main() -> None:
    arguments = parse_arguments(__doc__)
    with Path(arguments.corpus, "labelled", "terms.tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    figures: dict[str, float] = {}
    for prefix, index in indexes(arguments.corpus):
        figures |= measure(rows, index, prefix)
    report(figures, arguments.min)


if __name__ == "__main__":
    main()
