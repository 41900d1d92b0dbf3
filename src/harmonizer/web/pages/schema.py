"""`/schema`: every target's interfaces and slots."""

from functools import partial

from starlette.concurrency import run_in_threadpool

from harmonizer.recipe.target import Target
from harmonizer.schema import Slot
from harmonizer.targets import DEFAULT_TARGET, built_in
from harmonizer.web.pages.components import Dropzone
from harmonizer.web.pages.frame import Frame
from harmonizer.web.pages.widgets import (
    Live,
    button,
    confirm,
    div,
    empty,
    link,
    modal,
    pager,
    select,
    shortened,
    span,
    table,
    tag,
    text_input,
    url,
)
from harmonizer.web.service.catalogue import matching_slots
from harmonizer.wording import counted

PAGE_SIZE = 50


async def schema_page(frame: Frame) -> None:
    frame.title("Schema")
    name = frame.query.get("target") or DEFAULT_TARGET
    target = await run_in_threadpool(frame.service.target, name)
    await SchemaPage(frame, name, target, await run_in_threadpool(frame.service.targets)).refresh()


class SchemaPage:
    def __init__(self, frame: Frame, name: str, target: Target, targets: list[str]) -> None:
        self.frame, self.name, self.target = frame, name, target
        self.query, self.offset = frame.query.get("q", ""), frame.number("offset")
        chosen = frame.query.get("interface")
        self.interface = target.schema.interface(chosen) if chosen else None
        with div("row spread"):
            with div("row baseline"):
                tag("h1", "", "Schema")
                span("quiet", f"{target.schema.name} {target.schema.version}")
            with div("row"):
                if name not in built_in() and frame.may("administer"):
                    text = "Jobs that use it keep their own copy."
                    button("Remove", partial(confirm, f"Remove {name}?", text, "Remove it", self._remove))
                if frame.may("administer"):
                    button("Add a schema", self._offer_upload)
                select({each: each for each in targets}, name, self._open, "Target")
        with div("beside"):
            self._draw_interfaces()
            with div("stack"):
                self._draw_heading()
                self.list = Live(div("stack"))

    def _draw_interfaces(self) -> None:
        with tag("nav", "card flush menu", aria_label="Interfaces"):
            here = None if self.interface else "page"
            link("All interfaces", url("schema", target=self.name), aria_current=here)
            for each in self.target.schema.interfaces.values():
                address = url("schema", target=self.name, interface=each.name)
                with link("", address, aria_current="page" if each is self.interface else None):
                    span("", each.label)
                    span("quiet", str(len(each.slots)), title=each.name)

    def _draw_heading(self) -> None:
        if interface := self.interface:
            with div("row spread"):
                with div():
                    tag("h2", "", interface.name)
                    div("quiet", shortened(interface.description))
                template = url("api", "targets", self.name, "interfaces", interface.name, "template.xlsx")
                link("Download a blank template", template, "btn", download="")
        hint = "Search slots by name, synonym or description"
        text_input(self.query, self._search, "Search slots", hint, "search", data_key="/")

    async def refresh(self) -> None:
        asked = self.query, self.offset
        slots = await run_in_threadpool(matching_slots, self.target, self.interface, self.query)
        if asked == (self.query, self.offset):
            self.list.show(asked, partial(self._draw_slots, slots))

    def _draw_slots(self, slots: list[Slot]) -> None:
        if not slots:
            empty("No slot matches", "Try another word, or all interfaces.")
            return
        interface = self.interface.name if self.interface else None
        with div("card flush"), table(counted(len(slots), "slot"), "Description", classes="slots"):
            for slot in slots[self.offset : self.offset + PAGE_SIZE]:
                with tag("tr"):
                    with tag("td"):
                        link(
                            slot.label,
                            url("schema", self.name, slot.name, interface=interface),
                            "strong cover",
                        )
                        with div("row tight"):
                            tag("code", "quiet", slot.name)
                            if interface and slot.required:
                                span("pill warn", "required")
                    tag("td", "quiet", shortened(slot.description, 220))
        pager(self.offset, PAGE_SIZE, len(slots), self._go)

    async def _search(self, query: str) -> None:
        if query != self.query:
            self.query = query
            await self._go(0)

    async def _go(self, offset: int) -> None:
        self.offset, interface = offset, self.interface and self.interface.name
        self.frame.keep_address(
            url("schema", target=self.name, interface=interface, q=self.query, offset=offset)
        )
        await self.refresh()

    def _open(self, name: str) -> None:
        self.frame.go(url("schema", target=name))

    def _offer_upload(self) -> None:
        _, body = modal("Add a schema", "narrow")
        with body:
            hint = "One YAML or JSON file, or a target's zipped folder. It keeps its own name."
            address = url("api", "targets", replace="false")
            Dropzone(
                "Drop a LinkML schema", hint, address, "file", lambda made: self._open(made["name"]), False
            ).on_conflict("Replace it", url("api", "targets"))

    async def _remove(self) -> None:
        await self.frame.attempt(lambda: self.frame.service.admin().remove_schema(self.name))
        self.frame.go(url("schema"))
