"""A character's numbers as they are now: the sheet, with every row that bears on it as a term."""

from collections.abc import Iterator

from attrs import evolve

from eventsrc.model.battlefield import Battlefield
from eventsrc.model.character import Character
from eventsrc.model.dice import SAVES, SKILLS
from eventsrc.model.effects import EffectKind
from eventsrc.model.rule import Rule
from eventsrc.model.terms import Working
from eventsrc.names import titled
from eventsrc.rules.geometry.height import scale
from eventsrc.rules.tables import lighting, modifiers, surroundings, thresholds
from eventsrc.rules.tables.modifiers import Row, per_base_tier, per_tier
from eventsrc.rules.tables.weathers import WEATHERS

_ON_THE_SHEET = {
    "speed": "Normal Speed",
    "boosted_speed": "Boosted Speed",
    "might": "Might",
    "haste": "Haste",
    "awareness": "Awareness",
    "defense": "Defense Value",
    "soak": "Soak",
    "damage_reduction": "Damage Reduction",
    "capacity": "Capacity",
    "surgency": "Surgency",
    "tenacity": "Tenacity",
}
# The stats that a roll adds, unless the character has a number of their own for it.
_BUILT_ON = {
    "strike": ("haste", "awareness"),
    "parry": ("haste", "awareness"),
    "dodge": ("defense",),
    "initiative": ("haste",),
    "insight": ("awareness",),
    "corporeal": ("tenacity",),
}
_ROLLS = ("strike", "dodge", "parry", "wound", "initiative", "insight", "steadfast")
STATS = (*_ON_THE_SHEET, *_ROLLS, *SAVES, *SKILLS)
# What an effect may change. "combat", "save" and "skill" stand for every roll of their kind.
CHANGEABLE = (*STATS, "tier", "max_life", "max_ki", "combat", "save", "skill", "regain")


def value(state: Battlefield, who: Character, stat: str) -> int:
    return working(state, who, stat).total


def without(state: Battlefield, who: Character, stat: str, kind: EffectKind) -> int:
    """A stat as it would be with no effect of that kind."""
    return value(state, evolve(who, effects=[e for e in who.effects if e.kind != kind]), stat)


def working(state: Battlefield, who: Character, stat: str, against: str = "") -> Working:
    """A stat, or the flat part of a roll, in the worst of the lights that are on the body."""
    rows = list(_rows(state, who))
    lights = (modifiers.LIGHTS[name] for name in lighting.lights(state, who, against))
    return min((_under([*rows, light], who, stat) for light in lights), key=lambda it: it.total)


def _under(rows: list[Row], who: Character, stat: str) -> Working:
    """Add first, halve last; only a roll may be below 0."""
    total = _base(rows, who, stat)
    answers_to = {stat, *_kinds(stat)}
    for effect in who.effects:
        amount = sum(change.amount for change in effect.changes if change.stat in answers_to)
        total = total.plus(amount, effect.name, who.name, effect.rule)
    mods = [(row, mod) for row in rows for mod in row.mods if answers_to & set(mod.stats.split())]
    for row, mod in mods:
        label = row.label if row.times == 1 else f"{row.label} x {row.times}"
        total = total.plus(mod.flat * row.times, label, who.name, row.rule)
        total += per_tier(mod.tier * row.times, who, label, row.rule)
        total += per_base_tier(mod.base_tier * row.times, who, label, row.rule)
    if stat in _ON_THE_SHEET:
        total = total.at_least_zero()
    for row, mod in mods:
        if (lost := min(4, mod.quarters * row.times)) and total.total > 0:
            label = f"{titled(stat)} {'halved' if lost == 2 else 'cut'} by {row.label}"
            total = total.plus(
                total.total * (4 - lost) // 4 - total.total, label, who.name, row.rule
            )
    return total


def ranks(who: Character, skill: str) -> int:
    return dict(who.sheet.ranks).get(skill, 0)


def can_soar(who: Character) -> bool:
    """Access to the Soar Maneuver, which two ranks in the Flight skill also give."""
    return who.has("soar") or ranks(who, "flight") >= 2


def _kinds(stat: str) -> tuple[str, ...]:
    if stat in modifiers.COMBAT_ROLLS.split():
        return ("combat", "strike") if stat == "parry" else ("combat",)
    if stat in SAVES:
        return ("save",)
    return () if stat in (*_ON_THE_SHEET, *_ROLLS, "regain") else ("skill",)


def _base(rows: list[Row], who: Character, stat: str) -> Working:
    if stat in _ON_THE_SHEET:
        return Working.of(getattr(who.sheet, stat), _ON_THE_SHEET[stat], who.name)
    own = dict(who.sheet.bonuses).get(stat)
    total = Working().plus(own or 0, f"{titled(stat)} bonus", who.name)
    if stat == "wound":
        return total.plus(who.sheet.wound, "Wound", who.name)
    if own is None or stat in modifiers.COMBAT_ROLLS.split():
        for part in _BUILT_ON.get(stat, ()):
            total += _under(rows, who, part)
        label = f"{titled(stat)} ranks x 2"
        total = total.plus(2 * ranks(who, stat), label, who.name, Rule.SKILL_CHECK)
    return total


def _rows(state: Battlefield, who: Character) -> Iterator[Row]:
    for name, stacks in who.conditions.items():
        if name == "prone" and not scale(state).by_rank:
            yield modifiers.PRONE_WITH_FLIGHT
        elif row := modifiers.CONDITIONS.get(name):
            yield row._replace(times=len(stacks))
    if power := who.effects_of("power"):
        yield modifiers.POWER._replace(times=len(power))
    for threshold in who.failed:
        if who.stacks("poisoned"):
            label = f"{titled(threshold)}, Poisoned"
            yield modifiers.FAILED_THRESHOLD._replace(label=label, times=2)
        else:
            yield modifiers.FAILED_THRESHOLD._replace(label=titled(threshold))
    if who.diminished:
        yield modifiers.DIMINISHED._replace(times=who.diminished)
    environments = surroundings.environments(state, who)
    yield from (row for name, row in modifiers.ENVIRONMENTS.items() if name in environments)
    if "obscured" in surroundings.qualities(state, who):
        yield modifiers.OBSCURED
    if "bog" in environments and surroundings.breathes(who):
        yield modifiers.BOG_FUMES._replace(times=2 if "injured" in thresholds.under(who) else 1)
    for name in surroundings.weather(state, who):
        yield Row(WEATHERS[name].title, WEATHERS[name].rule, WEATHERS[name].mods)
