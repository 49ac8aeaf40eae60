"""A character: the sheet that the ARC writes down, and what the fight does to it."""

from typing import Annotated, Literal

from attrs import Factory, define, frozen

from eventsrc.model.effects import Change, Effect, EffectKind, Stack
from eventsrc.model.limits import Amount, Between, Count, Distance, Level, Side, Tier, Word
from eventsrc.model.squares import Block, Square
from eventsrc.model.technique import Form, Technique

Ability = Literal["soar", "flight", "dragon-flight", "frequent-flyer", "unnatural"]
Status = Literal["active", "defeated", "fled"]
StandingAnswer = Literal["dodge", "parry", "direct-hit", "guard", "exploit", "clash", "none"]
Threshold = Literal["bruised", "injured", "critical"]


@frozen
class Sheet:
    name: Word
    team: Word = ""
    tier: Tier = 1
    base_tier: Tier = 1
    max_life: Annotated[int, Between(1, 1_000_000)] = 60
    max_ki: Amount = 50
    capacity: Amount = 20
    speed: Distance = 4
    boosted_speed: Distance = 6
    might: Distance = 0
    haste: Amount = 0
    awareness: Amount = 0
    defense: Amount = 0
    soak: Amount = 0
    wound: Amount = 0
    tenacity: Amount = 0
    damage_reduction: Amount = 0
    surgency: Amount = 0
    size: Side = 1
    reach: Side = 1
    force_score: Count = 0  # 0: not known, so prerequisites that need it are not checked.
    magic_score: Count = 0
    abilities: tuple[Ability, ...] = ()
    immune: tuple[Word, ...] = ()
    bonuses: tuple[Change, ...] = ()
    ranks: tuple[Change, ...] = ()
    hidden: bool = False
    secret: bool = False
    reactions: Literal["", "ask", "decline"] = ""
    dice: Literal["engine", "table"] = "engine"
    always: tuple[StandingAnswer, ...] = ()
    minion_of: Word = ""
    techniques: tuple[Technique, ...] = ()
    forms: tuple[Form, ...] = ()


@frozen
class Recruit:
    """A character about to be added."""

    sheet: Sheet
    at: Square | None
    verticality: Level
    life: Amount
    ki: Amount
    conditions: tuple[Change, ...] = ()
    defaults: tuple[Word, ...] = ()  # The main fields that nobody gave.


@define
class Character:
    """Changed in place, and only by the battlefield projection."""

    sheet: Sheet
    at: Square | None  # The north-west Square of the body; None in play without a grid.
    verticality: Level
    life: int
    ki: int
    status: Status = "active"
    actions: int = 0
    counters: int = 0
    capacity_used: int = 0
    initiative: int | None = None
    conditions: dict[str, tuple[Stack, ...]] = Factory(dict)
    effects: list[Effect] = Factory(list)
    failed: tuple[Threshold, ...] = ()
    this_round: dict[str, int] = Factory(dict)
    this_encounter: dict[str, int] = Factory(dict)
    diminished: int = 0
    charges: int = 0
    charging: str = ""
    fleeing: bool = False
    breath: dict[str, int] = Factory(dict)  # By the place that has no air.
    environment: str = ""  # Set by the ARC; otherwise the Square decides.

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def active(self) -> bool:
        return self.status == "active"

    @property
    def height(self) -> int:
        return 1

    @property
    def footprint(self) -> Block | None:
        if self.at is None:
            return None
        x, y = self.at
        return Block(x, y, x + self.sheet.size - 1, y + self.sheet.size - 1)

    @property
    def squares(self) -> tuple[Square, ...]:
        return tuple(footprint.squares()) if (footprint := self.footprint) else ()

    @property
    def places(self) -> tuple[Square | None, ...]:
        """The Squares whose surroundings the body feels. Without a grid, None is everywhere."""
        return self.squares if self.at and self.sheet.size > 1 else (self.at,)

    @property
    def tier(self) -> int:
        return max(1, self.changed("tier"))

    @property
    def base_tier(self) -> int:
        return self.sheet.base_tier

    @property
    def max_life(self) -> int:
        return max(1, self.changed("max_life"))

    @property
    def max_ki(self) -> int:
        return max(0, self.changed("max_ki"))

    def changed(self, stat: str) -> int:
        """A number of the sheet with the character's own effects, such as a Transformation."""
        changes = (c.amount for effect in self.effects for c in effect.changes if c.stat == stat)
        return int(getattr(self.sheet, stat)) + sum(changes)

    def has(self, ability: Ability) -> bool:
        return ability in self.sheet.abilities

    def stacks(self, condition: str) -> int:
        return len(self.conditions.get(condition, ()))

    def effects_of(self, kind: EffectKind) -> list[Effect]:
        return [effect for effect in self.effects if effect.kind == kind]

    def is_ally(self, other: "Character") -> bool:
        """Oneself, a team-mate, one's Master or a fellow Minion."""
        mine, theirs = self.sheet, other.sheet
        same_master = (mine.minion_of or mine.name) == (theirs.minion_of or theirs.name)
        same_team = bool(mine.team) and mine.team.casefold() == theirs.team.casefold()
        return same_master or same_team
