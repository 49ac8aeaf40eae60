"""A real table on a loopback port, and a browser to look at it."""

import json
import os
import shutil
import threading
from contextlib import contextmanager
from pathlib import Path

import httpx

from cli.web.server import Server

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]


def chromium():
    names = (os.environ.get("DBU_BROWSER", "chromium"), "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


class Seat:
    """One of the two links."""

    def __init__(self, link):
        self.link = link
        self.http = httpx.Client(base_url=link, trust_env=False, timeout=30)

    def post(self, route, **body):
        return self.http.post(route, json=body)

    def command(self, line, seen, key=None):
        return self.post("command", line=line, seen=seen, id=key or f"{seen} {line}")

    @contextmanager
    def updates(self):
        with self.http.stream("GET", "events") as stream:
            yield (json.loads(it[6:]) for it in stream.iter_lines() if it.startswith("data: "))

    def film(self):
        with self.updates() as updates:
            return next(updates)


@contextmanager
def serving(path):
    """Gives the ARC's seat and the players'."""
    table = Server(Path(path).absolute(), None, "127.0.0.1", 0)
    thread = threading.Thread(target=table.run_here)
    thread.start()
    seats = [Seat(table.link(token)) for token in (table.guard.arc, table.guard.players)]
    try:
        seats[0].http.get("").raise_for_status()
        yield seats
    finally:
        for seat in seats:
            seat.http.close()
        table.should_exit = True
        thread.join()
