"""Write the CSV files and `leaderboard.html`."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from harmonizer.destination import Destination
from harmonizer.errors import NotFound
from harmonizer.evaluation.experiment.records import BASELINE_LABELS, Entrant, read_runs
from harmonizer.evaluation.leaderboard.aggregate import DRAWS, Pool, Scored, grouped, pools
from harmonizer.evaluation.leaderboard.plot import Plot, plot
from harmonizer.evaluation.tasks.base import Kind
from harmonizer.files import write_atomically
from harmonizer.report.data_files import csv_line
from harmonizer.wording import counted

PAGE = "leaderboard.html"
FILES = (PAGE, "runs.csv", "by_model.csv", "by_cluster.csv", "by_task.csv")
COMMAND, ALTERNATIVE = "harmonizer eval report", "use another folder of results"
SPENT = ("seconds", "steps", "input_tokens", "output_tokens", "cost_usd")
KINDS: dict[Kind, tuple[str, str]] = {
    "preparation": ("Data preparation", "yield: correctness times completeness"),
    "sheet": ("Sample sheets", "the mean of the columns' F1 and the share of right cells"),
    "soil": ("Soil moisture", "F1 over readings, or where a case has none, the decision to include it"),
    "soil-curator": ("Soil moisture, the curator alone", "the weighted agreement of the bundle"),
    "soil-harmonizer": ("Soil moisture, the harmonizer with a given bundle", "F1 over readings"),
}


@dataclass
class Board:
    """The results for one kind of task. The scores of different kinds are never mixed."""

    kind: Kind
    runs: list[Scored]

    def __post_init__(self) -> None:
        self.title, self.meaning = KINDS[self.kind]
        self.task_count = len({record.task for record, _ in self.runs})
        ordered = sorted(
            pools(self.runs),
            key=lambda pool: (pool.first.entrant.is_baseline, -len(pool.tasks), -pool.score),
        )
        models = [pool for pool in ordered if not pool.first.entrant.is_baseline]
        self.has_models = bool(models)
        self.rows = [(str(rank), pool) for rank, pool in enumerate(models, 1)]
        self.rows += [(chr(ord("A") + place), pool) for place, pool in enumerate(ordered[len(models) :])]
        self.figures = list(dict.fromkeys(name for pool in ordered for name in pool.figures))

    def plots(self) -> list[Plot]:
        return [
            plot("Seconds per run", self.rows, "seconds", lambda value: f"{value:g}"),
            plot("Cost per run", self.rows, "cost_usd", lambda value: f"${value:g}"),
        ]

    def breakdown(self, field: str) -> dict[str, list[Pool | None]]:
        """Return the pools of each task or cluster, in the order of the rows."""
        table = {}
        for name, runs in sorted(grouped(self.runs, lambda record: str(getattr(record, field))).items()):
            by_entrant = {pool.first.entrant.id: pool for pool in pools(runs)}
            table[name] = [by_entrant.get(pool.first.entrant.id) for _, pool in self.rows]
        return table

    def imperfect_runs(self) -> list[Scored]:
        """List the runs that lost marks, except those of the baseline that is meant to."""
        return [
            (record, score)
            for record, score in self.runs
            if score.score < 1 and record.entrant.label != BASELINE_LABELS["empty"]
        ]


def write_report(results: Path) -> list[Board]:
    runs = [(run.record, run.kept_score()) for run in read_runs(results)]
    with Destination(results, COMMAND, alternative=ALTERNATIVE).staging() as scratch:
        return _write_files(runs, scratch)


def check_report(results: Path) -> None:
    """Raise if the report could not be written. Call it before the runs change.

    A report that the folder's record lacks is recognised by writing it again from the same runs.
    """
    destination = Destination(results, COMMAND, alternative=ALTERNATIVE)
    if destination.protected(FILES):
        with suppress(NotFound):
            write_report(results)
        destination.check(FILES)


def _write_files(runs: list[Scored], folder: Path) -> list[Board]:
    _write_csv(folder / "runs.csv", [_run_row(run) for run in runs])
    _write_csv(folder / "by_model.csv", [_pool_row(pool) for pool in pools(runs)])
    by_cluster, by_task = pools(runs, lambda one: one.cluster), pools(runs, lambda one: one.task)
    _write_csv(folder / "by_cluster.csv", [_pool_row(pool, "cluster") for pool in by_cluster])
    _write_csv(folder / "by_task.csv", [_pool_row(pool, "cluster", "task") for pool in by_task])
    boards = [Board(kind, each) for kind, each in grouped(runs, lambda record: record.kind).items()]
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    helpers = {"counted": counted, "settings_of": settings_of, "figure": figure, "draws": DRAWS}
    write_atomically(folder / PAGE, environment.get_template(PAGE).render(boards=boards, **helpers))
    return boards


def summary(boards: Sequence[Board]) -> list[str]:
    lines = []
    for board in boards:
        lines.append(f"{board.title}, {counted(board.task_count, 'task')}")
        for mark, pool in board.rows:
            entrant = pool.first.entrant
            about = ", ".join(filter(None, ["baseline" * entrant.is_baseline, settings_of(entrant)]))
            interval = " [{:.3f}, {:.3f}]".format(*pool.interval) if pool.interval else ""
            figures = " ".join(f"{name}={figure(value)}" for name, value in pool.figures.items())
            lines.append(f"  {mark}  {pool.score:.3f}{interval}  {entrant.label} ({about})")
            lines.append(f"     {figures} failed={pool.failed} tasks={len(pool.tasks)}")
    return lines


def settings_of(entrant: Entrant) -> str:
    return ", ".join(f"{name} {value}" for name, value in entrant.settings.items())


def figure(value: float | None) -> str:
    return "–" if value is None else str(value) if isinstance(value, int) else f"{value:.3f}"


def _entrant_fields(kind: Kind, entrant: Entrant) -> dict[str, Any]:
    return {
        "kind": kind,
        "model": entrant.label,
        "baseline": entrant.is_baseline,
        "settings": settings_of(entrant),
    }


def _run_row(run: Scored) -> dict[str, Any]:
    record, score = run
    facts = {name: getattr(record, name) for name in ("cluster", "task", "repeat", "state", *SPENT)}
    return _entrant_fields(record.kind, record.entrant) | facts | {"score": score.score} | Pool([run]).figures


def _pool_row(pool: Pool, *within: str) -> dict[str, Any]:
    low, high = pool.interval or (None, None)
    return (
        _entrant_fields(pool.first.kind, pool.first.entrant)
        | {name: getattr(pool.first, name) for name in within}
        | {"tasks": len(pool.tasks), "runs": len(pool.runs), "failed": pool.failed}
        | {"score": pool.score, "score_low": low, "score_high": high}
        | {name: pool.mean(name) for name in SPENT}
        | pool.figures
    )


def _write_csv(path: Path, rows: list[dict[str, Any]]) -> None:
    def text(value: Any) -> str:
        return "" if value is None else str(round(value, 6) if isinstance(value, float) else value)

    names = list(dict.fromkeys(name for row in rows for name in row))
    lines = [names, *([text(row.get(name)) for name in names] for row in rows)]
    write_atomically(path, "".join(csv_line(line) + "\n" for line in lines))
