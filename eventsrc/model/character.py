"""A character: the sheet that the ARC writes down, and what the fight does to it."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Literal

from attrs import Factory, define, evolve, frozen

from eventsrc.model.amounts import Modifier, as_modifiers
from eventsrc.model.effects import Change, Effect, EffectKind, Stack
from eventsrc.model.feature import Feature
from eventsrc.model.form import Form
from eventsrc.model.gear import Gear, GearKind, equipped_traits
from eventsrc.model.limits import Amount, Between, Count, Distance, Level, Side, Tier, Word
from eventsrc.model.memo import LazyDict, by_identities
from eventsrc.model.squares import Block, Square
from eventsrc.model.technique import Technique
from eventsrc.model.terms import Working
from eventsrc.model.trait import Trait

Ability = Literal[
    "soar", "flight", "dragon-flight", "frequent-flyer", "unnatural", "tail-attack", "insult"
]
Status = Literal["active", "defeated", "fled"]
StandingAnswer = Literal[
    "dodge",
    "parry",
    "direct-hit",
    "guard",
    "exploit",
    "clash",
    "none",
    "power-flare",
    "cross-counter",
]
Threshold = Literal["bruised", "injured", "critical"]
SizeCategory = Literal[
    "", "nano", "tiny", "small", "medium", "large", "enormous", "gigantic", "colossal"
]
# These stats depend only on the character, so they can be drawn without consulting the rules.
STANDING = ("max_life", "max_ki", "reach")
HIGHEST_POWER_LEVEL = 200  # A Fusion passes the 30 at which the rulebook's table stops.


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
    power_level: Annotated[int, Between(0, HIGHEST_POWER_LEVEL)] = 0  # 0: not known.
    race: Word = ""
    racial_life: Count | None = None
    scores: tuple[Change, ...] = ()
    size_category: SizeCategory = ""
    resources: tuple[Change, ...] = ()  # The amounts at the start of a fight.
    traits: tuple[Trait, ...] = ()
    derived: tuple[Word, ...] = ()  # The totals that were not given, and follow the Scores.
    former_names: tuple[Word, ...] = ()  # The first is the one that they entered with.
    bench: bool = False
    adversary: Literal["", "standard", "elite", "villain"] = ""
    faces: Annotated[int, Between(1, 20)] = 1  # The player characters an Adversary is built for.
    gear: tuple[Gear, ...] = ()  # Worn Apparel is listed bottom first.

    @property
    def id(self) -> str:
        """The name that they entered with. It outlasts a rename, and nobody else may take it."""
        return self.former_names[0] if self.former_names else self.name

    @property
    def names(self) -> tuple[str, ...]:
        return (*self.former_names, self.name)

    @property
    def unseen(self) -> bool:
        """Whether the players are not to know of them. Only a campaign has a bench."""
        return self.hidden or self.bench

    def renamed(self, name: str) -> "Sheet":
        return evolve(self, name=name, former_names=tuple(dict.fromkeys(self.names)))

    @property
    def every_trait(self) -> tuple[Trait, ...]:
        """The sheet's traits, then those of all its gear and forms, in use or not."""
        of_gear = (trait for piece in self.gear for trait in piece.traits)
        return (*self.traits, *of_gear, *(it for form in self.forms for it in form.every_trait))

    def equipped(self, kind: GearKind) -> list[Gear]:
        return [it for it in self.gear if it.equipped and it.kind == kind]

    def soundness(self, piece: Gear) -> tuple[int, int]:
        """A Weapon's Life, or Apparel's Break Value: what is left, and its maximum."""
        if piece.kind != "weapon":
            return piece.break_value, piece.max_break_value
        level = self.power_level or max(1, 5 * (self.base_tier - 1))  # The tier's lowest.
        shield = {"small": 1, "standard": 2, "big": 3}[piece.size] * (piece.category == "shield")
        most = piece.max_life or 32 + (8 + shield) * level
        return most if piece.life is None else min(piece.life, most), most


@frozen
class Recruit:
    """A character about to be added."""

    sheet: Sheet
    at: Square | None
    verticality: Level
    life: Amount
    ki: Amount
    conditions: tuple[Change, ...] = ()
    defaults: tuple[Word, ...] = ()  # The main fields that were left to their defaults.
    transformed: tuple[Change, ...] = ()  # The forms that they begin in, each with its Grade.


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
    breath: dict[str, int] = Factory(dict)  # Keyed by the airless environment.
    environment: str = ""  # Set by the ARC; otherwise the Square decides.
    resources: dict[str, int] = Factory(dict)
    grappling: str = ""
    grappled_by: str = ""
    carrying: Feature | None = None  # It is off the Battlefield until it lands.
    has_new_master: bool = False  # Since this round began.

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def active(self) -> bool:
        return self.status == "active"

    @property
    def partner(self) -> str:
        """The other character in their Grapple, whichever of the two is holding."""
        return self.grappling or self.grappled_by

    @property
    def height(self) -> int:
        return 1

    @property
    def footprint(self) -> Block | None:
        return self.at and footprint(self.at, self.size)

    @property
    def squares(self) -> tuple[Square, ...]:
        if self.at is None:
            return ()
        return (self.at,) if self.size == 1 else tuple(footprint(self.at, self.size).squares())

    @property
    def places(self) -> tuple[Square | None, ...]:
        """The Squares whose surroundings affect them. Without a grid, this is just None."""
        return self.squares if self.at and self.size > 1 else (self.at,)

    @property
    def tier(self) -> int:
        if not self.effects:
            return self.sheet.tier
        for effect in self.effects:
            if "least-tier" in effect.switches:
                return 1
        return max(1, self._changed("tier"))

    @property
    def base_tier(self) -> int:
        return self.sheet.base_tier

    @property
    def size(self) -> int:
        return self._changed("size") if self.effects else self.sheet.size

    @property
    def reach(self) -> int:
        return self._standing("reach", self.sheet.reach, 1)

    @property
    def max_life(self) -> int:
        return self._standing("max_life", self.sheet.max_life, 1)

    @property
    def max_ki(self) -> int:
        return self._standing("max_ki", self.sheet.max_ki, 0)

    @property
    def forms(self) -> list[Form]:
        """The Transformations that are active, in the order entered."""
        return [it.form or Form(it.name) for it in self.effects if it.kind == "form"]

    def standing(self, stat: str) -> Working:
        """One of the STANDING stats, with the effects and traits that change it."""
        return _standing_stats(self.sheet, *self.effects)[stat]

    def _standing(self, stat: str, plain: int, least: int) -> int:
        changeable = self.effects or self.sheet.traits or self.sheet.gear
        return max(least, self.standing(stat).total) if changeable else plain

    def _work_out(self, stat: str) -> Working:
        total = Working.of(getattr(self.sheet, stat), "on the sheet", self.name)
        units = {"": 1, "T": self.tier, "bT": self.base_tier, "power_level": self.sheet.power_level}
        for label, (_, amount) in sorted(self._changes(stat), key=lambda it: it[1][1].multiplies):
            if amount.multiplies:
                more = amount.applied_to(total.total) - total.total
                total = total.plus(more, f"{label}, {amount}", self.name)
            else:
                total = total.plus(amount.of(units.get(amount.unit, 0)), label, self.name)
        return total

    def _changes(self, stat: str) -> list[tuple[str, Modifier]]:
        found, traits = [], self.sheet.traits + equipped_traits(self.sheet.gear)
        for effect in self.effects:
            own = (*as_modifiers(effect.changes), *effect.amounts)
            found += [(effect.name, it) for it in own if it.stat == stat]
            traits += effect.form.traits if effect.form else ()
        return found + [
            (trait.name, it)
            for trait in traits
            if not trait.when
            for it in trait.modify
            if it.stat == stat
        ]

    def _changed(self, stat: str) -> int:
        total: int = getattr(self.sheet, stat)
        for effect in self.effects:
            for change in effect.changes:
                if change.stat == stat:
                    total += change.amount
        return total

    def has(self, ability: Ability) -> bool:
        return ability in self.sheet.abilities

    def stacks(self, condition: str) -> int:
        return len(self.conditions.get(condition, ()))

    def effects_of(self, kind: EffectKind) -> list[Effect]:
        return [effect for effect in self.effects if effect.kind == kind]

    @property
    def hidden_from(self) -> list[str]:
        """Those who are Oblivious to them. It has nothing to do with the sheet's `hidden`."""
        return [effect.about for effect in self.effects if effect.kind == "hiding"]

    def hides_from(self, other: "Character") -> bool:
        return bool(self.effects) and other.name in self.hidden_from

    def is_ally(self, other: "Character") -> bool:
        """Whether `other` is this character, a team-mate, or shares a Master with them."""
        mine, theirs = self.sheet, other.sheet
        same_master = (mine.minion_of or mine.name) == (theirs.minion_of or theirs.name)
        same_team = bool(mine.team) and mine.team.casefold() == theirs.team.casefold()
        return same_master or same_team


@lru_cache(maxsize=1024)
def footprint(at: Square, size: int) -> Block:
    return Block(at.x, at.y, at.x + size - 1, at.y + size - 1)


@by_identities
def _standing_stats(sheet: Sheet, *effects: Effect) -> Mapping[str, Working]:
    return LazyDict(Character(sheet, None, 0, 0, 0, effects=list(effects))._work_out)
