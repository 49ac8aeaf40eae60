"""What a character carries for a time: stacks of a condition, and named changes to stats."""

from typing import Literal, NamedTuple

from attrs import frozen

from eventsrc.model.limits import Signed, Word


class Until(NamedTuple):
    """The start or end of a character's turn in a round; with no character, that round's end."""

    round: int
    who: str
    edge: Literal["start", "end"]


class Stack(NamedTuple):
    until: Until | None = None
    source: str = ""


class Change(NamedTuple):
    """A number by name: a change to a stat, a bonus to a skill, or ranks in one."""

    stat: Word
    amount: Signed


EffectKind = Literal[
    "modifier", "form", "power", "shelter", "respite", "brace", "sense", "aura", "momentum"
]


@frozen
class Effect:
    name: str
    kind: EffectKind
    rule: str
    until: Until | None = None
    changes: tuple[Change, ...] = ()
    about: str = ""  # The family of weather that is ignored, or the character who is sensed.
    glows: bool = False
