"""The what-if that the table is being shown."""

from itertools import takewhile

from eventsrc.encounter import Encounter
from eventsrc.log import what_ifs
from eventsrc.log.entries import Remark


def on_show(fight: Encounter) -> Remark | None:
    """Return the what-if on show, if any.

    It is hidden while the play that it is compared with is undone, so that an undo still withdraws
    a spoiler.
    """
    if not (shown := what_ifs.latest(fight.remarks())):
        return None
    played = shown.head
    return shown if played in takewhile(lambda it: it >= played, fight.ancestry()) else None
