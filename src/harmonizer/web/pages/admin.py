"""`/admin`: ontologies, the agent, users, and what curators have taught."""

from functools import partial

from starlette.concurrency import run_in_threadpool

from harmonizer.job.agent import agent_availability
from harmonizer.web.pages.frame import Frame
from harmonizer.web.pages.ontologies import OntologyList
from harmonizer.web.pages.users import UserList
from harmonizer.web.pages.widgets import (
    Live,
    ago,
    button,
    div,
    link,
    pager,
    shortened,
    span,
    table,
    tag,
    text_input,
    url,
)
from harmonizer.web.service.admin import Precedent

PAGE_SIZE = 25


async def admin_page(frame: Frame) -> None:
    frame.title("Admin")
    await run_in_threadpool(frame.service.access.require, "administer")
    agent = await run_in_threadpool(agent_availability)
    tag("h1", "", "Admin")
    with div("halves"):
        with div("card stack tight"):
            tag("h2", "", "Ontologies")
            div("quiet", "Common terms are built in. With a full release, any term can be found and checked.")
            await OntologyList(frame).refresh()
        with div("card stack tight"):
            with div("row"):
                tag("h2", "", "Agent")
                span(
                    "pill good" if agent.available else "pill",
                    "Available" if agent.available else "Not set up",
                )
            div("quiet", agent.message)
    if frame.user:
        await UserList(frame).refresh()
    await LearnedAnswers(frame).refresh()


class LearnedAnswers:
    def __init__(self, frame: Frame) -> None:
        self.frame, self.query, self.offset = frame, "", 0
        with div("row spread"):
            with div():
                tag("h2", "", "Learned answers")
                div(
                    "quiet", "Mappings and replacements that curators confirmed. Later jobs offer them first."
                )
            text_input("", self._search, "Search learned answers", "Search", "search", data_key="/")
        self.list = Live(div("stack"))

    async def refresh(self) -> None:
        find = partial(self.frame.service.admin().precedents, self.query)
        # A forgotten one keeps its place, so that no other row moves under the pointer.
        found = await run_in_threadpool(lambda: sorted([*find(), *find(True)], key=lambda each: -each.id))
        self.offset = min(self.offset, max(len(found) - 1, 0) // PAGE_SIZE * PAGE_SIZE)
        self.list.show((found, self.offset), partial(self._draw, found))

    def _draw(self, found: list[Precedent]) -> None:
        if not found:
            div("card quiet", "Nothing matches." if self.query else "Nothing has been learned yet.")
            return
        with div("card flush"), table("Source text", "Slot", "Becomes", "Target", "Taught", ""):
            for each in found[self.offset : self.offset + PAGE_SIZE]:
                with tag("tr"):
                    tag("td", "struck" if each.forgotten else "strong", shortened(each.source, 80))
                    with tag("td"):
                        tag("code", "", each.slot)
                    tag("td", "" if each.value else "quiet", shortened(each.value or "the whole column", 80))
                    tag("td", "", each.target)
                    with tag("td", "nowrap"):
                        by = f" by {each.actor}" if each.actor else ""
                        link(ago(each.created_at) + by, url("job", each.job_id))
                    with tag("td", "end"):
                        action = "Restore" if each.forgotten else "Forget"
                        button(
                            action,
                            partial(self._switch, each),
                            "btn once",
                            aria_label=f"{action} {each.source}",
                        )
        pager(self.offset, PAGE_SIZE, len(found), self._go)

    async def _search(self, query: str) -> None:
        self.query = query
        await self._go(0)

    async def _go(self, offset: int) -> None:
        self.offset = offset
        await self.refresh()

    async def _switch(self, precedent: Precedent) -> None:
        admin = self.frame.service.admin()
        await self.frame.attempt(
            partial(admin.restore if precedent.forgotten else admin.forget, precedent.id)
        )
        await self.refresh()
