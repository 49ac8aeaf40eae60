"""Serve the table on a socket."""

import socket
from pathlib import Path

import uvicorn

from cli.table.service import Table
from cli.web.app import application
from cli.web.feed import Feed
from cli.web.guard import Guard
from eventsrc.encounter import Encounter
from eventsrc.errors import Malformed
from projections.battlefield import fold

_USUAL_PORT = 8077


class Server(uvicorn.Server):
    """It has its socket and its links from the start, and answers once `run_here` is called."""

    def __init__(self, path: Path, author: str | None, host: str, port: int | None) -> None:
        table = Table.at(path, author)
        Encounter.open(path, fold).close()  # A wrong file is refused before any link is printed.
        self.guard, self._feed, self._socket = Guard(host), Feed(table), _listen(host, port)
        app = application(table, self._feed, self.guard)
        # An access log would hold the tokens.
        quiet = uvicorn.Config(app, log_level="error", access_log=False, proxy_headers=False)
        quiet.timeout_graceful_shutdown = 2
        super().__init__(quiet)

    def link(self, token: str) -> str:
        host = self.guard.host
        name = socket.gethostname() if host in ("0.0.0.0", "::") else host
        port = self._socket.getsockname()[1]
        return f"http://{f'[{name}]' if ':' in name else name}:{port}/{token}/"

    def run_here(self) -> None:
        self.run([self._socket])

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._feed.close()  # Or each open page would hold it up.
        await super().shutdown(sockets)


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, _USUAL_PORT if port is None else port), family=family)
    except (OSError, OverflowError, TypeError) as error:
        if port is None:
            return _listen(host, 0)
        cause = getattr(error, "strerror", None) or error
        raise Malformed(
            f"Cannot listen on {host}: {cause}. Try another --host or --port."
        ) from None
