"""Audit the tool calls of a trace: ours, or a transcript of Claude Code."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from harmonizer.evaluation.audit.code import accesses_in_code
from harmonizer.evaluation.audit.paths import NETWORK, AllowedPaths, OutsideAccess
from harmonizer.evaluation.audit.shell import Shell

Json = dict[str, Any]

CALL_TYPES = ("tool_use", "server_tool_use", "mcp_tool_use")
EVENT_TYPES = (*CALL_TYPES, "start", "assistant")
"""A file with none of these is not a trace."""
PATH_FIELDS = ("file_path", "notebook_path", "path", "paths", "file", "filename", "directory", "cwd")
CODE_FIELDS = ("code", "script", "rscript", "new_source")
WEB_TOOL = re.compile(r"web_?(?:fetch|search)|browser|(?:^|_)fetch$", re.IGNORECASE)
CODE_FILE = re.compile(r".*\.(?:py|r|rmd|js|pl)", re.IGNORECASE)
DELEGATING_TOOLS = ("Task", "Agent")


@dataclass(frozen=True)
class Violation:
    tool: str
    path: str
    reason: str
    context: str = ""
    """The trace and its line."""

    def describe(self) -> str:
        return f"{self.context} {self.tool}: {self.path!r} {self.reason}".strip()


@dataclass(frozen=True)
class Audit:
    calls: int
    violations: tuple[Violation, ...]


def audit_trace(trace: Path, workspace: Path, allowed: Iterable[Path] = ()) -> Audit:
    """Find the accesses outside the workspace.

    Links are followed as they are now, so audit a workspace before it is moved or tidied.
    """
    bounds, calls = AllowedPaths(workspace, allowed), 0
    violations = [Violation("workspace", each.target, each.reason) for each in bounds.stray_links()]
    # Claude Code keeps the transcripts of its subagents in a folder named for the session.
    helpers = sorted(trace.with_suffix("").glob("subagents/**/*.jsonl")) if trace.name else []
    delegated, has_helpers = False, bool(helpers)
    for path in (trace, *helpers):
        shell = Shell(bounds, bounds.workspace)
        for context, event in _events(path, violations):
            has_helpers |= bool(event.get("isSidechain") or event.get("parent_tool_use_id"))
            if isinstance(event.get("cwd"), str):
                shell.cwd = bounds.locate(event["cwd"], bounds.workspace)
            for name, arguments in _calls(event):
                calls, delegated = calls + 1, delegated or name in DELEGATING_TOOLS
                reaches = dict.fromkeys(_accesses_in_call(name, arguments, shell))
                violations += [Violation(name, each.target, each.reason, context) for each in reaches]
    if delegated and not has_helpers:
        violations.append(Violation("trace", str(trace), "starts a subagent whose own trace is missing"))
    return Audit(calls, tuple(violations))


def _events(path: Path, violations: list[Violation]) -> Iterator[tuple[str, Json]]:
    if not path.is_file():
        violations.append(Violation("trace", str(path), "is missing"))
        return
    is_trace = False
    with path.open("rb") as lines:
        for number, line in enumerate(lines, 1):
            try:
                parsed = json.loads(line) if line.strip() else []
            except (ValueError, RecursionError):
                violations.append(Violation("trace", str(path), f"has a line, {number}, that is not JSON"))
                return
            for event in parsed if isinstance(parsed, list) else [parsed]:
                if isinstance(event, dict):
                    is_trace = is_trace or event.get("type") in EVENT_TYPES or any(_calls(event))
                    yield f"{path.name}:{number}", event
    if not is_trace:
        violations.append(Violation("trace", str(path), "holds nothing that an agent did"))


def _calls(node: Any) -> Iterator[tuple[str, Json]]:
    if isinstance(node, dict) and node.get("type") in CALL_TYPES and isinstance(node.get("input"), dict):
        yield str(node.get("name")), node["input"]
    elif isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from _calls(child)


def _accesses_in_call(tool: str, arguments: Json, shell: Shell) -> Iterator[OutsideAccess]:
    def texts(*names: str) -> list[str]:
        values = [arguments.get(name) for name in names]
        flat = [each for value in values for each in (value if isinstance(value, list) else [value])]
        return [each for each in flat if isinstance(each, str) and each]

    bounds = shell.bounds
    if WEB_TOOL.search(tool) or texts("url", "urls"):
        yield OutsideAccess(" ".join(texts("url", "urls", "query")), NETWORK)
    for path in texts(*PATH_FIELDS):
        yield from bounds.check(path, shell.cwd)
    if tool in ("Glob", "Grep", "LS"):
        folder = (texts("path") or ["."])[0]
        for pattern in texts("pattern" if tool == "Glob" else "glob") or ([] if texts("path") else ["."]):
            yield from bounds.check(pattern, bounds.locate(folder, shell.cwd))
    for command in texts("command"):
        yield from shell.run(command)

    # Check written text too, because a script can be run later under a harmless name.
    written = texts("content", "new_string")
    if isinstance(edits := arguments.get("edits"), list):
        written += [str(each.get("new_string")) for each in edits if isinstance(each, dict)]
    name = "".join(texts("file_path", "path"))
    for script in written if name.endswith(".sh") else ():
        yield from Shell(bounds, shell.cwd).run(script)
    for code in texts(*CODE_FIELDS) + (written if CODE_FILE.fullmatch(name) else []):
        yield from accesses_in_code(code, shell.cwd, bounds)
        magics = re.findall(r"(?m)^\s*[!%](?!%)(.+)$", code) + re.findall(r"(?s)^%%(?:ba)?sh\b(.*)", code)
        yield from Shell(bounds, shell.cwd).run("\n".join(magics))
