"""Correcting how a job's files are read, and what becomes of a table that was not used."""

from functools import partial

from harmonizer.ledger.state import State
from harmonizer.recipe.steps import Read, UseTable
from harmonizer.web.pages.components import Unsaved, unsaved_in
from harmonizer.web.pages.job.dialog import JobDialog
from harmonizer.web.pages.job.session import Session
from harmonizer.web.pages.job.table_steps import open_join, open_stack
from harmonizer.web.pages.reading import reading_card
from harmonizer.web.pages.widgets import Live, button, div, select, span


async def open_files(session: Session) -> None:
    if names := await session.frame.attempt(session.bench.file_names):
        await FilesDialog(session, names).show(Read(file=names[0]), is_stated=False)


class FilesDialog:
    def __init__(self, session: Session, names: list[str]) -> None:
        self.session, self.seen = session, session.version
        self.read: Read | None = None
        self.file = names[0]
        self.dialog = JobDialog(session, "How the files are read", self._refresh, "wide")
        with self.dialog.body:
            if len(names) > 1:
                files = {name: name for name in names}
                select(files, names[0], self._choose, "File")
            self.card = Live(div("stack tight"))
            with Unsaved("how the file is read").classes("row") as self.changes:
                self.save = button("Read it this way", self._save, "btn primary", disabled=True)
                span("quiet", "The answers that still apply are kept.")

    async def _choose(self, file: str) -> None:
        self.session.say_unsaved(unsaved_in(self.dialog.body))
        self.file, self.read = file, None
        await self._refresh()

    async def _refresh(self) -> None:
        if self.read is None:
            await self.show(Read(file=self.file), is_stated=False)

    async def show(self, read: Read, is_stated: bool = True) -> None:
        self.read = read if is_stated else None
        self.changes.entered = read.describe() if is_stated else None
        look = partial(self.session.bench.preview, read.file or "", [read] if is_stated else [])
        if preview := await self.session.frame.attempt(look):
            self.card.show(preview, partial(reading_card, preview, self.show))
            self.save.props["disabled"] = not is_stated or bool(preview.error)

    async def _save(self) -> None:
        if self.read and await self.session.decide(partial(self.session.bench.apply, [self.read], self.seen)):
            self.dialog.close()
        self.seen = self.session.version


def table_choices(session: Session, state: State, name: str) -> None:
    if not (other := next((table for table in state.unused_tables if table.name == name), None)):
        return
    main = partial(session.bench.apply, [UseTable(table=name, columns=tuple(other.by_name))], state.version)
    with div("row tight"):
        button("It holds the samples", partial(session.decide, main))
        button("Add its rows as more samples…", partial(open_stack, session, name))
        button("Join it…", partial(open_join, session, name))
