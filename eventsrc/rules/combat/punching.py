"""Core Rules: Size. Punching Down adds dice to a Wound Roll that several targets may share."""

from collections.abc import Sequence

from eventsrc.events import Rolled
from eventsrc.model.character import Character
from eventsrc.model.dice import PUNCHING_DOWN
from eventsrc.model.terms import NOTHING, Working
from eventsrc.rules.character import rolls
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.tables import sizes

_TITLE = "Punching Down"


class Down:
    """The extra dice of one attacker against these targets."""

    def __init__(self, who: Character, targets: Sequence[Character]) -> None:
        self._who = who
        self._small = {it.name: sizes.punches_down(who, it) for it in targets}
        small = self._small.values()
        self._extra = rolls.several(who.tier if any(small) else 0, 6, PUNCHING_DOWN)
        # The table may give a roll as one total, from which no die could be taken out again.
        self._apart = who.sheet.dice == "table" and any(small) and not all(small)

    @property
    def dice(self) -> rolls.Dice:
        """Those that join the Wound Roll."""
        return () if self._apart else self._extra

    def corrections(self, scene: Scene, wound: Rolled) -> dict[str, Working]:
        """Adjust the shared roll for each target, so that only small ones suffer the extra dice."""
        name = self._who.name
        if self._apart:
            more = rolls.amount(scene, name, "amount", _TITLE, self._extra, sizes.SIZE)
            return {it: more if small else NOTHING for it, small in self._small.items()}
        faces = sum(die.face for die in wound.dice if die.role == PUNCHING_DOWN)
        less = NOTHING.plus(-faces, f"too large for {_TITLE}", name, sizes.SIZE)
        return {it: NOTHING if small else less for it, small in self._small.items()}
