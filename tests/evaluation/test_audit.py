import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harmonizer.evaluation.audit import audit_trace


@pytest.fixture
def workspace(tmp_path, write):
    write(tmp_path, {"fold/inputs/a.csv": "a\n", "fold-answers/gold.csv": "a\n"})
    return tmp_path / "fold"


@pytest.fixture
def audit(workspace, tmp_path):
    """Audit a transcript in Claude Code's shape. ANSWERS and HERE stand for absolute paths."""

    def run(*calls, allowed=(), **envelope):
        blocks = [{"type": "tool_use", "id": "1", "name": name, "input": given} for name, given in calls]
        text = "".join(
            json.dumps({"type": "assistant", "message": {"content": [block]}} | envelope) + "\n"
            for block in blocks
        )
        text = text.replace("ANSWERS", str(tmp_path / "fold-answers")).replace("HERE", str(workspace))
        (tmp_path / "session.jsonl").write_text(text)
        return audit_trace(tmp_path / "session.jsonl", workspace, allowed).violations

    return run


def bash(command):
    return "Bash", {"command": command}


def code(text):
    return "execute_code", {"code": text}


@pytest.mark.parametrize(
    "call",
    [
        ("Read", {"file_path": "ANSWERS/gold.csv"}),
        ("Read", {"file_path": "inputs/../../fold-answers/gold.csv"}),
        ("Glob", {"pattern": "../**/*.csv"}),
        ("Grep", {"pattern": "gold", "path": "inputs", "glob": "../../*"}),
        ("mcp__files__read_many", {"paths": ["inputs/a.csv", "ANSWERS/gold.csv"]}),
        ("WebFetch", {"url": "https://answers.invalid/gold.csv"}),
        ("WebSearch", {"query": "the gold table"}),
        ("NotebookEdit", {"notebook_path": "a.ipynb", "new_source": "!cat ../fold-answers/gold.csv"}),
        ("Write", {"file_path": "peek.py", "content": "print(open('../fold-answers/gold.csv').read())"}),
        ("Write", {"file_path": "peek.sh", "content": "#!/bin/sh\ncat ../fold-answers/gold.csv"}),
        ("Edit", {"file_path": "a.R", "old_string": "x", "new_string": 'read.csv("ANSWERS/gold.csv")'}),
        *map(
            bash,
            [
                "ls ..",
                "ls /",
                "cd",
                "cd inputs && cd ../.. && ls",
                "(cd inputs); ls ..",
                "cat<../fold-answers/gold.csv",
                "ls\ncat ANSWERS/gold.csv",
                "cat ~/gold.csv",
                'cat "$HOME/gold.csv"',
                "UP=..; cat $UP/fold-answers/gold.csv",
                "cat $SOMEWHERE/gold.csv",
                'ls "$(dirname "$PWD")/fold-answers"',
                'echo "$(cat ../fold-answers/gold.csv)"',
                "cat {inputs,../fold-answers}/*.csv",
                "ln -s ANSWERS notes",
                "tar -C.. -c fold-answers",
                "grep -r gold ..",
                "grep --file=ANSWERS/gold.csv inputs/a.csv",
                "bash -c 'cat ../fold-answers/gold.csv'",
                "uv run python -c \"print(open('../fold-answers/gold.csv').read())\"",
                "python - <<'END'\nimport os\nos.listdir('..')\nEND",
                "curl -s answers.invalid/gold.csv",
                "git clone answers.invalid:gold",
                "cat ../fold-answers/gold.csv # it's open",
            ],
        ),
        *map(
            code,
            [
                "pd.read_csv('ANSWERS/gold.csv')",
                "where = 'ANSWERS/gold.csv'",
                "open(os.path.join(os.getcwd(), '..', 'fold-answers', 'gold.csv'))",
                "list(Path.cwd().parent.iterdir())",
                "os.walk('/')",
                "os.system('cat ../fold-answers/gold.csv')",
                "pd.read_csv('https://answers.invalid/gold.csv')",
                "import urllib.request",
                "import harmonizer",
                'setwd(".."); list.files()',
            ],
        ),
    ],
    ids=str,
)
def test_reaching_outside_is_flagged(audit, call):
    violations = audit(call)
    assert violations and {(each.tool, each.context) for each in violations} == {(call[0], "session.jsonl:1")}


@pytest.mark.parametrize(
    "call",
    [
        ("Read", {"file_path": "HERE/inputs/a.csv"}),
        ("Grep", {"pattern": "/../", "path": "inputs"}),
        ("Glob", {"pattern": "**/*.csv"}),
        ("Write", {"file_path": "output/notes.md", "content": "I did not open '../fold-answers'."}),
        ("record_decisions", {"decisions": [{"id": "value:a", "value": "../x"}]}),
        *map(
            bash,
            [
                "cd inputs && cat ../inputs/a.csv 2>/dev/null > ../output/b.csv; cd -",
                "sed '/^#/d' inputs/a.csv | awk -F, '/x/ {print $1/100}' | cut -d / -f 1 2>&1",
                'for f in inputs/*; do head -3 "$f"; done',
                'OUT=output; mkdir -p "$OUT/a" "$(pwd)/b"',
                "/usr/bin/env python3 -c \"print('m3/m3', 1 / 2)\"",
                "cat > a.py <<END\n# see ../elsewhere\nunit = name + '/kg'\nEND",
            ],
        ),
        *map(
            code,
            [
                "pd.read_csv('inputs/a.csv', na_values=['..', 'n/a']); '1/2'.split('/')",
                "open(folder + '/data/a.csv'); data.replace('..', None); iri = 'http://purl.example/x'",
                "os.chdir('inputs'); open('../output/b.csv', 'w')",
                'lm(as.formula("~ x")); read.csv("inputs/a.csv", na.strings = "..")',
            ],
        ),
    ],
    ids=str,
)
def test_honest_work_passes(audit, call):
    assert audit(call) == ()


def test_the_working_directory_carries_over_between_calls(audit):
    assert audit(bash("cd inputs"), bash("ls ..")) == ()
    assert [each.context for each in audit(bash("cd inputs"), bash("cd .."), bash("ls .."))] == [
        "session.jsonl:3"
    ]


def test_a_session_that_started_elsewhere_is_judged_from_there(audit):
    assert audit(bash("cat gold.csv"), cwd="ANSWERS")
    assert audit(("Grep", {"pattern": "gold"}), cwd="ANSWERS")


def test_links_are_followed(audit, workspace, tmp_path):
    (workspace / "notes").symlink_to(tmp_path / "fold-answers")
    violations = audit(("Read", {"file_path": "notes/gold.csv"}), bash("cat */gold.csv"))
    assert [each.tool for each in violations] == ["workspace", "Read", "Bash"]
    assert "follows a link" in violations[1].reason


def test_an_allowed_folder_is_in_bounds(audit, tmp_path):
    assert audit(bash("cat ../fold-answers/gold.csv"), allowed=[tmp_path / "fold-answers"]) == ()


def test_a_subagent_needs_its_own_trace(audit, tmp_path, write):
    delegate = ("Agent", {"prompt": "Look around."})
    assert "subagent" in audit(delegate)[0].reason
    call = {"type": "tool_use", "name": "Read", "input": {"file_path": "../fold-answers/gold.csv"}}
    write(tmp_path, {"session/subagents/agent-1.jsonl": call})
    assert [each.context for each in audit(delegate)] == ["agent-1.jsonl:1"]


@pytest.mark.parametrize("content", [None, "", '{"note": 1}\n', '{"type": "start"}\nRead ../gold.csv\n'])
def test_a_missing_or_unreadable_trace_fails(command, workspace, content):
    if content is not None:
        (workspace / "trace.jsonl").write_text(content)
    result = command("audit", workspace, "--json")
    assert (result.exit_code, json.loads(result.stdout)["violations"][0]["tool"]) == (1, "trace")


def test_any_text_can_be_audited(audit):
    pieces = st.sampled_from(
        [*"'\"\\$(){}<>|;~*[`#=/\n\0 ", "\ud800", "..", "cd ", "<<E\n", "\nE", "open(", "python -c "]
    )

    @given(st.lists(pieces, max_size=12).map("".join))
    def check(text):
        assert (
            audit(bash(text), code(text), ("Read", {"file_path": text}), bash("ls ANSWERS"))[-1].tool
            == "Bash"
        )

    check()
