"""Run the agent's code inside the sandbox, where Harmonizer cannot be imported. See `execution.py`."""

import json
import socket
import sys
import traceback
from typing import Any


def main() -> int:
    import pandas as pd

    request = json.load(sys.stdin)
    stream = socket.socket(fileno=int(sys.argv[1])).makefile("rw")

    def search_terms(text: str, prefix: str | None = None) -> Any:
        print(json.dumps([str(text)[:150], prefix]), file=stream, flush=True)
        return json.loads(stream.readline())

    columns = {name: [values[code] for code in codes] for name, (values, codes) in request["columns"].items()}
    names = {"__name__": "__main__", "data": pd.DataFrame(columns, dtype=str), "pd": pd}
    try:
        exec(compile(request["code"], "<code>", "exec"), names | {"search_terms": search_terms})
    except Exception as error:
        lines = [
            frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == "<code>"
        ]
        place = f"Line {lines[-1]}: " if lines else ""
        print(place + "".join(traceback.format_exception_only(error)), file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
