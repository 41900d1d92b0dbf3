"""`harmonizer web`."""

from typing import Annotated

from typer import Option


def web(
    host: Annotated[str, Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, Option(min=1, max=65535, help="The port to listen on.")] = 8080,
    reload: Annotated[bool, Option("--reload", help="Restart when the source changes.")] = False,
) -> None:
    """Start the web app."""
    from harmonizer.web.server import serve

    serve(host, port, reload)
