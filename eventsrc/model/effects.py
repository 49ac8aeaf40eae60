"""What a character carries for a time: stacks of a condition, and named changes to stats."""

from typing import Literal, NamedTuple

from attrs import field, frozen

from eventsrc.model.amounts import Change as Change
from eventsrc.model.amounts import Modifier
from eventsrc.model.form import Form
from eventsrc.model.question import INTERVENTIONS
from eventsrc.model.tags import since
from eventsrc.model.technique import Technique


class Until(NamedTuple):
    """The start or end of a character's turn in a round; with no character, that round's end."""

    round: int
    who: str
    edge: Literal["start", "end"]


class Stack(NamedTuple):
    until: Until | None = None
    source: str = ""


class DelayedHit(NamedTuple):
    """One target's Wound, with the defence and the Cover that they had when it hit."""

    target: str
    wound: int
    defence: str
    cover: int


class DelayedWound(NamedTuple):
    technique: Technique
    hits: tuple[DelayedHit, ...]
    weapon: str = ""
    called: bool = False


EffectKind = Literal[
    "modifier",
    "form",
    "power",
    "shelter",
    "respite",
    "brace",
    "sense",
    "hiding",  # From the Opponent in `about`, who is Oblivious.
    "aura",
    "momentum",
    "trait",
    "called",
    "mark",
    "grant",
    "step",  # A move that is given, of as many Squares as `about` says.
    "maneuver",  # The time until the `ends` rows of a maneuver act.
    "barred",
    "holding-back",
    "overpowered",
    "delayed",
    "final-chance",
    "blockaded",
    "doff",  # A Doff Bonus, for the piece of Apparel in `about`.
    "wall",  # These three are an Intervene that is declared ahead, for the Ally in `about`.
    "deflect",
    "distant-deflect",
]
# The kinds whose `about` names a character.
ABOUT_A_CHARACTER = ("mark", "blockaded", "sense", "hiding", "overpowered", *INTERVENTIONS)
# What uses an effect up: a roll, an attack by its bearer, an attack on them, or either attack.
SpentBy = Literal["", "roll", "attack", "defence", "either"]


@frozen
class Effect:
    name: str
    kind: EffectKind
    rule: str
    until: Until | None = None
    changes: tuple[Change, ...] = ()
    about: str = ""  # Depends on `kind`: a weather family, character, maneuver or form.
    glows: bool = False
    amounts: tuple[Modifier, ...] = ()
    switches: tuple[str, ...] = ()
    form: Form | None = None  # A copy from when it was entered, unaffected by later edits.
    idle: bool = False  # It made no difference when it began, so narration omits it.
    heartbeat: bool = False  # A form that is held for one maneuver.
    under: Form | None = None  # The form that a Heartbeat displaced, which comes back after it.
    wound: DelayedWound | None = field(default=None, metadata=since(3))
    row: int = 0  # The index of the row that made it, among the rows of that name.
    spent_by: SpentBy = ""
