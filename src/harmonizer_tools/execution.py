"""`execute_code`: the model's Python, on a copy of the table, in the sandbox."""

import json
import socket
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import BaseModel

from harmonizer.agent.sandbox import PYTHON, Limits, NoSandbox, Run, run_sandboxed
from harmonizer.ontology import Branch, TermIndex
from harmonizer_tools.binding import Binding
from harmonizer_tools.reference import MATCHES, term_record

SANDBOX_MAIN = Path(__file__).with_name("sandbox_main.py")
LONGEST_QUERY = 2000


class Execution(BaseModel):
    stdout: str
    error: str | None


@dataclass
class CodeTools:
    binding: Binding
    limits: Limits = field(default_factory=Limits)

    def execute_code(self, code: str) -> Execution:
        """Run Python in a sandbox and return what it prints. It has `data` (the table, as a DataFrame of
        text), `pd` and `search_terms(text, prefix=None)`. It has no network and changes nothing.
        """
        table = self.binding.state().table
        columns = {column.name: [column.values, column.codes.tolist()] for column in table.columns}
        # Terms are looked up out here, so the sandbox needs no ontology files and none of our code.
        ours, theirs = socket.socketpair()
        threading.Thread(target=_serve_terms, args=(ours, self.binding.target.terms), daemon=True).start()
        try:
            with theirs:
                run = run_sandboxed(
                    [PYTHON, "-u", "-P", "/sandbox_main.py", str(theirs.fileno())],
                    read_only={SANDBOX_MAIN: "/sandbox_main.py"},
                    limits=self.limits,
                    stdin=json.dumps({"code": code, "columns": columns}),
                    pass_fds=[theirs.fileno()],
                )
        except NoSandbox as error:
            return Execution(stdout="", error=f"execute_code is off. {error} Use profile_column instead.")
        return Execution(stdout=run.stdout, error=self._error(run))

    def _error(self, run: Run) -> str | None:
        if run.returncode is None:
            return f"The code was stopped after {self.limits.seconds:g} s."
        return (
            (run.stderr.strip() or f"The code ended with status {run.returncode}.")
            if run.returncode
            else None
        )


def _serve_terms(connection: socket.socket, terms: TermIndex) -> None:
    """Until the sandbox ends, or sends anything that is not a query."""
    with suppress(OSError, ValueError, TypeError), connection, connection.makefile("rw") as stream:
        while line := stream.readline(LONGEST_QUERY):
            text, prefix = json.loads(line)
            matches = terms.search(str(text), Branch((str(prefix),)) if prefix else None, MATCHES)
            print(json.dumps([term_record(match) for match in matches]), file=stream, flush=True)
