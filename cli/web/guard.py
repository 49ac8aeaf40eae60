"""Who may talk to the table, and how much they may say."""

import ipaddress
import json
import secrets
import socket
from typing import Any, TypeVar

from attrs import Factory, frozen
from starlette.exceptions import HTTPException
from starlette.requests import Request

from cli.table.seats import ARC, SPECTATOR, Seat

T = TypeVar("T")

REQUEST_BYTES = 32_000


def _token() -> str:
    return secrets.token_urlsafe(16)


@frozen
class Guard:
    host: str
    arc: str = Factory(_token)
    players: str = Factory(_token)

    def seat(self, request: Request) -> Seat:
        """Raises for anyone who is neither the ARC nor a player."""
        address = request.headers.get("host", "")
        if not self._is_ours(address):
            raise HTTPException(403, "The table is not served under that name. Use its own link.")
        if request.headers.get("origin", f"http://{address}") != f"http://{address}":
            raise HTTPException(403, "Only the table's own page may call it.")
        given = request.path_params["token"].encode()
        for token, seat in ((self.arc, ARC), (self.players, SPECTATOR)):
            if secrets.compare_digest(given, token.encode()):
                return seat
        raise HTTPException(404, "That link is not this table's. Ask the ARC for a new one.")

    def _is_ours(self, address: str) -> bool:
        """A stranger's site can point a name of its own at this machine, but not a bare address."""
        name = (address if address.endswith("]") else address.rsplit(":", 1)[0]).strip("[]").lower()
        try:
            ip = ipaddress.ip_address(name)
        except ValueError:
            own = socket.gethostname().lower()
            return name in ("localhost", self.host.lower(), own, f"{own}.local")
        return ip.is_loopback or not is_loopback(self.host)


def is_loopback(host: str) -> bool:
    return host in ("localhost", "::1") or host.startswith("127.")


async def body_of(request: Request) -> dict[str, Any]:
    # No other site can send this type without asking first, and nothing here says yes.
    if request.headers.get("content-type", "").partition(";")[0] != "application/json":
        raise HTTPException(415, "Send JSON.")
    data = b""
    async for chunk in request.stream():
        if len(data := data + chunk) > REQUEST_BYTES:
            raise HTTPException(413, f"A request is {REQUEST_BYTES:,} bytes at most.")
    try:
        body = json.loads(data)
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise HTTPException(400, "Send one JSON object.")
    return body


def field(body: dict[str, Any], name: str, kind: type[T], default: T | None = None) -> T:
    value = body.get(name, default)
    if type(value) is not kind:
        raise HTTPException(400, f"{name} is missing, or is no {kind.__name__}.")
    return value
