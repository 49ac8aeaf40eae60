"""Disputes with their rulings, and the remarks that belong to each step of a timeline."""

from collections import defaultdict
from itertools import takewhile

from attrs import frozen

from eventsrc.encounter import Encounter
from eventsrc.log.entries import Remark


@frozen
class Dispute:
    remark: Remark
    entry: int  # The disputed entry, or its copy if an amendment has made one on this timeline.
    rulings: tuple[Remark, ...]

    @property
    def status(self) -> str:
        """ "open", or the latest verdict: "upheld", "overturned" or plain "settled"."""
        return (self.rulings[-1].verdict or "settled") if self.rulings else "open"


def disputes(fight: Encounter, at: int | None = None) -> list[Dispute]:
    remarks = fight.remarks()
    moved = copies(fight, remarks, at)
    rulings: defaultdict[int, list[Remark]] = defaultdict(list)
    for remark in remarks:
        if remark.kind == "ruling":
            rulings[remark.about].append(remark)
    return [
        Dispute(remark, moved.get(remark.about, remark.about), tuple(rulings[remark.number]))
        for remark in remarks
        if remark.kind == "dispute"
    ]


def by_entry(fight: Encounter, at: int | None = None) -> dict[int, list[Remark]]:
    """Every remark under the entry that it now belongs to. A ruling goes with its dispute."""
    remarks = fight.remarks()
    moved = copies(fight, remarks, at)
    homes: dict[int, int] = {}
    found: defaultdict[int, list[Remark]] = defaultdict(list)
    for remark in remarks:
        about = homes.get(remark.about) if remark.kind == "ruling" else None
        homes[remark.number] = about or moved.get(remark.about, remark.about)
        found[homes[remark.number]].append(remark)
    return dict(found)


def copies(fight: Encounter, remarks: list[Remark], at: int | None = None) -> dict[int, int]:
    """For each amended step, its copy on the timeline that ends at an entry."""
    first = next((remark.number for remark in remarks if remark.kind == "amendment"), None)
    if first is None:
        return {}
    since = takewhile(lambda step: step.number > first, fight.steps_back(at))
    return {
        old: step.number for step in since if step.copy_of for old in fight.lineage(step.number)[1:]
    }
