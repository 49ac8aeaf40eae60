"""One command: decided, stored, and as a whole process."""

import statistics
import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from tests.benchmark.clock import run, side_by_side
from tests.benchmark.extremes import largest
from tests.benchmark.versions import compared

_TRAITS = Path(__file__).with_name("traits.toml").read_text()


def _by_turns(times, *probes):
    with ExitStack() as stack:
        measures = [stack.enter_context(probe) for probe in probes]
        return list(zip(*([it() for it in measures] for _ in range(times)), strict=True))


def deciding(bench, _):
    probes = [it.probe("deciding", "plain.dbu") for it in bench.versions]
    probes.append(bench.today.probe("deciding", "traits.dbu", _TRAITS))
    now, then, with_traits = map(statistics.mean, _by_turns(29 * 5, *probes))
    yield compared("deciding a step, the rules alone", now, then, "ms")
    yield f"  with ten traits on everyone: {with_traits:.2f} ms; {with_traits / now:.2f} of none"


def commanding(bench, _):
    for afresh, where in ((True, "from a shell"), (False, "at an open table")):
        probes = [it.probe("commanding", f"plain-{afresh}.dbu", afresh) for it in bench.versions]
        probes.append(bench.today.probe("commanding", f"traits-{afresh}.dbu", afresh, _TRAITS))
        measures = _by_turns(500, *probes)
        bare = statistics.median(least for pairs in measures for _, least in pairs)
        more = [[ours - bare for ours, _ in pairs] for pairs in measures]
        *usual, with_traits = map(statistics.median, more)
        slow = [statistics.quantiles(it, n=20)[-1] for it in more[:2]]
        yield compared(f"a durable command {where}, over a commit of {bare:.2f} ms", *usual, "ms")
        yield compared("  the slowest in twenty", *slow, "ms")
        yield f"  with ten traits: {with_traits:.2f} ms; {with_traits / usual[0]:.2f} of none"


def starting(bench, _):
    imports = partial(run, sys.executable, "-c", "import click, attrs, cattrs, msgpack, sqlite3")
    works = []
    for version in bench.versions:
        dbu = partial(version.dbu, "-f", version.copy(100_000))
        dbu("option", "reactions", "decline")
        dbu("grow", "east", "5")
        dbu("add", "Runner", "AS1")
        works += [partial(dbu, "move", "Runner", "AS6", "--force"), partial(dbu, "undo")]
    least, move, undo, old_move, old_undo = side_by_side(25, imports, *works)
    for name, now, then in (("move", move, old_move), ("undo", undo, old_undo)):
        yield compared(f"`dbu {name}`, whole process", now, then, "ms")
        yield f"  {now / least:.2f} and {then / least:.2f} times the bare imports, {least:.0f} ms"


def crossing(bench, folder):
    (field := folder / "largest.toml").write_text(largest())
    goals = ("GR200", "A200", "GR100")
    probes = (it.probe("crossing", "largest.dbu", field, *goals) for it in bench.versions)
    now, then = map(statistics.median, _by_turns(3, *probes))
    yield compared("the longest move on 200 by 200, decided and stored", now, then, "ms")
