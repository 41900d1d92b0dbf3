"""The few controls that must answer in the browser, without a trip through the page's socket."""

import time
from collections.abc import Sequence

from nicegui import ui

from harmonizer.limits import load_limits
from harmonizer.web.pages.widgets import Handler, shortened
from harmonizer.web.service.options import Option


class Unsaved(ui.element):
    """An element that knows what was entered in it and not yet sent as a decision."""

    def __init__(self, label: str) -> None:
        super().__init__()
        self.label = label
        self.entered: str | None = None
        """None until something is entered, and again once that is sent."""


def unsaved_in(element: ui.element) -> str:
    """What is entered but not saved within an element, in words. Blank if nothing is."""
    holders = (each for each in element.descendants() if isinstance(each, Unsaved))
    return ", ".join(f"{shortened(each.entered, 80)} ({each.label})" for each in holders if each.entered)


class Picker(Unsaved, component="../components/picker.js"):
    """A text box that offers options as you type: those given, or those that the API finds at `source`."""

    def __init__(
        self,
        label: str,
        on_pick: Handler,
        *,
        source: str = "",
        options: Sequence[Option] = (),
        placeholder: str = "",
        action: str = "",
        remember: str = "",
        autofocus: bool = False,
        no_match: str = "",
    ) -> None:
        """`action` names a button that takes free text. `remember` keeps that text over a reload."""
        super().__init__(label)
        self.props.update(
            longest=load_limits().max_cell_length,
            label=label,
            source=source,
            options=[option.model_dump() for option in options],
            placeholder=placeholder,
            action=action,
            remember=remember,
            autofocus=autofocus,
            noMatch=no_match or ("" if action else "Nothing matches."),
        )

        def pick(value: str) -> object:
            self.entered = None
            return on_pick(value)

        self.on("pick", lambda event: pick(str(event.args)))
        self.on("entered", lambda event: setattr(self, "entered", str(event.args).strip()))


class Dropzone(ui.element, component="../components/dropzone.js"):
    """Posts the files that are dropped on it to an API route, and reports its answer."""

    def __init__(self, label: str, hint: str, to: str, field: str, on_done: Handler, multiple: bool) -> None:
        super().__init__()
        self.props.update(label=label, hint=hint, to=to, field=field, multiple=multiple)
        self.on("done", lambda event: on_done(event.args["answer"]))

    def on_conflict(self, label: str, to: str) -> None:
        """If the route answers 409, offer a button that posts the same files to another."""
        self.props["insist"] = {"label": label, "to": to}


class Grid(ui.element, component="../components/grid.js"):
    """An AG Grid that pages its rows from the API route in its `source` property."""

    # Loading NiceGUI's own element is what makes it serve the library.
    LIBRARY = ui.aggrid

    def __init__(self, on_focus: Handler, on_edit: Handler, on_cancel: Handler) -> None:
        super().__init__()
        self.props.update(source="", columns=[], version=0, spot=None, longest=load_limits().max_cell_length)
        self.on("cell", lambda event: on_focus(int(event.args["row"]), event.args["slot"]), throttle=0.1)
        self.on("cancel", lambda event: on_cancel(str(event.args)))
        self.on("edit", lambda event: on_edit(*(event.args[key] for key in ("row", "slot", "value", "seen"))))

    def allow_selection(self, on_select: Handler) -> None:
        self.props["selectable"] = True
        self.on("select", lambda event: on_select(list(map(int, event.args["rows"]))))

    def allow_paste(self, on_paste: Handler, longest: int) -> None:
        """Report a pasted block of cells. A longer one is cut to one character too many."""
        self.props["longestPaste"] = longest
        self.on("cells", lambda event: on_paste(str(event.args["text"])))

    def point_at(self, slot: str, position: int) -> None:
        """Move the grid to a cell.

        This sets a property, since the grid may not have loaded to take a call.
        """
        self.props["spot"] = {"slot": slot, "position": position, "asked": time.monotonic()}
