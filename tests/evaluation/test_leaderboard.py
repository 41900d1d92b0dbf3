import csv
import re

import pytest

from harmonizer.evaluation.experiment.records import Entrant, Record, Run
from harmonizer.evaluation.leaderboard.aggregate import Pool, bootstrap
from harmonizer.evaluation.leaderboard.report import write_report
from harmonizer.evaluation.tasks.base import Score


def scored(task, score, label="model", cluster=None, repeat=1, **fields):
    names = {"task": task, "cluster": cluster or task, "task_folder": ".", "kind": "preparation"}
    return Record(entrant=Entrant(label=label), repeat=repeat, **names, **fields), Score(score=score)


@pytest.fixture
def report(tmp_path, write):
    def make(*runs):
        for record, score in runs:
            files = {"run.json": record.model_dump_json(), "score.json": score.model_dump_json()}
            write(Run(tmp_path, record).folder, files)
        return write_report(tmp_path)[0]

    return make


def test_each_task_weighs_the_same_however_often_it_ran():
    assert Pool([scored("a", 1), scored("a", 1), scored("a", 1), scored("b", 0)]).score == 0.5


def test_the_interval_agrees_with_the_binomial():
    assert bootstrap([[1]] * 50 + [[0]] * 50) == pytest.approx((0.40, 0.60), abs=0.011)


def test_tasks_of_one_cluster_are_not_independent_evidence():
    apart = Pool([scored(f"t{number}", number % 2) for number in range(20)])
    together = Pool([scored(f"t{number}", number % 2, cluster=f"c{number % 2}") for number in range(20)])
    assert together.interval == (0, 1) and 0.2 < apart.interval[0] < apart.interval[1] < 0.8


def test_a_model_that_skipped_tasks_is_ranked_last_and_marked(report, tmp_path):
    board = report(scored("a", 1, "picky"), scored("a", 0.5, "thorough"), scored("b", 0.5, "thorough"))
    assert [pool.first.entrant.label for _, pool in board.rows] == ["thorough", "picky"]
    assert "only 1 of 2 tasks" in (tmp_path / "leaderboard.html").read_text()


def test_an_unknown_cost_is_not_plotted_as_free(report):
    board = report(
        scored("a", 0.9, "dear", seconds=40, cost_usd=0.3),
        scored("a", 0.6, "cheap", seconds=80, cost_usd=0.01),
        scored("a", 0.2, "local", seconds=5),
    )
    time, cost = board.plots()
    assert (len(time.points), cost.unknown) == (3, ["3"])
    dear, cheap = cost.points
    assert dear.x > cheap.x and dear.y < cheap.y


def test_names_stay_text_in_the_page_and_the_tables(report, tmp_path):
    report(scored("a", 0, "=<script>alert(1)</script>/../x"))
    assert not re.search("<script", (tmp_path / "leaderboard.html").read_text())
    with (tmp_path / "by_task.csv").open() as table:
        assert next(csv.DictReader(table))["model"].startswith("'=")
