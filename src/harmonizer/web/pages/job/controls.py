"""The right control for one value of a slot: buttons, ticks, an ontology search or a text box."""

from collections.abc import Sequence
from functools import partial

from harmonizer.ledger.state import State
from harmonizer.recipe.model import Candidate
from harmonizer.web.pages.components import Picker, Unsaved
from harmonizer.web.pages.job.session import Session
from harmonizer.web.pages.ontologies import OntologyList
from harmonizer.web.pages.widgets import Handler, button, checkbox, div, modal, select, shortened
from harmonizer.web.service.options import Control, Option

FEW_MEMBERS = 30


def value_control(
    session: Session, control: Control, on_value: Handler, remember: str = "", autofocus: bool = False
) -> Unsaved | None:
    """Draw the control. Returns what holds an entered value until it is used; None for mere buttons."""
    if not 0 < len(control.members) <= FEW_MEMBERS:
        picker = value_picker(session, control, on_value, remember=remember, autofocus=autofocus)
        _hint(session, control)
        return picker
    if control.several:
        return ticks(
            control.members, lambda chosen: on_value("; ".join(sorted(chosen, key=control.members.index)))
        )
    with div("row tight"):
        for member in control.members:
            button(member, partial(on_value, member))
    return None


def value_picker(
    session: Session,
    control: Control,
    on_value: Handler,
    label: str = "",
    first: Sequence[Candidate] = (),
    remember: str = "",
    autofocus: bool = False,
) -> Picker:
    if control.is_term:
        placeholder = "Search the ontology"
    elif control.members:
        placeholder = f"Search {len(control.members)} allowed values"
    else:
        placeholder = f"Such as {shortened(control.example, 50)}" if control.example else "Type a value"
    return Picker(
        label or control.title,
        on_value,
        source=session.api("slots", control.slot, "values", output=control.output),
        options=[Option(value=each.value, detail=each.reason) for each in first],
        placeholder=placeholder,
        action="Use",
        autofocus=autofocus,
        no_match="Nothing matches. Try fewer words." if control.is_term or control.members else "",
        remember=remember and f"{session.bench.id}:{control.output}:{remember}",
    )


def output_choice(state: State, output: str | None, on_change: Handler, slot: str | None = None) -> None:
    """Draw a list of the kinds of sample, if there are several. `on_change` gets a key, or blank for all."""
    keys = [key for key in state.allotment.samples if slot is None or key in state.keys_with(slot)]
    if len(keys) > 1:
        labels = {
            key: f"Only {state.outputs[key].interface.label} samples"
            for key in dict.fromkeys(filter(None, [*keys, output]))
        }
        with div():
            select({"": "All kinds of sample"} | labels, output, on_change, "Kinds of sample")


def ticks(
    texts: Sequence[str], on_chosen: Handler, ticked: Sequence[str] = (), action: str = "Use these"
) -> Unsaved:
    """Draw a checkbox for each text. `on_chosen` gets the ticked ones, in the order they were ticked."""
    chosen = dict.fromkeys(ticked)

    def tick(text: str, is_on: bool) -> None:
        chosen.pop(text, None)
        chosen.update({text: None} if is_on else {})
        use.props["disabled"], holder.entered = not chosen, "; ".join(chosen)

    with Unsaved("ticked").classes("row tight") as holder:
        for text in texts:
            checkbox(shortened(text, 60) or "(blank)", text in chosen, partial(tick, text), "check boxed")
        use = button(action, lambda: on_chosen(list(chosen)), "btn primary", disabled=not chosen)
    return holder


def _hint(session: Session, control: Control) -> None:
    def offer_downloads() -> None:
        _, body = modal("Download ontologies")
        with body:
            div("quiet", "A download goes on in the background. Its terms can be found as soon as it ends.")
            OntologyList(session.frame, control.missing_ontologies)

    with div("hint"):
        if control.missing_ontologies:
            div("inline", "Only the common terms are built in. ")
            button("Download the full ontology", offer_downloads, "text-button")
        else:
            div("withheld" if control.caution else "", control.caution or control.rule)
