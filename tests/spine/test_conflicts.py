"""Two people deciding at once, judged by the cells that their decisions touch."""

from itertools import permutations

import pytest
from nmdc_support import soil_sheet, written

from harmonizer.errors import Conflict
from harmonizer.ledger.answers import by_curator, map_columns
from harmonizer.ledger.edits import edit_cell
from harmonizer.recipe.steps import Drop, Replace, Set

NORTH, SOUTH = (("zone", "north"),), (("zone", "south"),)
ON_THE_SECOND_ROW = {
    "mapping": lambda state: map_columns(state, ["qx7"], "ph"),
    "replacement": lambda state: Replace(slot="ph", source="acid", value="4"),
    "constant": lambda state: Set(slot="ph", value="5"),
    "site": lambda state: Set(slot="ph", value="6", where=NORTH),
    "plot": lambda state: Set(slot="ph", value="7", where=(("qx8", "b"),)),
    "edit": lambda state: edit_cell(state, 1, "ph", "8"),
}


@pytest.fixture
def job(make_job):
    sheet = soil_sheet(
        ph=["6.5", "acid", "", ""],
        zone=["north", "north", "south", "south"],
        qx7=["1.5", "acid", "3.5", "4.5"],
        qx8=["a", "b", "a", "b"],
    )
    return make_job(sheet, interface="soil")


def curate(job, *steps, seen=None):
    return job.curation.require(by_curator(steps, "I was there."), seen=seen)


def test_any_two_kinds_of_decision_on_one_cell_conflict(job):
    state, overwritten = job.curation.state(), []
    for theirs, mine in permutations(ON_THE_SECOND_ROW, 2):
        seen = job.curation.state().version
        entries = curate(job, ON_THE_SECOND_ROW[theirs](state))
        try:
            entries += curate(job, ON_THE_SECOND_ROW[mine](state), seen=seen)
            overwritten.append((theirs, mine))
        except Conflict as conflict:
            assert ON_THE_SECOND_ROW[theirs](state).describe() in str(conflict)
        job.curation.undo([each.number for each in entries])
    assert overwritten == []


def test_decisions_on_other_cells_or_with_the_same_value_do_not_conflict(job):
    state = job.curation.state()
    for step in (
        Replace(slot="ph", source="acid", value="4"),
        edit_cell(state, 0, "ph", "5"),
        Set(slot="ph", value="6", where=SOUTH),
        edit_cell(state, 3, "ph", "6.0"),
        Set(slot="temp", value="9"),
    ):
        curate(job, step, seen=state.version)
    assert written(job, "ph") == [5, 4, 6, 6]


def test_filling_gaps_conflicts_only_where_it_takes_a_cell(job):
    state = job.curation.state()
    curate(job, edit_cell(state, 2, "ph", "5"))
    curate(job, Set(slot="ph", value="6", only_missing=True), seen=state.version)
    curate(job, edit_cell(state, 0, "ph", "7"), seen=state.version)
    with pytest.raises(Conflict, match="rows without a value"):
        curate(job, Set(slot="ph", value="8", where=SOUTH, only_missing=True), seen=state.version)
    assert written(job, "ph") == [7, None, 5, 6]


def test_leaving_a_column_out_conflicts_with_an_answer_about_its_values(job):
    seen = job.curation.state().version
    curate(job, Replace(slot="ph", source="acid", value="4"))
    with pytest.raises(Conflict, match="acid"):
        curate(job, Drop(column="ph"), seen=seen)


def test_a_decision_that_a_redo_brought_back_is_unseen(job):
    (entry,) = curate(job, Set(slot="ph", value="6", where=SOUTH))
    undo = job.curation.undo([entry.number])
    job.curation.undo([undo.number])
    with pytest.raises(Conflict, match="south"):
        curate(job, edit_cell(job.curation.state(), 3, "ph", "7"), seen=undo.number)


@pytest.mark.parametrize("order", [1, -1])
def test_confirming_a_mapping_touches_no_cell(make_job, order):
    job = make_job(soil_sheet(**{"Soil temp": ["12.5", "14"]}), interface="soil")
    state = job.curation.state()
    (confirmation,) = job.review().questions["assumption:slot:temp"].steps(state, None)
    for step in [confirmation, edit_cell(state, 0, "temp", "11")][::order]:
        curate(job, step, seen=state.version)
    assert [each.split()[0] for each in map(str, written(job, "temp"))] == ["11", "14"]
