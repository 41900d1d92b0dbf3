"""How well a header alone finds its slot, on published crosswalks.

python benchmarks/headers.py CORPUS [-v]
"""

import argparse
import csv
from collections import Counter, defaultdict
from pathlib import Path

from harmonizer.prepass.matching import rank_slots
from harmonizer.prepass.matching.match import SETTLED
from harmonizer.recipe.target import Target
from harmonizer.schema import Interface
from harmonizer.settings import Settings
from harmonizer.tables import Column
from harmonizer.targets import load_target

FIGURES = ("first", "top three", "settled", "settled right")


def home(slots: set[str], target: Target) -> Interface:
    """A crosswalk names no interface, so take the largest that has the slot: it has the most rivals."""
    interfaces = [each for slot in sorted(slots) for each in target.schema.interfaces_with(slot)]
    return max(interfaces, key=lambda each: len(each.slots))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="the folder that holds labelled/headers.tsv")
    parser.add_argument("-v", "--verbose", action="store_true", help="list each miss")
    options = parser.parse_args()
    with (options.corpus / "labelled" / "headers.tsv").open(encoding="utf-8", newline="") as stream:
        rows = list(csv.DictReader(stream, delimiter="\t"))
    accepted: dict[str, set[str]] = defaultdict(set)
    for row in rows:
        accepted[row["header"]].add(row["slot"])

    target = load_target("nmdc", Settings())
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for source, header in sorted({(row["source"], row["header"]) for row in rows}):
        slots = accepted[header]
        found = rank_slots(Column.from_texts(header, []), home(slots, target), target, 3)
        right = [candidate.value in slots for candidate in found]
        first, settled = any(right[:1]), bool(found) and (found[0].confidence or 0) >= SETTLED
        outcome = dict(zip(FIGURES, map(int, (first, any(right), settled, settled and first)), strict=True))
        for name in (source, "all"):
            tallies[name].update(outcome, headers=1)
        if options.verbose and not first:
            print(
                f"{source} {header!r}: wanted {sorted(slots)}, got {[(c.value, c.confidence) for c in found]}"
            )

    print("| Source | Headers | Right first | In the top three | Settled | Right when settled |")
    print("|---|---|---|---|---|---|")
    for source, tally in sorted(tallies.items(), key=lambda item: item[0] == "all"):
        shares = " | ".join(f"{tally[figure] / tally['headers']:.2f}" for figure in FIGURES[:3])
        print(
            f"| {source} | {tally['headers']} | {shares} | {tally['settled right']} of {tally['settled']} |"
        )


if __name__ == "__main__":
    main()
