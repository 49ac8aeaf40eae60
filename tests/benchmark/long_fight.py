"""What an ARC waits for, once a fight is long."""

import json
import statistics
import time
from concurrent.futures import ThreadPoolExecutor

from tests.benchmark.clock import cpu_used, timed
from tests.web.serving import Seat

_AMENDMENT = ("2", "--after", "--", "set", "Fighter1", "surgency", "1")


def _since(start):
    return time.perf_counter() - start


def _waits(bench, entries):
    with bench.serving(bench.copy(entries, "entries")) as links:
        start = time.perf_counter()  # The server prints its links before it reads the fight.
        arc, players = map(Seat, links)
        with players.socket("?recent") as feed:
            updates = (it for it in map(json.loads, feed) if "frames" in it)
            seen, viewing = next(updates)["seen"], _since(start)
            start = time.perf_counter()
            arc.command("set Fighter1 hidden true", seen).raise_for_status()
            next(it for it in updates if it["seen"] > seen)
            hiding = _since(start)
        return viewing, hiding, timed(players.film) / 1000


def waiting(bench, _):
    for entries in (1_000, 5_000):
        rounds = [_waits(bench, entries) for _ in range(3)]
        viewing, hiding, story = map(statistics.median, zip(*rounds, strict=True))
        yield f"at {entries:,} entries, from the links to a page's first view: {viewing:.2f} s"
        yield f"  hiding someone, until the players' page has it: {hiding:.2f} s"
        yield f"  the older story, on demand: {story:.2f} s"


def _seconds(bench, log, *words):
    return f"{timed(bench.dbu, '-f', bench.copy(*log), *words) / 1000:.2f} s"


def _next_seen(feed):
    return next(it["seen"] for it in map(json.loads, feed) if "frames" in it)


def _served_amendment(bench):
    """Seconds and CPU seconds until the ARC has the reply and the new story, then the players."""
    with bench.server(bench.copy(400, "entries")) as (pid, links):
        arc, players = map(Seat, links)
        with arc.socket("?recent") as arcs, players.socket("?recent") as theirs:
            seen, _ = _next_seen(arcs), _next_seen(theirs)
            arc.http.get("options").raise_for_status()  # As the ARC's page has done by then.
            start, used = time.perf_counter(), cpu_used(pid)
            arc.post("amend", words=_AMENDMENT, seen=seen, id="evening").raise_for_status()
            figures = []
            for feed in (arcs, theirs):
                assert _next_seen(feed) > seen
                figures += _since(start), (cpu_used(pid) - used) / 1000
            return figures


def _unwatched_amendment(bench):
    """Seconds and CPU seconds until the reply, with no page to make frames for."""
    with bench.server(bench.copy(400, "entries")) as (pid, links):
        seen = (arc := Seat(links[0])).film()["seen"]
        arc.http.get("options").raise_for_status()
        start, used = time.perf_counter(), cpu_used(pid)
        arc.post("amend", words=_AMENDMENT, seen=seen, id="evening").raise_for_status()
        return _since(start), (cpu_used(pid) - used) / 1000


def evening(bench, _):
    rounds = [
        [(*_unwatched_amendment(it), *_served_amendment(it)) for it in bench.both] for _ in range(3)
    ]
    cases = "with no page open", "until the ARC's page has it", "until the players' has it too"
    for version, runs in zip(bench.both, zip(*rounds, strict=True), strict=True):
        medians = list(map(statistics.median, zip(*runs, strict=True)))
        yield f"{version.name}: amending step 2 of 400"
        for case, waited, used in zip(cases, medians[::2], medians[1::2], strict=True):
            yield f"  {case}: {waited:.2f} s, with {used:.2f} s of CPU"


def amending(bench, _):
    log = 5_000, "entries"
    yield f"amending step 2 of 5,000: {_seconds(bench, log, 'amend', *_AMENDMENT)}"
    with bench.serving(bench.copy(*log)) as links, ThreadPoolExecutor() as pool:
        arc, players = map(Seat, links)
        seen, delays = players.http.get("sheet").json()["seen"], []
        amended = pool.submit(arc.post, "amend", words=_AMENDMENT, seen=seen, id="long")
        while not amended.done():
            delays.append(timed(players.http.get, "sheet"))
            time.sleep(0.1)
        amended.result().raise_for_status()
    usual = statistics.median(delays)
    yield f"  meanwhile, another seat's request: {usual:.0f} ms, at worst {max(delays):.0f}"
    script = _seconds(bench, log, "export", "out.txt", "--overwrite")
    yield f"exporting 5,000 entries as a script: {script}"
