"""Recipe steps as JSON. All of it follows from the `Step` union, so a new step needs nothing here."""

import ast
import inspect
from functools import cache
from itertools import pairwise
from typing import get_args

from pydantic import ValidationError

from harmonizer.errors import Rejected
from harmonizer.ledger.edits import completed
from harmonizer.ledger.state import State
from harmonizer.orchestrator.agenda import Json
from harmonizer.recipe.model import Frozen, first_error
from harmonizer.recipe.steps import AnyStep, Choose, Edit, LeaveOut, Set


@cache
def step_classes() -> dict[str, type[AnyStep]]:
    return {each.model_fields["op"].default: each for each in get_args(AnyStep)}


def parse_step(fields: Json, state: State) -> AnyStep:
    kind = _class_of(fields.get("op"))
    try:
        return completed(kind.model_validate(fields), state)
    except ValidationError as error:
        raise Rejected(f"{first_error(error)}. See describe_steps for the fields of this op.") from error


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
    if kind in (Edit, Choose, Set, LeaveOut):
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
