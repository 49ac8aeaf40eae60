"""Dice as they are recorded."""

from typing import Annotated, Literal, NamedTuple

from eventsrc.model.limits import Between

ARC = "arc"  # The roller of whatever is about no character.

# "assumed" is the middle face of a dry run, which is never stored. A "standing" die is one of
# the roll before, which stays as it fell while the base die is rolled again.
Origin = Literal["engine", "table", "assumed", "standing"]

# The roles of an amount's dice. A label is no role, since it would decide the face.
BONUS, PENALTY = "amount", "penalty"

SAVES = ("impulsive", "corporeal", "cognitive", "morale")
SKILLS = (
    "acrobatics",
    "athletics",
    "clairvoyance",
    "concealment",
    "flight",
    "perception",
    "stealth",
    "survival",
)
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


class DiceKey(NamedTuple):
    """What a roll is for. With the seed, it decides the faces."""

    round: int
    roller: str
    purpose: str
    number: int
    salt: str = ""


class Die(NamedTuple):
    sides: Annotated[int, Between(0, 1_000_000)]  # 0: several table dice, told only as a sum.
    face: int
    origin: Origin
    role: str  # "base", "tier", "critical", or what else brought it.

    @property
    def worth(self) -> int:
        return -self.face if self.role == PENALTY else self.face
