"""A long export is made in stretches, one to a core, that join up to the very same bytes."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from attrs import asdict

from cli.exports import Order
from eventsrc import cores
from eventsrc.encounter import Encounter
from projections.battlefield import fold
from projections.frames.camera import Camera
from projections.frames.scenery import Scene
from projections.frames.secrets import Secrets

R = TypeVar("R")

_SHORTEST = 3_000


class Stretch(NamedTuple):
    order: Order
    secrets: Secrets | None  # Found once, so that all stretches keep the same.
    entries: range  # It begins between two commands of the timeline.

    def scene_before(self) -> Scene:
        fight = self.order.fight
        before = fight.step(self.entries.start).parent
        return Camera(self.secrets).scene_at(fight, before) if before else {}

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process opens the file for itself."""
        fight = self.order.fight
        given = asdict(self.order, recurse=False, filter=lambda it, _: it.name != "fight")
        proof = fight.receipt(self.entries[-1])
        return _reopened, (fight.path, proof, given, self.secrets, self.entries)


def _reopened(
    path: Path, proof: str, given: dict[str, Any], secrets: Secrets | None, entries: range
) -> Stretch:
    fight = Encounter.open(path, fold)
    if fight.receipt(entries[-1]) != proof:
        raise LookupError("Another fight has taken the file's place.")
    return Stretch(Order(fight, **given), secrets, entries)


def in_stretches(order: Order, work: Callable[[Stretch], Iterable[R]]) -> Iterator[R]:
    """All that the work gives for each stretch, in order."""
    fight = order.fight
    line = list(fight.ancestry(order.entry))[::-1]
    later = cores.stretches(range(len(line)), order.cores, _SHORTEST)[1:]
    starts = sorted({1, *(fight.action(line[it.start])[0].number for it in later)})
    runs = (range(*ends) for ends in pairwise([*starts, fight.count + 1]))
    return cores.shared_out(work, list(map(partial(Stretch, order, order.secrets), runs)))
