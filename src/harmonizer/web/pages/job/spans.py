"""The doubtful stretches of a series, and a dialog that withholds a span of time."""

from datetime import datetime
from functools import partial

from harmonizer.web.pages.job.session import Session
from harmonizer.web.pages.widgets import button, div, field, form, modal, select, span, tag
from harmonizer.web.service.spans import PARTS, Doubtful, TimeSpan, Withheld, span_options, withholding

SHOWN = 12
_MINUTE = "%Y-%m-%dT%H:%M"


def draw_doubtful(session: Session, found: list[Doubtful]) -> None:
    may_edit = "edit" in session.status.rights
    with div("row spread"):
        tag("h3", "", "Doubtful stretches" if found else "No stretch looks doubtful")
        if may_edit:
            button("Withhold a span of time…", partial(open_span, session, None))
    for each in found[:SHOWN]:
        own = each.span
        depth = f", {own.depth} m" * bool(own.depth)
        text = f"{each.what} at {own.site}{depth}: {own.start:%Y-%m-%d %H:%M} to {own.end:%Y-%m-%d %H:%M} UTC"
        with div("row spread nowrap"):
            span("", text)
            if may_edit:
                button(
                    "Withhold…", partial(open_span, session, own), "btn plain", aria_label=f"Withhold: {text}"
                )
    if found[SHOWN:]:
        div("quiet", f"And {len(found) - SHOWN:,} more, which are listed as you withhold these.")


def draw_withheld(session: Session, spans: list[Withheld]) -> None:
    if spans:
        tag("h3", "", "Withheld spans")
    for each in spans:
        with div("row spread nowrap"):
            span("", each.what)
            undo = partial(session.decide, partial(session.bench.undo, each.entry))
            button("Bring back", undo, "btn plain edits", aria_label=f"Bring back: {each.what}")


def open_span(session: Session, given: TimeSpan | None) -> None:
    assert session.review is not None
    seen, chosen = session.version, {part: getattr(given, part, None) for part in PARTS}
    dialog, body = modal("Withhold a span of time")

    def choose(part: str, value: str) -> None:
        chosen[part] = value[1:] if value else None

    async def submit(times: dict[str, str]) -> None:
        start, end = (datetime.fromisoformat(times[each]) for each in ("start", "end"))
        asked, bench = TimeSpan(start=start, end=end.replace(second=59), **chosen), session.bench
        if await session.decide(lambda: bench.apply([withholding(bench.review().state, asked)], seen)):
            dialog.close()

    with body, form(submit, "stack"):
        for part, texts in span_options(session.review.state).items():
            if len(texts) > 1:
                with field(label := part.capitalize() + " in metres" * (part == "depth")):
                    now = "" if chosen[part] is None else f"={chosen[part]}"
                    options = {"": "All"} | {f"={text}": text or "unknown" for text in texts}
                    select(options, now, partial(choose, part), label)
        with div("pair"):
            for name, label in (("start", "From, in UTC"), ("end", "To, in UTC")):
                with field(label):
                    value = given and format(getattr(given, name), _MINUTE)
                    tag(
                        "input",
                        "input",
                        name=name,
                        type="datetime-local",
                        required="",
                        value=value,
                        max="9999-12-31T23:59",
                    )
        with div("row"):
            tag("button", "btn primary", "Withhold these readings")
