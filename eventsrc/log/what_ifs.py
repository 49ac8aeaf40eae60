"""A what-if that the ARC shows to the table. It is a remark, so it changes nothing in the fight.

The remark holds the steps that were shown, because they may give dice away.
"""

from collections.abc import Sequence

from attrs import evolve

from eventsrc.errors import Refused
from eventsrc.log import codec, remarks
from eventsrc.log.entries import Remark, WhatIf, Writer
from eventsrc.log.timeline import Timeline

MOST_STEPS = 200  # Limited, because every read of the remarks decodes these steps.


def show(timeline: Timeline, about: int, what_if: WhatIf, writer: Writer) -> Remark:
    if not any(it.kind == "dispute" and it.number == what_if.dispute for it in timeline.remarks()):
        raise Refused("A what-if is shown on a dispute, and that is not one.")
    if len(what_if.steps) > MOST_STEPS:
        raise Refused(f"A what-if of more than {MOST_STEPS} steps cannot be shown to the table.")
    remark = remarks.make(timeline, "what-if", about, "shown to the table", writer)
    return codec.checked(evolve(remark, what_if=what_if), Remark)


def take_down(timeline: Timeline, writer: Writer) -> Remark:
    if not (shown := latest(timeline.remarks())):
        raise Refused("No what-if is being shown.")
    return remarks.make(timeline, "what-if", shown.about, "taken down", writer)


def latest(written: Sequence[Remark]) -> Remark | None:
    """The last one shown, unless the ARC has since taken it down, amended or ruled."""
    ruled = set()
    for remark in reversed(written):
        if remark.kind == "ruling":
            ruled.add(remark.about)
        elif remark.kind == "amendment":
            return None
        elif remark.kind == "what-if":
            return remark if remark.what_if and remark.what_if.dispute not in ruled else None
    return None
