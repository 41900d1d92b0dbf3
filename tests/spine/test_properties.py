"""Promises that hold for any sheet."""

import csv
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nmdc_support import official_errors

from harmonizer.recipe.engine import Engine
from harmonizer.recipe.output import as_text
from harmonizer.recipe.reading import Reading
from harmonizer.recipe.steps import Map
from harmonizer.report import data_files
from harmonizer.tables import Table
from harmonizer.targets import load_target
from harmonizer.values import is_missing

TEXT = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0"), max_size=12).map(str.strip)
CELL = st.one_of(
    TEXT,
    st.floats().map(str),
    st.integers(-200, 3000).map(str),
    st.dates().map(str),
    st.sampled_from(
        ["NA", "<0.5", "0-10", "5 mg/L", "5 bananas", "12.5 -45.1", "soil", "yes", "1/2/2020", "10:30"]
    ),
)


@pytest.fixture
def target(settings):
    return load_target("nmdc", settings)


def exported(write, output, path):
    write(output, path)
    with path.open(encoding="utf-8", newline="") as stream:
        return json.load(stream) if path.suffix == ".json" else list(csv.reader(stream))


@pytest.mark.parametrize("name", ["soil", "water", "host-associated", "built environment"])
@given(data=st.data(), cells=st.lists(CELL, min_size=1, max_size=8))
def test_every_cell_is_written_validly_or_withheld_with_a_reason(target, tmp_path, name, data, cells):
    interface = target.schema.interface(name)
    slots = data.draw(st.lists(st.sampled_from(list(interface.slots)), min_size=8, max_size=8, unique=True))
    reading = Reading(unit=data.draw(st.sampled_from([None, "cm", "mg/L", "%"])))
    steps = [Map(slot=slot, columns=("x",), reading=reading) for slot in slots]
    output = Engine(Table.from_columns({"x": cells}), interface, target).run(steps)
    for column in output.columns.values():
        for row, text in enumerate(cells):
            assert column.value(row) is not None or column.problem(row) or not text
    document = exported(
        data_files.write_rows_json, {output.interface.data_key: output}, tmp_path / "rows.json"
    )
    assert official_errors(document, ignore=["required"]) == []


@given(names=st.lists(TEXT.filter(lambda text: not is_missing(text)).filter(bool), min_size=1, max_size=6))
def test_any_sample_name_survives_export(target, tmp_path, names):
    engine = Engine(Table.from_columns({"id": names}), target.schema.interface("soil"), target)
    output = engine.run([Map(slot="samp_name", columns=("id",))])
    document = exported(
        data_files.write_rows_json, {output.interface.data_key: output}, tmp_path / "rows.json"
    )
    assert [row["samp_name"] for row in document["soil_data"]] == names
    _, *rows = exported(data_files.write_rows_csv, output, tmp_path / "rows.csv")
    assert rows == [[f"'{name}" if data_files.FORMULA.match(name) else as_text(name)] for name in names]
