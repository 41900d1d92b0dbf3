from dataclasses import dataclass, replace

import numpy as np
import pytest

from harmonizer.prepass.planning import plan_mapping
from harmonizer.recipe.convert import Batch, convert
from harmonizer.recipe.engine import distinct_rows
from harmonizer.recipe.reading import Reading
from harmonizer.recipe.steps import Map
from harmonizer.settings import Settings
from harmonizer.tables import Table
from harmonizer.targets import load_target


@dataclass
class Result:
    step: Map
    values: list
    problems: list

    @property
    def outcomes(self):
        """Each row's value or, where it is withheld, its problem's code."""
        pairs = zip(self.values, self.problems, strict=True)
        return [problem.code if value is None and problem else value for value, problem in pairs]

    def candidates(self, row=0):
        return [candidate.value for candidate in self.problems[row].candidates]


@pytest.fixture(scope="session")
def target(clean_environment):
    return load_target("nmdc", Settings(_env_file=None))


@pytest.fixture
def mapped(target):
    """Plan and convert. `settings` are a curator's answers, and `beside` the table's other columns."""

    def run(slot, columns, context="", interface="soil", beside=None, column=None, **settings):
        chosen = target.schema.interface(interface)
        table = Table.from_columns(columns | (beside or {}))
        table = replace(table, columns=(replace(table.columns[0], **column or {}), *table.columns[1:]))
        step = plan_mapping(table, list(columns), chosen.slot(slot), chosen, target, context)
        parts, codes = distinct_rows([table.column(name) for name in columns])
        batch = Batch(parts, np.bincount(codes), table.columns[0].missing_codes)
        reading = Reading.model_validate(step.reading.model_dump() | settings)
        converted = convert(batch, reading, chosen.slot(slot), chosen, target)
        rows = codes.tolist()
        return Result(
            step, [converted.values[row] for row in rows], [converted.problems.get(row) for row in rows]
        )

    return run
