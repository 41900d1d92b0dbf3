"""`python -m harmonizer.web`."""

import argparse
import sys

from harmonizer.errors import HarmonizerError
from harmonizer.web.server import serve


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m harmonizer.web", description="Start the web app.")
    parser.add_argument("--host", default="127.0.0.1", help="The address to listen on.")
    parser.add_argument("--port", type=int, default=8080, help="The port to listen on.")
    parser.add_argument("--reload", action="store_true", help="Restart when the source changes.")
    options = parser.parse_args()
    try:
        serve(options.host, options.port, options.reload)
    except HarmonizerError as error:
        print(f"Error: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
