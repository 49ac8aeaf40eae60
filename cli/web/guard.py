"""Checks on a request: its host name, its origin, and the size and shape of its body."""

import asyncio
import ipaddress
import json
import socket
from typing import Any, TypeVar
from urllib.parse import urlsplit

from attrs import frozen
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection, Request

from eventsrc.errors import Malformed

T = TypeVar("T")

REQUEST_BYTES = 32_000
REQUEST_SECONDS = 20
_USUAL_PORTS = {"http": 80, "https": 443}
_BEHIND_A_TUNNEL = (
    " A tunnel or a proxy cannot be set up from the browser: "
    'see "Seats, and playing over the internet" in the manual.'
)


@frozen
class Guard:
    host: str
    public: str = ""  # From `public_address`. With one, the table answers to no other name.
    opened_on: str = ""  # The address on the local network that the ARC has opened it on.

    @property
    def is_local(self) -> bool:
        """Whether it was started for this computer alone."""
        return is_loopback(self.host) and not self.public

    @property
    def reach(self) -> str:
        """What the ARC should know before handing out a link."""
        if self.public.startswith("https:"):
            return "Whoever has a link can use it from anywhere, so send each to its player alone."
        if self.is_local and not self.opened_on:
            return 'These work on this computer alone. For phones, press "Let players in".'
        return "The connection is not encrypted, so use a network that you trust."

    def check(self, connection: HTTPConnection) -> None:
        address = connection.headers.get("host", "")
        origin = "://".join(urlsplit(self.public)[:2]) if self.public else f"http://{address}"
        advice = "" if self.public else _BEHIND_A_TUNNEL
        # A tunnel may put our own name in Host. Its page would load, and then fail to connect.
        tunnel = connection.headers.get("x-forwarded-host", address)
        is_a_page = "text/html" in connection.headers.get("accept", "")
        if not self._is_ours(address) or (is_a_page and not self.public and tunnel != address):
            raise HTTPException(
                403, f"The table is not served under that name. Use its own link.{advice}"
            )
        if connection.headers.get("origin", origin) != origin:
            raise HTTPException(403, f"Only the table's own page may call it.{advice}")

    def _is_ours(self, address: str) -> bool:
        """Against DNS rebinding, only IP addresses and this machine's own names are accepted."""
        if self.public:
            public = urlsplit(self.public)
            return address.lower().removesuffix(f":{_USUAL_PORTS[public.scheme]}") == public.netloc
        name = (address if address.endswith("]") else address.rsplit(":", 1)[0]).strip("[]").lower()
        try:
            ip = ipaddress.ip_address(name)
        except ValueError:
            own = socket.gethostname().lower()
            return name in ("localhost", self.host.lower(), own, f"{own}.local")
        return ip.is_loopback or name == self.opened_on or not is_loopback(self.host)


def public_address(url: str) -> str:
    """Normalised as a browser sends it: in lower case, without the usual port or a last slash."""
    try:
        parts = urlsplit(url.strip())
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
        plain = not (parts.query or parts.fragment or "@" in parts.netloc or " " in url.strip())
    except ValueError:
        plain = False
    if not (plain and host and parts.scheme in _USUAL_PORTS):
        raise Malformed(
            f"Cannot read the public address '{url[:80]}'. Write it like https://table.example.org."
        )
    host = f"[{host}]" if ":" in host else host
    shown = "" if port in (None, _USUAL_PORTS[parts.scheme]) else f":{port}"
    return f"{parts.scheme}://{host}{shown}{parts.path.rstrip('/')}"


def is_loopback(host: str) -> bool:
    return host in ("localhost", "::1") or host.startswith("127.")


async def body_of(request: Request, most: int = REQUEST_BYTES) -> dict[str, Any]:
    # Another site can send this type only after a CORS preflight, which is never granted.
    if request.headers.get("content-type", "").partition(";")[0] != "application/json":
        raise HTTPException(415, "Send JSON.")
    data = bytearray()
    try:
        async with asyncio.timeout(REQUEST_SECONDS):
            async for chunk in request.stream():
                data += chunk
                if len(data) > most:
                    raise HTTPException(413, f"A request is {most:,} bytes at most.")
    except TimeoutError:
        raise HTTPException(408, f"A request takes {REQUEST_SECONDS} seconds at most.") from None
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


def texts(body: dict[str, Any], name: str) -> list[str]:
    found = field(body, name, list)
    if not all(isinstance(word, str) for word in found):
        raise HTTPException(400, f"{name} must all be text.")
    return found
