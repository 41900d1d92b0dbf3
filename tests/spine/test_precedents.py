import pytest
from nmdc_support import question, soil_sheet, written

from harmonizer.ledger.answers import by_curator
from harmonizer.ledger.precedents import Precedents
from harmonizer.recipe.steps import Map, Replace

SHEET = soil_sheet(qx7=["6.5", "7"], store_cond=["frozen", "on ice"])


@pytest.fixture
def teacher(make_job):
    job = make_job(SHEET, interface="soil")
    steps = [Map(slot="ph", columns=("qx7",)), Replace(slot="store_cond", source="on ice", value="fresh")]
    entries = job.curation.require(by_curator(steps, "Lab book."))
    job.review()
    return job, entries


def test_confirmed_answers_are_offered_first_and_not_applied(make_job, teacher):
    job = make_job(SHEET, interface="soil")
    first = question(job, "column:qx7").candidates[0]
    assert first.value == "ph"
    assert teacher[0].id in first.reason
    assert question(job, "value:store_cond:on ice").candidates[0].value == "fresh"
    assert written(job, "ph") == [None, None]


def test_it_takes_two_curators_to_put_a_confident_mapping_in_question(make_job):
    sheet = soil_sheet(**{"Temperature (C)": ["4", "5"]}, without=["samp_store_temp"])
    for name in ("Ana", "Ana", "Rui"):
        assert all(written(make_job(sheet, interface="soil"), "temp"))
        make_job(sheet, interface="soil", mappings=[("Temperature (C)", "samp_store_temp")], actor=name)
    job = make_job(sheet, interface="soil")
    assert written(job, "temp") == [None, None]
    assert [each.value for each in question(job, "column:Temperature (C)").candidates][:2] == [
        "samp_store_temp",
        "temp",
    ]


def test_an_undone_answer_is_unlearned(store, teacher):
    job, entries = teacher
    job.curation.undo([entries[0].number])
    job.review()
    assert [row.source for row in Precedents(store.database).all()] == ["on ice"]


def test_a_forgotten_precedent_is_not_learned_again_from_the_same_job(make_job, store, teacher):
    precedents = Precedents(store.database)
    for row in precedents.all():
        precedents.forget(row.id)
    precedents.learn(teacher[0].id, teacher[0].curation.state())
    assert precedents.all() == []
    assert question(make_job(SHEET, interface="soil"), "column:qx7") is None


def test_forgetting_holds_in_open_jobs_and_against_later_lessons_until_it_is_undone(make_job, store, teacher):
    def offered():
        return [
            each.value
            for each in question(job, "value:store_cond:on ice").candidates
            if "curator" in each.reason
        ]

    precedents, job = Precedents(store.database), make_job(SHEET, interface="soil")
    version, lesson = job.review().state.version, next(row for row in precedents.all() if row.value)
    assert offered() == ["fresh"]
    precedents.forget(lesson.id)
    assert (offered(), job.review().state.version) == ([], version)
    precedents.forget(lesson.id, forgotten=False)
    assert offered() == ["fresh"]
    precedents.forget(lesson.id)
    job.curation.require(by_curator([Replace(slot="store_cond", source="on ice", value="fresh")], "Again."))
    job.review()
    assert [row.source for row in precedents.all()] == ["qx7"]
