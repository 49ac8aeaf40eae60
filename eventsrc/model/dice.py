"""Dice as they are recorded."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, Literal, NamedTuple

from eventsrc.model.limits import Between

ARC = "arc"  # The roller of any roll that belongs to no character.

# An "assumed" die is the middle face used in a dry run, and is never stored. A "standing" die is
# kept from the previous roll when only the base die is rerolled.
Origin = Literal["engine", "table", "assumed", "standing"]

# The roles of an amount's dice. Labels are not used, because the role affects the face.
BONUS, PENALTY = "amount", "penalty"

SAVES = ("impulsive", "corporeal", "cognitive", "morale")
# Each skill, with the Attribute whose Score it adds half of.
SKILL_ATTRIBUTES = {
    "athletics": "",
    **dict.fromkeys(("acrobatics", "flight", "stealth", "thievery"), "agility"),
    **dict.fromkeys(("craft", "investigation", "knowledge", "medicine"), "scholarship"),
    **dict.fromkeys(("clairvoyance", "concealment", "intuition"), "insight"),
    **dict.fromkeys(("perception", "survival"), "insight"),
    "use-magic": "magic",
    **dict.fromkeys(("bluff", "intimidation", "performance", "persuasion"), "personality"),
}
SKILLS = tuple(sorted(SKILL_ATTRIBUTES))
PURPOSES = (
    "initiative",
    "strike",
    "dodge",
    "parry",
    "wound",
    "might",
    "steadfast",
    "save",
    "skill",
    "insight",
    "fog",
    "recovery",
    "surge",
    "drowning",
    "magma",
    "lightning",
    "lightning-damage",
    "roll-off",
    "target",
    "bog",
    "terrain",
    "weather",
    "placement",
    "stress",
    "legend",
    "duel",
    "karma",
    "amount",
)


# How the source begins for a reroll, a trait, and a total that is raised after its die fell.
AGAIN, TRAIT, RAISED = "again:", "trait:", "late:"
PUNCHING_DOWN = "punching-down"  # The role of the dice whose faces are given last.


class DiceKey(NamedTuple):
    """What a roll is for. With the seed, it decides the faces."""

    round: int
    roller: str
    purpose: str
    number: int
    salt: str = ""
    source: str = ""  # The trait, reroll or free roll that has dice of its own, if any.
    roller_id: str = ""  # Given once the roller has been renamed, so that their dice stay the same.

    @property
    def by_id(self) -> "DiceKey":
        """The key as it would be if the roller had never been renamed."""
        return self._replace(roller=self.roller_id, roller_id="") if self.roller_id else self

    def with_id(self, roller_id: str) -> "DiceKey":
        return self._replace(roller_id="" if roller_id == self.roller else roller_id)

    @property
    def series(self) -> tuple[int, str, str, str]:
        """The rolls that `number` counts. No roll outside them can move this one's dice."""
        return self.round, self.roller_id or self.roller, self.purpose, self.source


class BegunRoll(NamedTuple):
    """What is known of a roll that still waits for its faces. It is never stored."""

    source: str = ""
    # The roll's modifier, given its Natural Result and the bonuses that came with the answer.
    modifier_at: Callable[[int, Sequence[Any]], int] = lambda natural, bonuses: 0


class Die(NamedTuple):
    sides: Annotated[int, Between(0, 1_000_000)]  # 0 for table dice given only as a sum.
    face: int
    origin: Origin
    role: str  # "base", "tier", "critical", or what else brought it.

    @property
    def worth(self) -> int:
        return -self.face if self.role == PENALTY else self.face
