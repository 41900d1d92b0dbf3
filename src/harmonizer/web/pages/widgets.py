"""Plain HTML elements and controls. Whatever they are given stays text: none takes markup."""

import inspect
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from typing import Any
from urllib.parse import quote, urlencode

from nicegui import ui
from nicegui.elements.mixins.text_element import TextElement

from harmonizer.database import now
from harmonizer.questions.together import CONFIDENT
from harmonizer.wording import counted

Handler = Callable[..., object]
TYPING_PAUSE = 0.2
SHOWN_LENGTH = 300


def tag(name: str, classes: str = "", text: str = "", /, **attributes: object) -> TextElement:
    """Make an element. `aria_label` gives `aria-label`, and an attribute that is None is left out."""
    element = TextElement(tag=name, text=text).classes(classes)
    element.props.update({key.replace("_", "-"): v for key, v in attributes.items() if v is not None})
    return element


def div(classes: str = "", text: str = "", /, **attributes: object) -> TextElement:
    return tag("div", classes, text, **attributes)


def span(classes: str = "", text: str = "", /, **attributes: object) -> TextElement:
    return tag("span", classes, text, **attributes)


def link(text: str, href: str, classes: str = "", **attributes: object) -> TextElement:
    return tag("a", classes, text, href=href, **attributes)


def button(text: str, action: Handler, classes: str = "", key: str = "", **attributes: object) -> TextElement:
    """Make a button. `key` is a shortcut, which `keys.js` turns into a click while the button is visible."""
    element = tag(
        "button",
        classes or "btn",
        text,
        type="button",
        data_key=key or None,
        aria_keyshortcuts=key or None,
        **attributes,
    )
    on_click(element, action)
    return element


def on_click(element: ui.element, action: Handler) -> None:
    """Run an action on click, in the page's context, since the element may be gone before it ends."""

    async def run() -> None:
        with element.client.content:
            if inspect.iscoroutine(result := action()):
                await result

    element.on("click", run, args=[])


def text_input(
    value: str,
    on_change: Handler,
    label: str,
    placeholder: str = "",
    kind: str = "text",
    longest: int | None = None,
    **attributes: object,
) -> TextElement:
    """Make a text field. The browser owns what is typed: no update from the server can overwrite it.

    The socket drops a huge message, so a text beyond `longest` is reported with one character too many.
    """
    if kind == "textarea":
        element = tag("textarea", "input", value, aria_label=label, placeholder=placeholder, **attributes)
    else:
        element = tag("input", "input", type=kind, aria_label=label, placeholder=placeholder, **attributes)
        element.props["^value"] = value
    read = f"event => emit(event.target.value{f'.slice(0, {longest + 1})' if longest else ''})"
    if kind != "number":  # A number is not reported while it is typed: 12 would first be 1.
        element.on(
            "input", lambda e: on_change(e.args), js_handler=read, throttle=TYPING_PAUSE, leading_events=False
        )
    # Leaving the field reports at once, so that a click on a button never overtakes the last keystrokes.
    return element.on("change", lambda e: on_change(e.args), js_handler=read)


def select(options: Mapping[str, str], value: str | None, on_change: Handler, label: str) -> TextElement:
    """Make a drop-down list. `options` maps each value to its label."""
    values = list(options)
    with tag("select", "input", aria_label=label) as element:
        for each in values:
            option = tag("option", "", shortened(options[each], 90))
            if each == (value or ""):
                option.props["^selected"] = ""
    return element.on(
        "change", lambda e: on_change(values[e.args]), js_handler="event => emit(event.target.selectedIndex)"
    )


def checkbox(text: str, checked: bool, on_change: Handler, classes: str = "check") -> TextElement:
    with tag("label", classes) as element:
        box = tag("input", type="checkbox")
        if checked:
            box.props["^checked"] = ""
        box.on("change", lambda e: on_change(e.args), js_handler="event => emit(event.target.checked)")
        span("", text)
    return element


def field(label: str, hint: str = "") -> TextElement:
    """A label to put one control in."""
    with tag("label", "field") as element:
        span("field-name", label)
        if hint:
            span("hint", hint)
    return element


def form(on_submit: Handler, classes: str = "") -> TextElement:
    """Make a form that reports its named controls only on submit, so no password is sent as it is typed."""

    async def submit(values: dict[str, object]) -> None:
        with element.client.content:
            if inspect.iscoroutine(result := on_submit({name: str(v) for name, v in values.items()})):
                await result

    read = "event => { event.preventDefault(); emit(Object.fromEntries(new FormData(event.target))); }"
    element = tag("form", classes, method="post")
    return element.on("submit", lambda event: submit(event.args), js_handler=read)


def table(*headings: str, classes: str = "") -> TextElement:
    """Make a table with these headings, and return its body."""
    with tag("table", f"table {classes}"):
        with tag("thead"), tag("tr"):
            for heading in headings:
                tag("th", "", heading, scope="col")
        return tag("tbody")


def chips(texts: Iterable[str]) -> None:
    with div("chips"):
        for text in texts:
            span("chip", shortened(text, 60), title=shortened(text))


def confidence(value: float | None) -> None:
    if value is not None:
        level = "good" if value >= CONFIDENT else ""
        span(f"pill {level}", f"{value:.0%}", title="Confidence")


def pager(offset: int, size: int, total: int, go: Handler) -> None:
    if total > size:
        with div("row pager"):
            span("quiet", f"{offset + 1:,}–{min(offset + size, total):,} of {total:,}")
            button("Previous", lambda: go(max(offset - size, 0)), disabled=offset == 0)
            button("Next", lambda: go(offset + size), disabled=offset + size >= total)


def empty(title: str, text: str = "") -> TextElement:
    with div("empty") as element:
        tag("h2", "", title)
        if text:
            tag("p", "quiet", text)
    return element


def modal(title: str, classes: str = "", leave: Handler | None = None) -> tuple[ui.dialog, TextElement]:
    """An open dialog and its body. It belongs to the page, so no live update can take it away.

    With `leave`, the Close button, Escape and a click outside call that instead of closing it.
    """
    with ui.context.client.content, ui.dialog(value=True) as dialog:
        dialog.props.update({"aria-label": title, "transition-duration": 0})
        with div(f"modal {classes}"):
            with div("row spread"):
                tag("h2", "", shortened(title, 80))
                button("Close", leave or dialog.close, "btn plain")
            body = div("stack")
    dialog.on("hide", dialog.delete)
    if leave:  # Quasar reports an attempt to dismiss a persistent dialog as a shake.
        dialog.props("persistent").on("shake", leave, args=[])
    return dialog, body


def confirm(title: str, text: str, action: str, proceed: Handler) -> None:
    async def accept() -> None:
        if inspect.iscoroutine(result := proceed()):
            await result
        dialog.close()

    dialog, body = modal(title, "narrow")
    with body:
        tag("p", "", text)
        with div("row"):
            button(action, accept, "btn danger")
            button("Keep it", dialog.close)


class Live:
    """A part of a page that is drawn again only when what it shows has changed."""

    def __init__(self, element: ui.element) -> None:
        self.element = element
        self._shown: Any = self

    def show(self, content: Any, draw: Callable[[], object]) -> None:
        if content != self._shown and not self.element.is_deleted:
            self._shown = content
            with self.element.clear():
                draw()


def url(*parts: str, **query: object) -> str:
    """
    >>> url("schema", "a/b", q="pH & salt", page=None)
    '/schema/a%2Fb?q=pH+%26+salt'
    """
    stated = urlencode({name: value for name, value in query.items() if value})
    return "/" + "/".join(quote(part, safe="") for part in parts) + (f"?{stated}" if stated else "")


def shortened(text: str, length: int = SHOWN_LENGTH) -> str:
    return text if len(text) <= length else f"{text[: length - 1]}…"


def ago(time: datetime) -> str:
    minutes = int((now() - time).total_seconds() // 60)
    if minutes < 60:
        return f"{minutes} min ago" if minutes > 0 else "just now"
    return f"{counted(minutes // 60, 'hour')} ago" if minutes < 24 * 60 else time.strftime("%d %b %Y")
