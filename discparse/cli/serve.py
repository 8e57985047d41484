"""`discparse serve`."""

from typing import Any

import click

import discparse
from discparse.cli import options
from discparse.cli.output import tell
from discparse.errors import InputError, require

_LOOPBACK = ("127.0.0.1", "localhost", "[::1]")


@click.command()
@click.option("--host", default=_LOOPBACK[0], show_default=True, help="Address to listen on. There is no login.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any free port.")
@click.option(
    "--max-characters", type=click.IntRange(1), default=500_000, show_default=True, help="Refuse longer texts."
)
@options.line_paragraphs
@options.model
@options.relations
def serve(host: str, port: int, **choices: Any) -> None:
    """Serve a page that parses pasted or dropped text, and POST /parse, which answers in JSON."""
    require("flask", "serve")
    waitress = require("waitress", "serve")
    from discparse.integrations.server import create_app

    app = create_app(discparse.load(**choices), _LOOPBACK if host in _LOOPBACK else None)
    try:
        server = waitress.create_server(app, host=host, port=port, ident="discparse")
    except (OSError, ValueError) as error:
        raise InputError(f"cannot listen on {host}:{port} ({error}); choose another --port or --host") from error
    tell(f"Serving on http://{host}:{getattr(server, 'effective_port', port)}/ (Ctrl-C stops it)")
    server.run()
