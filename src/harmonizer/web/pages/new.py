"""`/new`: choose files, see how they are read, and start a job."""

import asyncio
from collections.abc import Callable, Iterable
from functools import partial
from zoneinfo import available_timezones

from starlette.concurrency import run_in_threadpool

from harmonizer.errors import NotFound
from harmonizer.job.agent import Availability, agent_availability
from harmonizer.job.request import AUTOMATIC
from harmonizer.recipe.steps import Read
from harmonizer.targets import DEFAULT_TARGET
from harmonizer.web.pages.components import Dropzone
from harmonizer.web.pages.frame import Frame
from harmonizer.web.pages.packages import open_files, open_search
from harmonizer.web.pages.reading import reading_card
from harmonizer.web.pages.widgets import (
    Live,
    ago,
    button,
    checkbox,
    div,
    field,
    select,
    span,
    tag,
    text_input,
    url,
)
from harmonizer.web.service.catalogue import interfaces
from harmonizer.web.service.drafts import Draft, JobForm
from harmonizer.web.service.listing import JobInfo
from harmonizer.web.service.previews import Preview, preview

EARLIER_JOBS = 50


async def new_page(frame: Frame) -> None:
    frame.title("New job")
    service = frame.service
    draft = await run_in_threadpool(service.draft, frame.query.get("draft"))
    form = await run_in_threadpool(draft.form)
    earlier = (await run_in_threadpool(service.jobs, "", "completed", 0, EARLIER_JOBS)).jobs
    if reused := frame.query.get("recipe") or form.recipe_job:
        try:
            earlier.insert(0, await run_in_threadpool(lambda: service.job(reused).status()))
            form.recipe_job = reused
        except NotFound:
            form.recipe_job = None
    page = NewJobPage(frame, draft, form)
    page.draw_files(list(await run_in_threadpool(service.examples)))
    zones = sorted(await run_in_threadpool(available_timezones))
    page.draw_form(
        await run_in_threadpool(service.targets), earlier, zones, await run_in_threadpool(agent_availability)
    )
    await page.show_interfaces()
    await page.show_files()


def example_buttons(frame: Frame, names: Iterable[str], form: Callable[[], JobForm]) -> None:
    async def start(name: str) -> None:
        buttons.props["inert"] = True
        if jobs := await frame.attempt(lambda: frame.service.start_example(name, form())):
            frame.go(url("job", jobs[0].id))
        buttons.props["inert"] = False

    with div("row") as buttons:
        for name in names:
            button(name, partial(start, name), "btn example")


class NewJobPage:
    """The form is saved in the draft as it changes, and the draft's id is in the address."""

    def __init__(self, frame: Frame, draft: Draft, form: JobForm) -> None:
        self.frame, self.draft, self.form = frame, draft, form
        self.cards: dict[str, Live] = {}
        self.is_starting = False
        self._turn = asyncio.Lock()
        tag("h1", "", "New job")
        self.layout = div("new")

    def draw_files(self, examples: list[str]) -> None:
        with self.layout, div("stack"):
            Dropzone(
                "Drop spreadsheets here, or choose files",
                "CSV, TSV, Excel, ODS or a zip. Several are joined or stacked where they fit. "
                "Add the manuscript or a README, to be asked less.",
                url("api", "drafts", self.draft.id, "files"),
                "files",
                self._uploaded,
                multiple=True,
            )
            self.files = div("stack")
            with div("stack tight") as self.examples:
                span("quiet", "No file at hand? Run an example:")
                example_buttons(self.frame, examples, self._example_form)

    def draw_form(
        self, targets: list[str], earlier: list[JobInfo], zones: list[str], agent: Availability
    ) -> None:
        form = self.form
        with self.layout, div("card stack side"):
            with field("Study context", "What was sampled, where and how. It improves the suggestions."):
                text_input(form.context, self._setter("context"), "Study context", kind="textarea", rows=3)
            with div("pair"):
                with field("Target"):
                    names = {"": "Automatic"} | {name: name for name in targets}
                    select(names, form.target, self._set_target, "Target")
                self.interfaces = Live(div())
            with field("Reuse the recipe of an earlier job"):
                recipes = {job.id: f"{job.source_filename} ({ago(job.created_at)})" for job in earlier}
                select({"": "None"} | recipes, form.recipe_job, self._setter("recipe_job"), "Recipe")
            with div("stack tight"):
                self.packages = Live(div())
                self.packages.show(None, self._draw_packages)
                with div("row tight"):
                    button(
                        "Search ESS-DIVE…", partial(open_search, self.frame, self._add_package), "btn plain"
                    )
                    button(
                        "Choose their files…", partial(open_files, self.frame, form, self._save), "btn plain"
                    )
            with div("pair"):
                with field("Time zone"):
                    hint = "As the data says"
                    text_input(form.timezone or "", self._setter("timezone"), "Time zone", hint, list="zones")
                    with tag("datalist", id="zones"):
                        for zone in zones:
                            if "/" in zone and not zone.startswith(("Etc/", "posix/", "right/")):
                                tag("option", "", zone)
                with field("Iteration cap"):
                    cap = str(form.max_iterations or self.frame.service.settings.max_iterations)
                    text_input(cap, self._set_cap, "Iteration cap", kind="number", min=1, max=50)
            with div("stack tight"):
                if agent.available:
                    checkbox("Let the agent answer what it can", form.use_agent, self._setter("use_agent"))
                    div("hint", agent.message)
                else:
                    div(
                        "hint",
                        "No agent is available, so you answer the questions yourself.",
                        title=agent.message,
                    )
            self.error = div("notice bad", role="alert")
            self.start = button("Start", self._start, "btn primary large")

    def _draw_packages(self) -> None:
        with field("ESS-DIVE packages", "Each gets a job. Files that you add here become part of each."):
            hint = "DOIs, ids or URLs"
            text_input(self.form.identifiers, self._setter("identifiers"), "ESS-DIVE packages", hint)

    async def _add_package(self, identifier: str) -> None:
        await self._save(identifiers=" ".join(dict.fromkeys([*self.form.identifiers.split(), identifier])))
        self.packages.show(self.form.identifiers, self._draw_packages)
        self.frame.say(f"Added {identifier}")

    async def show_interfaces(self) -> None:
        target, names = self.form.target, {"": "Automatic"}
        if found := await self.frame.attempt(
            lambda: interfaces(self.frame.service.target(target or DEFAULT_TARGET))
        ):
            names |= {each.name: each.title for each in found}

        def draw() -> None:
            with field("Interface"):
                select(names, self.form.interface, self._setter("interface"), "Interface")

        self.interfaces.show((target, names), draw)

    async def show_files(self, changed: str = "") -> None:
        """Show a card for each file. Only new files and the `changed` one are read again."""
        async with self._turn:
            files = await run_in_threadpool(self.draft.files)
            for name in self.cards.keys() - files.keys():
                self.cards.pop(name).element.delete()
            self.examples.set_visibility(not files)
            for name, path in files.items():
                if name not in self.cards:
                    with self.files:
                        self.cards[name] = Live(div("card stack tight"))
                    self.cards[name].show(None, partial(div, "quiet", f"Reading {name}…"))
                elif name != changed:
                    continue
                seen = await run_in_threadpool(preview, name, path, self.form.reads)
                self.cards[name].show(seen, partial(self._draw_card, seen))

    def _draw_card(self, seen: Preview) -> None:
        reading_card(seen, self._read_differently, partial(self._remove, seen.file))

    async def _uploaded(self, _names: list[str]) -> None:
        await self._save()
        await self.show_files()

    async def _read_differently(self, read: Read) -> None:
        self.form.reads = [*(each for each in self.form.reads if each.file != read.file), read]
        await self._save()
        await self.show_files(read.file or "")

    async def _remove(self, name: str) -> None:
        self.form.reads = [each for each in self.form.reads if each.file != name]
        await self.frame.attempt(partial(self.draft.remove, name))
        await self._uploaded([])

    def _setter(self, name: str) -> Callable[[object], object]:
        return lambda value: self._save(**{name: value})

    async def _set_target(self, name: str) -> None:
        await self._save(target=name, interface=None)
        await self.show_interfaces()

    async def _set_cap(self, text: str) -> None:
        await self._save(max_iterations=int(text) if text.removeprefix("-").isdecimal() else None)

    async def _save(self, **changes: object) -> None:
        for name, value in changes.items():
            setattr(self.form, name, value)
        if not self.is_starting:
            self.frame.keep_address(url("new", draft=self.draft.id))
            await run_in_threadpool(self.draft.save, self.form)

    def _example_form(self) -> JobForm:
        return self.form.model_copy(update={"identifiers": "", "reads": []})

    def _has_samples(self, job: JobInfo) -> bool:
        return self.frame.service.target(job.target).prepass.has_samples

    async def _start(self) -> None:
        if self.is_starting:
            return
        self.is_starting, self.error.text, self.start.text = True, "", "Reading the files…"
        form = self.form.model_copy(update={"target": self.form.target or AUTOMATIC})
        start = partial(self.frame.service.start_draft, self.draft, form)
        if jobs := await self.frame.attempt(start, complain=self.error.set_text):
            are_series = len({each.target for each in jobs}) == 1 and not await run_in_threadpool(
                self._has_samples, jobs[0]
            )
            several = url("combined", jobs=",".join(each.id for each in jobs)) if are_series else "/"
            self.frame.go(url("job", jobs[0].id) if len(jobs) == 1 else several)
        else:
            self.is_starting, self.start.text = False, "Start"
