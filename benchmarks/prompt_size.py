"""The size of the agent's first prompt for each sheet, and for the same sheet with twenty times the rows.

python benchmarks/prompt_size.py SHEETS [--tokenizer tokenizer.json]
"""

import argparse
import asyncio
import csv
import json
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from statistics import median

from harmonizer.agent.skills import install_skills, skills_for
from harmonizer.job.job import Job
from harmonizer.job.request import JobRequest
from harmonizer.job.store import JobStore
from harmonizer.orchestrator.agenda import agenda
from harmonizer.orchestrator.prompts import SYSTEM_PROMPT, iteration_prompt
from harmonizer.recipe.steps import Read
from harmonizer.settings import Settings
from harmonizer_tools.binding import Binding
from harmonizer_tools.server import build_server

MEDIAN_LIMIT = 6000
GROWTH_LIMIT = 1.05
"""Counts of rows gain a digit, and a longer sheet can change what the pre-pass is sure of."""
TIMES = 20
BYTES_PER_TOKEN = 3


def token_counter(tokenizer: Path | None) -> Callable[[str], int]:
    if tokenizer is None:
        return lambda text: len(text.encode()) // BYTES_PER_TOKEN
    from tokenizers import Tokenizer

    encoder = Tokenizer.from_file(str(tokenizer)).compile()
    return lambda text: len(encoder.encode(text).ids)


def fixed_part(settings: Settings, scratch: Path) -> str:
    """What every first request carries: the system prompt, the list of skills and the tools' schemas."""
    install_skills(scratch)
    skills = [f"- {skill.name}: {skill.description}" for skill in skills_for("nmdc", scratch)]
    tools = [
        json.dumps({"name": tool.name, "description": tool.description, "input_schema": tool.input_schema})
        for tool in asyncio.run(build_server(Binding(settings)).list_tools())
    ]
    return "\n".join([SYSTEM_PROMPT, *skills, *tools])


def questions(job: Job) -> str:
    state = job.curation.state()
    return iteration_prompt(state, agenda(state), job.curation.context)


def repeated(job: Job, times: int, path: Path) -> Path:
    """The job's table as CSV, with each row this many times under new sample names."""
    state = job.curation.state()
    identifier = state.interface.identifier
    names = state.output.column(identifier.name).sources[:1] if identifier else ()
    columns = state.table.columns
    with path.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(column.name for column in columns)
        for copy in range(times):
            for row in range(state.table.row_count):
                writer.writerow(
                    column.text(row) + (f"-{copy}" if column in names and column.text(row) else "")
                    for column in columns
                )
    return path


def measure(case: Path, store: JobStore, scratch: Path) -> tuple[int, list[str]]:
    """Its rows, and the questions for the sheet as it is, then as plain CSV once and many times over."""
    about = json.loads((case / "case.json").read_text("utf-8"))
    reads = [Read(sheet=about["sheet"])] if about.get("sheet") else []
    job = store.create(JobRequest(list(case.glob("input.*")), context=about["context"], reads=reads))
    copies = (
        store.create(JobRequest([repeated(job, times, scratch / "sheet.csv")], context=about["context"]))
        for times in (1, TIMES)
    )
    return job.curation.state().table.row_count, [questions(each) for each in (job, *copies)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sheets", type=Path, help="a folder of cases, each with input.* and case.json")
    parser.add_argument("--tokenizer", type=Path, help="needs `tokenizers`; by default, 3 bytes are a token")
    options = parser.parse_args()
    count, sizes, growths = token_counter(options.tokenizer), [], []
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        settings = Settings(jobs_root=scratch / "jobs", database_url=f"sqlite:///{scratch}/jobs.db")
        fixed, store = count(fixed_part(settings, scratch)), JobStore(settings)
        print(f"| Sheet | Rows | Tokens | With {TIMES} times the rows |\n|---|---|---|---|")
        for case in sorted(path.parent for path in options.sheets.glob("*/case.json")):
            rows, prompts = measure(case, store, scratch)
            size, once, many = (fixed + count(prompt) for prompt in prompts)
            sizes.append(size)
            growths.append(many / once)
            print(f"| {case.name} | {rows:,} | {size:,} | {many / once - 1:+.1%} |")
    print(
        f"\nMedian {median(sizes):,.0f} tokens, largest {max(sizes):,}, of which {fixed:,} are the same for "
        f"all sheets. Growth: median {median(growths) - 1:+.1%}, largest {max(growths) - 1:+.1%}."
    )
    return int(median(sizes) >= MEDIAN_LIMIT or max(growths) > GROWTH_LIMIT)


if __name__ == "__main__":
    sys.exit(main())
