"""Recipe steps as JSON. All of it follows from the `Step` union, so a new step needs nothing here."""

import ast
import inspect
from contextlib import suppress
from functools import cache
from itertools import pairwise
from typing import get_args

from pydantic import ValidationError

from harmonizer.errors import HarmonizerError, Rejected
from harmonizer.ledger.answers import map_columns
from harmonizer.ledger.edits import edit_cell
from harmonizer.ledger.state import State
from harmonizer.orchestrator.agenda import Json
from harmonizer.recipe.model import Frozen, first_error
from harmonizer.recipe.steps import AnyStep, Choose, Edit, Map, Set


@cache
def step_classes() -> dict[str, type[AnyStep]]:
    return {each.model_fields["op"].default: each for each in get_args(AnyStep)}


def parse_step(fields: Json, state: State, context: str) -> AnyStep:
    """With what the caller cannot know filled in: a row's origins, and how a column is to be read."""
    kind = _class_of(fields.get("op"))
    try:
        step = kind.model_validate(fields)
    except ValidationError as error:
        raise Rejected(f"{first_error(error)}. See describe_steps for the fields of this op.") from error
    if isinstance(step, Edit):
        edit = edit_cell(state, step.row, step.slot, step.value, step.output)
        return edit.model_copy(update={"assumption": step.assumption})
    return planned(step, state, context) if isinstance(step, Map) else step


def planned(step: Map, state: State, context: str) -> Map:
    """What the step states about its reading wins. A step that cannot be planned is left to the gate."""
    with suppress(HarmonizerError):
        plan = map_columns(state, step.columns, step.slot, context)
        stated = {
            name: getattr(step.reading, name) for name in step.reading.model_dump(exclude_defaults=True)
        }
        return step.model_copy(
            update={
                "reading": plan.reading.model_copy(update=stated),
                "assumption": step.assumption or ("" if stated else plan.assumption),
            }
        )
    return step


def describe_op(op: str) -> Json:
    kind = _class_of(op)
    schema = kind.model_json_schema()
    models = {each.__name__: each for each in _descendants(Frozen)}
    for name, part in {kind.__name__: schema, **schema.get("$defs", {})}.items():
        for field, doc in _field_docs(models[name]).items() if name in models else ():
            part["properties"][field]["description"] = doc
    for filled_in in ("fingerprint", "origins", "under", "sample", "forms", "topic", "decided_for"):
        schema["properties"].pop(filled_in, None)
    schema.get("$defs", {}).pop("DecidedFor", None)
    if kind in (Edit, Choose, Set):
        del schema["$defs"]
    return schema


def _class_of(op: object) -> type[AnyStep]:
    if not isinstance(op, str) or op not in step_classes():
        raise Rejected(f"A step's op is one of {', '.join(step_classes())}, not {op!r}.")
    return step_classes()[op]


def _descendants(model: type[Frozen]) -> list[type[Frozen]]:
    return [each for child in model.__subclasses__() for each in (child, *_descendants(child))]


@cache
def _field_docs(model: type[Frozen]) -> dict[str, str]:
    """The docstrings under the fields. Pydantic can read them too, but at every start of every process."""
    docs = {}
    for each in model.__mro__[: model.__mro__.index(Frozen)]:
        for node in ast.parse(inspect.cleandoc("\n" + inspect.getsource(each))).body:
            for pair in pairwise(getattr(node, "body", ())):
                match pair:
                    case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(ast.Constant(str(doc))):
                        docs[name] = doc
    return {name: doc for name, doc in docs.items() if name in model.model_fields}
