"""Core Rules: Dice. The kinds of roll, each with its dice and its modifiers."""

from collections.abc import Sequence
from typing import TypeVar

from eventsrc import dice
from eventsrc.errors import Refused
from eventsrc.events import Checked, Clashed, Rolled
from eventsrc.model import limits
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.character import Character
from eventsrc.model.dice import ARC
from eventsrc.model.rule import Rule
from eventsrc.model.terms import Term, Working
from eventsrc.names import titled
from eventsrc.rules.core.dice_pool import DicePool
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.tables import lighting, stats, surroundings
from eventsrc.rules.tables.modifiers import per_base_tier
from eventsrc.rules.tables.weathers import WEATHERS

T = TypeVar("T")
Dice = tuple[tuple[str, int], ...]

NOTHING = Working()
DIFFICULTIES = {
    "novice": 6,
    "apprentice": 10,
    "qualified": 14,
    "expert": 18,
    "master": 22,
    "grandmaster": 26,
}


def several(count: int, sides: int, role: str) -> Dice:
    if count > limits.DICE:
        raise Refused(f"That is {count:,} dice, and a roll takes {limits.DICE} at most.")
    return ((role, sides),) * count


def combat(
    scene: Scene,
    who: Character,
    purpose: str,
    rule: str,
    against: str = "",
    extra: Working = NOTHING,
    other: Dice = (),
) -> Rolled:
    """Strike, Dodge, Parry or Wound."""
    return scene.roll(combat_pool(scene.state, who, purpose, against, extra, other), rule)


def combat_pool(
    state: Battlefield,
    who: Character,
    purpose: str,
    against: str = "",
    extra: Working = NOTHING,
    other: Dice = (),
) -> DicePool:
    flat = stats.working(state, who, purpose, against) + extra
    tier = dice.ladder(who.tier - 1)
    blind = purpose != "wound" and lighting.light(state, who, against) == "no-sight"
    title = titled(purpose)
    if blind or who.stacks("impediment"):
        if tier:
            tier, title = (), f"{title} with Impediment"
        else:
            flat += per_base_tier(-2, who, "Impediment", Rule.SIGHT if blind else Rule.CONDITIONS)
    botch_range = max(
        (WEATHERS[w].botch_range for w in surroundings.weather(state, who)), default=1
    )
    return DicePool(
        who.name, purpose, title, flat, 1, tier, _critical(who), other, botch(who), botch_range
    )


def might(scene: Scene, who: Character, extra: Working = NOTHING) -> Rolled:
    return scene.roll(might_pool(scene.state, who, extra), Rule.CLASH)


def might_pool(state: Battlefield, who: Character, extra: Working = NOTHING) -> DicePool:
    flat = stats.working(state, who, "might") + extra
    return DicePool(who.name, "might", "Might", flat, critical=_critical(who), botch=botch(who))


def save(scene: Scene, who: Character, kind: str) -> Rolled:
    flat = stats.working(scene.state, who, kind)
    title = f"{titled(kind)} Save"
    pool = DicePool(who.name, "save", title, flat, critical=_critical(who), botch=botch(who))
    return scene.roll(pool, Rule.SAVING_THROW)


def skill(scene: Scene, who: Character, name: str) -> Rolled:
    """A Skill Check, or the Insight check that is rolled like one."""
    state = scene.state
    impeded = name == "perception" and lighting.light(state, who) in lighting.POOR_SIGHT
    pool = DicePool(
        who.name,
        "insight" if name == "insight" else "skill",
        titled(name),
        stats.working(state, who, name),
        base=2 if impeded else 1,
        critical=(4,),
        botch=Working.of(-2, "botch", rule=Rule.CRITICALS),
    )
    return scene.roll(pool, Rule.SKILL_IMPEDIMENT if impeded else Rule.SKILL_CHECK)


def amount(scene: Scene, who: str, purpose: str, title: str, thrown: Dice, rule: str) -> Working:
    """Dice with no base die, as a term for whatever they measure."""
    rolled = scene.roll(DicePool(who, purpose, title, base=0, other=thrown), rule)
    label = f"{dice.written(sides for _, sides in thrown)} for {title}"
    return Working.of(rolled.total, label, "" if who == ARC else who, rule)


def d10(scene: Scene, who: str, purpose: str, title: str, rule: str) -> int:
    return scene.roll(DicePool(who, purpose, title), rule).total


def pick(
    scene: Scene, among: Sequence[T], count: int, purpose: str, title: str, rule: str
) -> list[T]:
    """Choose at random. Where there is no choice, nothing is rolled."""
    left = list(among)
    if count >= len(left):
        return left
    thrown = tuple(("pick", len(left) - taken) for taken in range(count))
    rolled = scene.roll(DicePool(ARC, purpose, title, base=0, other=thrown), rule)
    return [left.pop(die.face - 1) for die in rolled.dice]


def target_number(state: Battlefield, *, hard: bool) -> Term:
    if hard:
        return Term(state.settings.tn_hard, "TN Hard", rule=Rule.TARGET_NUMBERS)
    return Term(state.settings.tn_medium, "TN Medium", rule=Rule.TARGET_NUMBERS)


def judged(rolled: Rolled, target: Term) -> Checked:
    """Meeting the TN passes."""
    passed = rolled.total >= target.amount
    return Checked(rolled.key.roller, rolled.title, rolled.total, target, passed)


def clashed(title: str, attempt: Rolled, resistance: Rolled) -> Clashed:
    """Whoever begins a Clash must score higher."""
    won = attempt.total > resistance.total
    who, against = attempt.key.roller, resistance.key.roller
    return Clashed(who, against, title, attempt.total, resistance.total, won)


def botch(who: Character) -> Working:
    return per_base_tier(-2, who, "botch", Rule.CRITICALS)


def _critical(who: Character) -> tuple[int, ...]:
    return dice.ladder(who.tier + 1)
