"""Core Rules: Dice. Making each kind of roll, and judging it."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Literal, TypeVar

from attrs import evolve

from eventsrc import dice
from eventsrc.errors import Refused
from eventsrc.events import Checked, Clashed, Rolled
from eventsrc.model import limits
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.character import Character
from eventsrc.model.dice import ARC, RAISED, SAVES
from eventsrc.model.rule import Rule
from eventsrc.model.terms import NOTHING, Term, Working
from eventsrc.names import titled
from eventsrc.rules.character import effects, karma, one_use, pools
from eventsrc.rules.character.pools import Dice as Dice
from eventsrc.rules.core.dice_pool import DicePool
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.tables import holdings, lighting, sizes, stats
from eventsrc.rules.tables.moment import Moment
from eventsrc.rules.tables.numbers import Numbers

T = TypeVar("T")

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
    *,
    once: bool = False,
) -> Rolled:
    """Roll Strike, Dodge, Parry or Wound. With `once`, nothing makes it a roll of two."""

    def pool_of(numbers: Numbers) -> DicePool:
        return pools.combat(numbers, purpose, extra, other)

    return _roll(scene, who, purpose, rule, against, pool_of, once=once)


def might(scene: Scene, who: Character, extra: Working = NOTHING) -> Rolled:
    return _roll(scene, who, "might", Rule.CLASH, "", lambda it: pools.might(it, extra))


def save(scene: Scene, who: Character, kind: str) -> Rolled:
    return _roll(scene, who, kind, Rule.SAVING_THROW, "", lambda it: pools.save(it, kind))


def skill(scene: Scene, who: Character, name: str) -> Rolled:
    """A Skill Check, or the Insight check that is rolled like one."""
    impeded = name == "perception" and lighting.light(scene.state, who) in lighting.POOR_SIGHT
    rule = Rule.SKILL_IMPEDIMENT if impeded else Rule.SKILL_CHECK
    return _roll(scene, who, name, rule, "", lambda it: pools.skill(it, name, 2 if impeded else 1))


def bare(
    scene: Scene, who: Character, name: str, rule: str, *, base: int = 1, needed: int | None = None
) -> Rolled:
    """Make a roll that can be neither critical nor botched."""
    return _roll(scene, who, name, rule, "", lambda it: pools.bare(it, name, NOTHING, base), needed)


def stress(scene: Scene, who: Character, needed: int | None = None) -> Rolled:
    one = Working.of(1, "for everyone", rule=Rule.STRESS)
    return _roll(
        scene, who, "stress", Rule.STRESS, "", lambda it: pools.bare(it, "stress", one), needed
    )


def duel(scene: Scene, who: Character, extra: Working) -> Rolled:
    return _roll(scene, who, "duel", Rule.DUEL, "", lambda it: pools.duel(it, extra))


def initiative(scene: Scene, who: Character) -> Rolled:
    return _roll(scene, who, "initiative", Rule.INITIATIVE, "", pools.initiative)


def of_kind(scene: Scene, who: Character, kind: str, other: Character) -> Rolled:
    if kind == "might":
        return might(scene, who)
    if kind in ("strike", "dodge"):
        return combat(scene, who, kind, Rule.CLASH, other.name)
    return save(scene, who, kind) if kind in SAVES else skill(scene, who, kind)


def contest(
    scene: Scene,
    who: Character,
    other: Character,
    kind: str,
    title: str,
    rule: str,
    against: Sequence[str] = (),
) -> bool:
    """Roll a Clash. The other makes the same kind of roll, or else their best of `against`."""
    theirs = max(against, key=lambda it: stats.value(scene.state, other, it), default=kind)
    result = clashed(
        scene,
        f"{title} Clash",
        of_kind(scene, who, kind, other),
        of_kind(scene, other, theirs, who),
    )
    scene.emit(result, rule)
    return result.won


def grip(
    scene: Scene,
    who: Character,
    other: Character,
    title: str,
    rule: str,
    extra: Working = NOTHING,
    theirs: Working = NOTHING,
) -> Clashed:
    """Roll Strike against the better of Strike and Dodge, as in a Thrust or Grapple Check."""
    strike = combat(scene, who, "strike", rule, other.name, extra)
    better = max(("dodge", "strike"), key=lambda roll: stats.value(scene.state, other, roll))
    return clashed(scene, title, strike, combat(scene, other, better, rule, who.name, theirs))


def grapple_check(
    scene: Scene, who: Character, other: Character, rule: str, extra: Working = NOTHING
) -> Clashed:
    """Roll a Grapple Check, in which the larger of the two has Gigantic Grip."""
    extra += sizes.gigantic_grip(who, other)
    return grip(scene, who, other, "Grapple Check", rule, extra, sizes.gigantic_grip(other, who))


def _roll(
    scene: Scene,
    who: Character,
    roll: str,
    rule: str,
    against: str,
    pool_of: Callable[[Numbers], DicePool],
    needed: int | None = None,
    *,
    once: bool = False,
) -> Rolled:
    """Make a roll, triggering traits both before it and after its result is known."""
    moment = scene.moment if scene.moment.actor else Moment(who.name, against)
    listening = [it.trait for it in holdings.held(scene.rules, who, "rolled", moment)]
    if listening:
        moment = moment.knowing(rolling=roll)._replace(for_the_roll={})
        scene.trigger("rolled", who, moment)
    numbers = Numbers(scene.state, who, moment, roll, against)
    pool, keep = pool_of(numbers), "" if once else keeps(numbers)
    if numbers.house_rules:
        pool = evolve(pool, house=numbers.house_rules)
    own, spent = pool, list(one_use.waiting_for(who, roll))
    called = (roll, pool.purpose)
    if (boost := karma.boost(scene, who, called)).terms:
        pool = evolve(pool, modifiers=pool.modifiers + boost)
    pool = scene.with_bonuses(pool)  # Added here so that a reroll has them too.
    scene.before_roll(pool, keep, listening)
    rolled = scene.roll(pool, rule)
    if keep:
        title = f"{pool.title} again (the {keep} counts)"
        with scene.rolling_again("twice", rolled, [Rule.ROLLING_TWICE]):
            both = rolled, scene.roll(evolve(pool, title=title), Rule.ROLLING_TWICE)
        rolled = (max if keep == "higher" else min)(both, key=lambda it: it.total)
    if karma.spent_on(scene, who, "karmic-chance", called):
        with scene.rolling_again("chance", rolled, [titled("karmic-chance")]):
            rolled = scene.roll(pools.again(pool, rolled), Rule.KARMA)
    if listening:
        # Rerolls act first and changes next, so that other rows see the final result.
        rows = holdings.held(scene.rules, who, "rolled", moment)
        again = [it for it in rows if it.trait.reroll]
        changing = [it for it in rows if it.trait.modify and it not in again]
        first = len(scene.events)
        if scene.trigger("rolled", who, _fallen(moment, rolled, needed), late=True, rows=again):
            with scene.rolling_again("trait", rolled, (it.trait.name for it in again)):
                rolled = scene.roll(pools.again(pool, rolled), rule)
        scene.trigger("rolled", who, _fallen(moment, rolled, needed), late=True, rows=changing)
        if len(scene.events) > first or moment.for_the_roll:
            rolled = _raised(
                scene, rolled, own, pool_of(Numbers(scene.state, who, moment, roll, against))
            )
        rest = [it for it in rows if it not in (*again, *changing)]
        scene.trigger("rolled", who, _fallen(moment, rolled, needed), late=True, rows=rest)
    effects.end(scene, who, spent, Rule.TRAITS)
    return rolled


def _fallen(moment: Moment, rolled: Rolled, needed: int | None) -> Moment:
    judgement = [] if needed is None else ["pass" if rolled.total >= needed else "fail"]
    return moment.knowing(natural=rolled.natural, outcome=[rolled.luck, *judgement])


def _raised(scene: Scene, rolled: Rolled, was: DicePool, now: DicePool) -> Rolled:
    """Add what traits gave a roll after its die fell.

    The roll is already recorded, so the new total is a roll of its own, with any added dice.
    """
    before, after = (Counter(it.modifiers_at(rolled.natural).terms) for it in (was, now))
    more = Working(tuple((after - before).elements())) - Working(tuple((before - after).elements()))
    thrown = tuple((Counter(now.other) - Counter(was.other)).elements())
    if not (more.total or thrown):
        return rolled
    sources = tuple((Counter(now.sources) - Counter(was.sources)).elements())
    total = Working.of(rolled.total, "as rolled", was.who) + more
    pool = DicePool(
        was.who, "amount", f"{was.title} in all", total, 0, other=thrown, sources=sources
    )
    with scene.with_own_dice(RAISED + was.purpose):
        return evolve(rolled, total=scene.roll(pool, Rule.TRAITS).total)


def keeps(numbers: Numbers) -> Literal["higher", "lower", ""]:
    """Which total counts, if the roll is made twice. The best and the worst of two cancel out."""
    best, worst = numbers.switched("best-of-two"), numbers.switched("worst-of-two")
    return "" if bool(best) == bool(worst) else "higher" if best else "lower"


def amount(
    scene: Scene, who: str, purpose: str, title: str, thrown: Dice, rule: str, house: str = ""
) -> Working:
    """Roll dice with no base die, and return their total as a term."""
    rolled = scene.roll(DicePool(who, purpose, title, base=0, other=thrown), rule)
    label = f"{dice.written(sides for _, sides in thrown)} for {title}"
    return Working.of(rolled.total, label, "" if who == ARC else who, rule, house=house)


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
    """Compare a roll with its TN. Meeting the TN passes."""
    passed = rolled.total >= target.amount
    return Checked(rolled.key.roller, rolled.title, rolled.total, target, passed)


def clashed(scene: Scene, title: str, attempt: Rolled, resistance: Rolled) -> Clashed:
    """Decide a Clash. Whoever begins it must score higher to win."""
    won = attempt.total > resistance.total
    who, against = attempt.key.roller, resistance.key.roller
    if {attempt.key.purpose, resistance.key.purpose} <= {"save", "skill", "insight", "might"}:
        loser = scene.state.characters[against if won else who]
        if karma.spent_on(scene, loser, "karmic-save"):
            won = not won
    return Clashed(who, against, title, attempt.total, resistance.total, won)
