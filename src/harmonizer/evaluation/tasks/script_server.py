"""The MCP server of a data-preparation task. Without arguments it has no tools, as a code agent needs."""

import sys
import threading
from pathlib import Path
from typing import Any

from mcp.server import MCPServer

from harmonizer.evaluation.tasks.scripts import Bench


def main() -> None:
    server: MCPServer[Any] = MCPServer("bench", log_level="WARNING")
    if sys.argv[1:]:
        workspace, scripts, language, seconds = sys.argv[1:]
        bench, one_at_a_time = (
            Bench(Path(workspace), Path(scripts), language, float(seconds)),
            threading.Lock(),
        )

        @server.tool(description=f"Run a whole {language.title()} script, and return what it prints.")
        def run_script(code: str) -> str:
            with one_at_a_time:
                return bench.run(code)

    server.run()


if __name__ == "__main__":
    main()
