"""`python -m harmonizer_tools`: serve MCP over stdio for the job in `HARMONIZER_JOB_ID`."""

import sys

from harmonizer.errors import HarmonizerError
from harmonizer_tools.binding import Binding
from harmonizer_tools.server import build_server


def main() -> int:
    try:
        binding = Binding.from_environment()
    except HarmonizerError as error:
        print(f"Error: {error}", file=sys.stderr)
        return 2
    build_server(binding).run()
    return 0


if __name__ == "__main__":
    sys.exit(main())
