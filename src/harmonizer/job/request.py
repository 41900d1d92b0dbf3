"""What someone asks for when they start a job, and the decisions that it amounts to."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from harmonizer.errors import HarmonizerError, NotFound, did_you_mean
from harmonizer.job.encodings import detect_encodings
from harmonizer.job.replayed_reads import follow_reads
from harmonizer.ledger.answers import by_curator, in_job_zone, map_with_partners
from harmonizer.ledger.curation import Curation
from harmonizer.ledger.edits import completed
from harmonizer.ledger.samples import leave_out, row_names
from harmonizer.ledger.state import State
from harmonizer.questions import answerable
from harmonizer.questions.choices import choose
from harmonizer.recipe.decided_rows import states_value
from harmonizer.recipe.decisions import Action, Decision, Evidence
from harmonizer.recipe.file import Recipe
from harmonizer.recipe.prepass import Pairs
from harmonizer.recipe.steps import (
    AnyStep,
    Choose,
    DecidedFor,
    Drop,
    Map,
    Read,
    Set,
    Structural,
    Timestamp,
    UseInterface,
)
from harmonizer.targets import DEFAULT_TARGET

ZONE = "zone"
"""The subject of the choice that `timezone` makes."""
AUTOMATIC = "auto"
"""As a target: the recipe's, or that of readings if the input is a series, or else the default."""
BY_REQUEST = "left out on request"


@dataclass(frozen=True)
class JobRequest:
    inputs: Sequence[Path]
    """Files, folders or zip archives."""
    identifiers: Sequence[str] = ()
    """ESS-DIVE packages, by DOI, package id or landing page."""
    target: str | None = None
    """By default the recipe's, or NMDC."""
    context: str = ""
    interface: str | None = None
    reads: Sequence[Read] = ()
    mappings: Pairs = ()
    """Column and slot. A blank slot leaves the column unmapped."""
    constants: Pairs = ()
    """Slot and value."""
    steps: Sequence[AnyStep] = ()
    """Any further steps, as the curator's."""
    leave_out: Sequence[str] = ()
    """Samples, each by its name or as `COLUMN=TEXT`."""
    keep: Sequence[str] = ()
    """Samples to bring back, named in the same way."""
    reason: str = ""
    """Why samples are left out."""
    answers: Sequence[str] = ()
    """A placeholder's id, with `=VALUE` unless the answer is to confirm it or leave it out."""
    recipe: Recipe | None = None
    timezone: str | None = None
    use_agent: bool = True
    max_iterations: int | None = None
    job_id: str | None = None
    owner_id: str | None = None
    actor: str = ""
    """The name to put beside the decisions above."""
    package_files: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The files to fetch, by a package's DOI or id, or by a blank for any. By default, the likely ones."""
    title: str = ""
    """By default, the names of the inputs."""

    @property
    def target_name(self) -> str:
        return self.target or (self.recipe.target if self.recipe else DEFAULT_TARGET)


def apply_request(request: JobRequest, curation: Curation) -> None:
    """Raise if the files cannot be read or a curator's decision is rejected. A recipe may fit in part."""

    def require(actions: Sequence[Action]) -> None:
        curation.require(by_curator(actions, "Stated when the job was started."), request.actor)

    def replay(structural: bool) -> None:
        evidence = (Evidence(source="recipe", quote_or_paraphrase="A step of the replayed recipe."),)
        steps = [step for step in recipe_steps if isinstance(step, Structural) == structural]
        curation.decide(
            [Decision(action=step, author="recipe", evidence=evidence) for step in steps], request.actor
        )

    if request.recipe and request.recipe.target != curation.target.name:
        raise HarmonizerError(
            f"The recipe is for {request.recipe.target}, not {curation.target.name}. Drop one of the two."
        )
    recipe_steps: Sequence[AnyStep] = request.recipe.steps if request.recipe else ()
    recipe_json = request.recipe.to_json() if request.recipe else ""
    curation.workspace.encodings = detect_encodings(curation.workspace.files, recipe_json)
    curation.workspace.timezone = request.timezone
    require(request.reads)
    if request.interface:
        require([UseInterface(interface=curation.target.schema.interface(request.interface).name)])
    target, recipe_steps = curation.target, _in_zone(recipe_steps, request.timezone)
    recipe_steps = follow_reads(list(map(_with_rows, recipe_steps)), request.reads, curation.workspace)
    if target.strict and request.recipe and recipe_steps:
        structure = [step for step in recipe_steps if isinstance(step, Structural)]
        try:
            curation.workspace.check_together([*structure, *request.reads])
            request.recipe.check_units(curation.workspace.inputs([*structure, *request.reads]).tables)
        except HarmonizerError as error:
            # Unlike a list of mappings, part of a chain is of no use.
            raise HarmonizerError(
                f"The recipe does not fit. {error} Run without it to draft anew."
            ) from error
    elif recipe_steps:
        with suppress(HarmonizerError):  # Its steps are then tried one by one.
            structure = [step for step in recipe_steps if isinstance(step, Structural)]
            curation.workspace.check_together([*structure, *request.reads])
    replay(structural=True)
    require([step for step in request.steps if isinstance(step, Structural)])
    curation.read()
    if request.timezone and ZONE in target.prepass.subjects:
        require([Choose(subject=ZONE, value=request.timezone)])
    if request.timezone and recipe_steps:
        recipe_steps = [
            in_job_zone(curation.state(), step) if step.op == "map" else step for step in recipe_steps
        ]
    replay(structural=False)
    choices, mappings, constants = target.prepass.as_choices(request.mappings, request.constants)
    for choice in choices:
        require(choose(curation.state(), choice) if recipe_steps else [choice])
    require(_mappings(mappings, constants, curation))
    require([Set(slot=slot, value=value) for slot, value in constants])
    for step in (each for each in request.steps if not isinstance(each, Structural)):
        require([completed(step, curation.state())])
    for texts, reason in ((request.leave_out, request.reason or BY_REQUEST), (request.keep, None)):
        require(_leaving(texts, reason, curation.state()) if texts else [])
    for text in request.answers:
        require(_answer(text, curation))


def _leaving(texts: Sequence[str], reason: str | None, state: State) -> list[Action]:
    """A text is a sample's name or, if no sample has that name, a column and what it holds."""
    names, by_column = set(row_names(state)), defaultdict[str | None, list[str]](list)
    for text in texts:
        starts = (each for each in state.table.by_name if text not in names and text.startswith(f"{each}="))
        column = max(starts, key=len, default=None)
        by_column[column].append(text.removeprefix(f"{column}=") if column else text)
    return [leave_out(state, each, column, reason) for column, each in by_column.items()]


def _with_rows(step: AnyStep) -> AnyStep:
    """A value in a recipe that does not say which rows it was decided for is known to hold in none."""
    is_unrecorded = isinstance(step, Set | Map) and states_value(step) and not step.decided_for
    return step.model_copy(update={"decided_for": DecidedFor()}) if is_unrecorded else step


def _in_zone(steps: Sequence[AnyStep], zone: str | None) -> Sequence[AnyStep]:
    """A recipe with its local times in another zone. Those that a file states in UTC stay so."""
    if zone is None:
        return steps
    earlier = [step for step in steps if isinstance(step, Choose) and step.subject == ZONE]
    was_local = any(step.value == "UTC" for step in earlier)
    return [
        step.model_copy(update={"zone": zone})
        if isinstance(step, Timestamp) and (step.zone != "UTC" or was_local)
        else step
        for step in steps
        if step not in earlier
    ]


def _mappings(mappings: Pairs, constants: Pairs, curation: Curation) -> list[Action]:
    """Columns that name the same slot are combined; a column's later slots are its second uses."""
    by_slot: dict[str, list[str]] = defaultdict(list)
    for column, slot in mappings:
        by_slot[slot].append(column.strip())
    for slot, _ in constants:
        if slot in by_slot:
            raise HarmonizerError(f"{slot} is both mapped and set. Drop one of the two.")
    actions: list[Action] = [Drop(column=column) for column in by_slot.pop("", [])]
    used: set[str] = set()
    for slot, columns in by_slot.items():
        step = map_with_partners(curation.state(), columns, slot, curation.context)
        actions.append(step.model_copy(update={"shared": step.shared or not used.isdisjoint(columns)}))
        used.update(columns)
    return actions


def _answer(text: str, curation: Curation) -> Sequence[Action]:
    state = curation.state()
    by_id = answerable(state)
    # An id can itself hold "=", so look for the longest that the text starts with.
    subject = max(
        (each for each in by_id if text == each or text.startswith(f"{each}=")), key=len, default=None
    )
    if subject is None:
        name = text.partition("=")[0]
        raise NotFound(f"No placeholder {name!r} is open.{did_you_mean(name, by_id)}")
    return by_id[subject].steps(state, text[len(subject) + 1 :] or None)
