"""What an ARC waits for, once a fight is long."""

import json
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from tests.benchmark.clock import timed
from tests.benchmark.versions import RELEASE, compared
from tests.web.serving import Seat

_AMENDMENT = ("2", "--after", "--", "set", "Fighter1", "surgency", "1")


@contextmanager
def _following(version, seat):
    """The updates that this version's own page would get."""
    if version.name == RELEASE:
        with seat.updates() as updates:
            yield updates
    else:
        with seat.socket("?recent") as feed:
            yield (it for it in map(json.loads, feed) if "frames" in it)


def _since(start):
    return time.perf_counter() - start


def _waits(version, entries):
    with version.serving(version.copy(entries, "entries")) as links:
        start = time.perf_counter()  # It has printed its links, and has yet to read the fight.
        arc, players = map(Seat, links)
        with _following(version, players) as updates:
            seen, viewing = next(updates)["seen"], _since(start)
            start = time.perf_counter()
            arc.command("set Fighter1 hidden true", seen).raise_for_status()
            next(it for it in updates if it["seen"] > seen)
            hiding = _since(start)
        return viewing, hiding, timed(players.film) / 1000


def waiting(bench, _):
    rounds = [[_waits(it, 5_000) for it in bench.versions] for _ in range(3)]
    now, then = (
        [statistics.median(it) for it in zip(*each, strict=True)]
        for each in zip(*rounds, strict=True)
    )
    yield compared("at 5,000 entries, from the links to a page's first view", now[0], then[0], "s")
    yield compared("  hiding someone, until the players' page has it", now[1], then[1], "s")
    yield f"  the older story, on demand: {now[2]:.2f} s"
    viewing, hiding, _ = _waits(bench.today, 1_000)
    yield f"  at 1,000 entries: a first view {viewing:.2f} s, and hiding {hiding:.2f} s"


def _by_turns(bench, times, log, *words):
    rounds = [
        [timed(it.dbu, "-f", it.copy(*log), *words) / 1000 for it in bench.versions]
        for _ in range(times)
    ]
    return map(statistics.median, zip(*rounds, strict=True))


def amending(bench, _):
    log = 5_000, "entries"
    yield compared("amending step 2 of 5,000", *_by_turns(bench, 3, log, "amend", *_AMENDMENT), "s")
    with bench.today.serving(bench.today.copy(*log)) as links, ThreadPoolExecutor() as pool:
        arc, players = map(Seat, links)
        seen, delays = players.http.get("sheet").json()["seen"], []
        amended = pool.submit(arc.post, "amend", words=_AMENDMENT, seen=seen, id="long")
        while not amended.done():
            delays.append(timed(players.http.get, "sheet"))
            time.sleep(0.1)
        amended.result().raise_for_status()
    usual = statistics.median(delays)
    yield f"  meanwhile, another seat's request: {usual:.0f} ms, at worst {max(delays):.0f}"
    script = _by_turns(bench, 1, log, "export", "out.txt", "--overwrite")
    yield compared("exporting 5,000 entries as a script", *script, "s")


def whole_logs(bench, _):
    for words in (["verify"], *(["export", f"out.{it}"] for it in ("html", "md", "csv"))):
        times = _by_turns(bench, 1, [100_000], *words)
        yield compared(f"`{' '.join(words)}` at 100,000 events", *times, "s")
    for size in (10_000, 100_000):
        times = _by_turns(bench, 1, [size], "export", f"{size}.png")
        yield compared(f"a PNG at {size:,} events", *times, "s")
