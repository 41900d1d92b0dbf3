"""What the NMDC Submission Portal would refuse or lose of rows whose every value is valid."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

import numpy as np

from harmonizer.recipe.output import Output, OutputColumn, as_text
from harmonizer.recipe.problems import Problem, Remark
from harmonizer.wording import counted, quoted

NO_TEMPLATE = ("WastewaterSludgeInterface",)
OLDER_SCHEMA = "11.23"
RETITLED = """
    ecosystem ecosystem_category ecosystem_type ecosystem_subtype specific_ecosystem infiltrations
    host_genus host_species host_strain
""".split()  # noqa: SIM905
"""Slots whose title in the older schema is their name."""
NEWER_VALUES = {
    "analysis_type": {
        *("chemical speciation mapping", "hydraulic properties", "isotope profiling", "molecular structure"),
        *("imaging - electron", "imaging - ion", "imaging - light", "imaging - xray"),
        *("other emsl analyses", "proteomics"),
    },
    "ecosystem_category": {"DWTP"},
    "ecosystem_type": {"Filtered water", "Sand filter"},
    "specific_ecosystem": {"Biocrust", "Decaying algal biomass", "Wound"},
    "processing_institution": {"SeqCenter"},
}
"""Enum members that the older schema lacks."""
WELLS = [
    well
    for well in (f"{row}{column}" for column in range(1, 13) for row in "ABCDEFGH")
    if well not in ("A1", "H1", "A12", "H12")
]
"""A plate's wells, in the order in which they must be filled."""


def remarks(outputs: Mapping[str, Output]) -> Iterator[Remark]:
    environments = {key: output for key, output in outputs.items() if _is_environment(output)}
    if len(environments) > 1:
        yield from _shared_names(environments)
    for key, output in outputs.items():
        yield from (Remark(problem, key) for problem in _template(output, bool(environments)))
        yield from _older_portal(key, output)
        if "cont_well" in output.columns:
            yield from _skipped_wells(key, output)


def _is_environment(output: Output) -> bool:
    """Whether the rows are samples. A facility's rows add to the samples that have their names."""
    return "env_medium" in output.interface.slots or output.interface.name == "IsolateInterface"


def _shared_names(environments: Mapping[str, Output]) -> Iterator[Remark]:
    earlier: dict[str, str] = {}
    for key, output in environments.items():
        names, label = output.sample_names(list(range(output.row_count))), output.interface.label
        if rows := tuple(row for row, name in enumerate(names) if name and name in earlier):
            message = (
                f"Names must differ across environments, but {counted(len(rows), 'name')} under {label} "
                f"{'is' if len(rows) == 1 else 'are'} also used under {earlier[names[rows[0]]]}."
            )
            fix = "Map several columns together, or rename the samples."
            yield Remark(Problem("shared-name", message, fix), key, "samp_name", rows)
        earlier = dict.fromkeys(names, label) | earlier


def _template(output: Output, has_environment: bool) -> Iterator[Problem]:
    interface = output.interface
    if interface.name in NO_TEMPLATE:
        message = f"The portal has no template for {interface.label}, so it cannot import these rows."
        fix = "Choose another interface, such as Water or Misc Envs, or ask NMDC how to submit them."
        yield Problem("no-template", message, fix, "warning")
    if not interface.container_slot:
        message = (
            f"The schema's container has no list for {interface.name}, "
            f"so its rows stand under {interface.data_key!r}, as in the portal."
        )
        yield Problem("no-container-slot", message, severity="info")
    if not has_environment:
        message = f"The portal removes a row of {interface.label} unless an environment's sheet has its name."
        fix = "An import replaces every tab, so give the samples an environment, and add this as a tab."
        yield Problem("needs-environment", message, fix, "warning")


def _older_portal(key: str, output: Output) -> Iterator[Remark]:
    older = f"A portal that runs schema {OLDER_SCHEMA}"
    filled = {name: column for name, column in output.columns.items() if column.written.any()}
    if slots := [filled[name].slot for name in RETITLED if name in filled]:
        message = f"{older} drops {quoted(slot.label for slot in slots)} from a workbook without a word."
        fix = f"If the import loses them, use the headers {quoted(slot.name for slot in slots)} instead."
        yield Remark(Problem("older-portal", message, fix, "warning"), key)
    for name, newer in NEWER_VALUES.items():
        if name in filled and filled[name].slot.enum and (used := sorted(newer & _members(filled[name]))):
            message = f"{older} refuses {quoted(used)} as {filled[name].slot.label}."
            problem = Problem("older-portal", message, "If it does, choose another value.", "warning")
            yield Remark(problem, key, name)


def _members(column: OutputColumn) -> set[str]:
    values = (column.values[index] for index in np.flatnonzero(column.counts).tolist())
    return {member for value in values for member in as_text(value).split("; ")}


def _skipped_wells(key: str, output: Output) -> Iterator[Remark]:
    """Find the samples that are not alone in one of the first wells of their plate."""
    plates: dict[str, list[tuple[str, int]]] = defaultdict(list)
    for row in np.flatnonzero(output.column("cont_well").written).tolist():
        plate, well = (as_text(output.column(name).value(row)) for name in ("container_name", "cont_well"))
        plates[plate].append((well, row))
    astray = []
    for samples in plates.values():
        free = set(WELLS[: len(samples)])
        for well, row in samples:
            if well not in free:
                astray.append(row)
            free.discard(well)
    if astray:
        wrong = counted(len(astray), "sample is", "samples are")
        message = f"A plate is filled by column from B1, one sample to a well, but {wrong} out of place."
        fix = "Correct the wells: B1 to G1, then A2 to H2, and so on, with no gaps."
        yield Remark(Problem("plate-order", message, fix), key, "cont_well", tuple(sorted(astray)))
