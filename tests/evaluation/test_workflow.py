import json
import os
import subprocess
import sys
from pathlib import Path

import yaml
from essdive_support import Archive


def test_the_workflows_own_commands_go_from_a_doi_to_an_orphan_branch(checkout, cases, tmp_path):
    workflow = yaml.safe_load((checkout / ".github/workflows/evaluation.yml").read_text())
    steps = {step.get("id"): step for job in workflow["jobs"].values() for step in job["steps"]}
    remote = tmp_path / "remote.git"
    subprocess.run(["git", "init", "-q", "--bare", remote], check=True)
    (tmp_path / "benchmarks").symlink_to(checkout / "benchmarks")
    with Archive() as archive:
        package = archive.add({"readings.csv": (cases / "aspen/raw/readings.csv").read_text()})
        environment = archive.environment | {
            "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
            "HOME": str(tmp_path),
            "HARMONIZER_CACHE_DIR": os.environ["HARMONIZER_CACHE_DIR"],
            "FOLD": str(tmp_path / "fold"),
            **{"HOLDOUT": "dataset-03", "TARGET": "", "PACKAGE": package.doi, "PROVIDER": "none"},
            **{"AUDIT": "success", "BRANCH": "eval/1-1", "REMOTE": str(remote), "GITHUB_SHA": "abc"},
        }
        for name in ("build", "work", "audit", "push"):
            subprocess.run(["bash", "-eo", "pipefail", "-c", steps[name]["run"]], env=environment, check=True)

    def git(*words):
        return subprocess.check_output(["git", "-C", remote, *words], text=True)

    assert git("rev-list", "--count", "eval/1-1") == "1\n"
    assert json.loads(git("show", "eval/1-1:audit.json"))["violations"] == []
    assert "dataset-27" in json.loads(git("show", "eval/1-1:MANIFEST.json"))["holdout"]
    assert git("show", "eval/1-1:output/harmonized.csv").count("\n") == 13
