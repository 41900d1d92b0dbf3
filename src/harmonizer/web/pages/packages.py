"""Dialogs that search ESS-DIVE, and choose among a package's files."""

from collections.abc import Awaitable, Callable
from functools import partial

from harmonizer.web.pages.frame import Frame
from harmonizer.web.pages.widgets import Live, button, checkbox, div, form, modal, shortened, span, tag
from harmonizer.web.service.drafts import JobForm
from harmonizer.web.service.packages import Listed

MOST_FILES = 300


def open_search(frame: Frame, add: Callable[[str], Awaitable[None]]) -> None:
    async def search(given: dict[str, str]) -> None:
        fault.text = ""
        found = await frame.attempt(partial(frame.service.search_packages, given["words"]), fault.set_text)
        hits.show(object(), partial(draw, found))

    def draw(found: list[Listed] | None) -> None:
        if found == []:
            div("quiet", "ESS-DIVE has no public package with these words.")
        for each in found or ():
            with div("stack tight"):
                with div("row spread nowrap"):
                    span("strong", shortened(each.title, 200))
                    button("Add", partial(add, each.identifier), aria_label=f"Add {each.identifier}")
                div("quiet", f"{each.identifier} · {shortened(each.abstract, 240)}")

    _, body = modal("Search ESS-DIVE", "wide")
    with body:
        with form(search, "row nowrap"):
            tag(
                "input",
                "input",
                name="words",
                type="search",
                required="",
                aria_label="Keywords",
                autofocus="",
            )
            tag("button", "btn primary", "Search")
        fault, hits = div("notice bad", role="alert"), Live(div("stack"))


async def open_files(frame: Frame, job: JobForm, save: Callable[[], Awaitable[None]]) -> None:
    if not job.identifiers.strip():
        frame.say("Name a package first, or search for one.", "bad")
    if not job.identifiers.strip() or not (
        found := await frame.attempt(partial(frame.service.packages, job.identifiers))
    ):
        return

    def chosen(package: Listed) -> list[str]:
        return job.package_files.get(
            package.identifier, [each.name for each in package.files if each.is_likely]
        )

    async def tick(package: Listed, name: str, is_ticked: bool) -> None:
        job.package_files[package.identifier] = [each for each in chosen(package) if each != name] + [
            name
        ] * is_ticked
        await save()

    dialog, body = modal("Files to fetch", "wide")
    with body:
        for package in found:
            tag("h3", "", shortened(package.title, 200))
            for each in package.files[:MOST_FILES]:
                size = "" if each.size is None else f" ({max(each.size / 2**20, 0.1):,.1f} MB)"
                checkbox(each.name + size, each.name in chosen(package), partial(tick, package, each.name))
        with div("row"):
            button("Done", dialog.close, "btn primary")
