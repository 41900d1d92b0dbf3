"""Tools for a job whose input is a package of series: its files as they were read, and earlier recipes."""

import json
from dataclasses import dataclass

from harmonizer.agent.skills import SKILLS_FOLDER
from harmonizer.errors import NotFound, did_you_mean
from harmonizer.orchestrator.agenda import Json, clipped
from harmonizer.questions.choices import choice_placeholders
from harmonizer.recipe.steps import Join, Rework
from harmonizer_tools.binding import Binding
from harmonizer_tools.results import Offset, Page, page, present

EXCERPT = 3000


@dataclass
class PackageTools:
    binding: Binding

    def describe_package(self, offset: Offset = 0) -> Page:
        """The input tables with their first rows, the documents, every choice so far, and the steps."""
        state = self.binding.state()
        items: list[Json] = [
            present(
                table=table.name,
                rows=table.row_count,
                above=clipped("\n".join(table.preamble), 500),
                first_row=clipped(
                    "; ".join(f"{c.name}={c.text(0)}" for c in table.columns if len(c)), EXCERPT
                ),
            )
            for table in state.inputs.tables
        ]
        for name, text in state.inputs.documents.items():
            items += [
                {"document": name, "text": text[at : at + EXCERPT]} for at in range(0, len(text), EXCERPT)
            ]
        items += [
            present(choice=each.chosen, value=clipped(each.value or "", 300), open=each.outcome != "resolved")
            for each in choice_placeholders(state)
        ]
        steps = [step for step in state.standing.steps() if isinstance(step, Rework | Join)]
        items += [{"subject": min(step.claims()), "step": clipped(step.describe(), 400)} for step in steps]
        return page(items, len(items), offset)

    def read_exemplar(self, name: str | None = None) -> Json:
        """What each earlier recipe solves or, given a name, its steps."""
        # The job's own copy of the skills, from which an evaluation may have held some out.
        paths = sorted((self.binding.job.folder / SKILLS_FOLDER).glob("*/exemplars/*.json"))
        recipes = {path.stem: json.loads(path.read_bytes()) for path in paths}
        if name is None:
            return {each: recipe.get("about") for each, recipe in recipes.items()}
        if name not in recipes:
            raise NotFound(f"There is no exemplar {name!r}.{did_you_mean(name, recipes)}")
        return {"steps": recipes[name]["steps"]}
