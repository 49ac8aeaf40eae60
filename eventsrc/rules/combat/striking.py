"""Core Rules: the Clash of an attack. One Strike serves all, against each Dodge or Parry."""

from eventsrc.commands import Attack
from eventsrc.events import Hit, Missed, Rolled
from eventsrc.model.house_numbers import LONG_RANGE, LONG_RANGE_PENALTY
from eventsrc.model.rule import Rule
from eventsrc.model.terms import Working
from eventsrc.model.trait import Trait
from eventsrc.rules.character import exploit, getaway, hiding, rolls
from eventsrc.rules.combat.declaration import Declared
from eventsrc.rules.combat.defence import CROSS_COUNTER, Defender
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.tables import holdings, lighting, sizes, stats, weapons
from eventsrc.rules.tables.modifiers import HIDDEN, halves, per_base_tier, per_tier
from eventsrc.rules.tables.moment import Held
from eventsrc.rules.tables.numbers import Contribution, Numbers

_COMBINATION_STRIKES, _MOST_STRIKES = 3, 20


def strike(scene: Scene, attack: Declared, targets: list[Defender]) -> None:
    """Roll the Strike against each target, and record the event on those who are hit."""
    attacker, declared = attack.who, attack.command.declare
    contesting = [] if declared else [it for it in targets if _can_avoid(scene, attack, it)]
    rolled = None
    if contesting:
        # Sensing one target is no help against another, so the one who is seen worst counts.
        against = min(
            (target.who.name for target in contesting),
            key=lambda name: lighting.light(scene.state, attacker, name) == "normal",
        )
        with scene.during(targets[0].moment if len(targets) == 1 else attack.moment):
            rolled = rolls.combat(scene, attacker, "strike", Rule.ATTACK, against, attack.strike)
    for target in targets:
        who = target.who
        outcome: Hit | Missed = Hit(attacker.name, who.name, target.defence)
        if declared == "miss":
            outcome = Missed(attacker.name, who.name, target.defence)
        elif rolled and any(it is target for it in contesting):
            own = beyond(scene, attack, target, "strike") if len(targets) > 1 else Working()
            outcome = _clash(scene, attack, target, rolled, own)
        _conclude(scene, attack, target, outcome, Rule.OVERRIDE if declared else Rule.ATTACK)


def beyond(scene: Scene, attack: Declared, target: Defender, roll: str) -> Working:
    """Return how a shared roll differs against this one target, as for a marked foe."""
    state, who = scene.state, attack.who
    for_all = stats.working(state, who, roll, attack.moment).terms
    own = stats.working(state, who, roll, target.moment).terms
    lost = Working(tuple(term for term in for_all if term not in own))
    return Working(tuple(term for term in own if term not in for_all)) - lost


def land(scene: Scene, attack: Declared, target: Defender, rule: str) -> None:
    """Land a hit without a Strike Roll."""
    _conclude(scene, attack, target, Hit(attack.who.name, target.who.name, target.defence), rule)


def cross_counter(scene: Scene, attack: Declared, target: Defender) -> None:
    who, attacker = target.who, attack.who
    plainest = exploit.plainest(scene.state, who, attacker)
    if who.active and attacker.active and (plainest or target.argument):
        foundation = "" if target.argument else plainest or ""
        blow = Attack(who.name, (attacker.name,), target.argument, foundation=foundation, free=True)
        if weapon := weapons.named(who, target.argument):
            blow = Attack(who.name, (attacker.name,), weapon=weapon, free=True)
        with scene.carrying_out(who.name, target.defence):
            scene.perform(blow, "counter", "cross-counter")


def _can_avoid(scene: Scene, attack: Declared, target: Defender) -> bool:
    state = scene.state
    return target.contests and not (
        stats.switched(state, target.who, "always-hit", target.moment)
        or stats.switched(state, attack.who, "attacks-hit", target.moment)
    )


def _clash(
    scene: Scene, attack: Declared, target: Defender, rolled: Rolled, own: Working
) -> Hit | Missed:
    """Resolve the Clash with one target, who wins ties. A reroll meets the same defence."""
    attacker, numbers = attack.who, attack.numbers(scene, target.moment)
    own += _long_range(scene, numbers, target.far)

    def again(bonus: Working, *, once: bool = False) -> Rolled:
        extra = attack.strike + bonus
        with scene.during(attack.moment if any(it.amount for it in own.terms) else target.moment):
            return rolls.combat(
                scene, attacker, "strike", Rule.ATTACK, target.who.name, extra, once=once
            )

    def total(roll: Rolled) -> Working:
        return (Working.of(roll.total, "Strike", attacker.name) + own).at_least_zero()

    opposed = _oppose(scene, attack, target).total
    for misses in range(1, min(10, numbers.value("homing")) + 1):
        if total(rolled).total <= opposed:
            rolled = again(per_tier(misses, attacker, "Homing", Rule.TECHNIQUES))
    if total(rolled).total <= opposed and scene.trigger("miss", attacker, target.moment):
        rows = holdings.held(scene.rules, attacker, "miss", target.moment)
        with scene.rolling_again("miss", rolled, (it.trait.name for it in rows)):
            rolled = again(Working())
    target.came_to(rolled.luck)
    kind = Hit if total(rolled).total > opposed else Missed
    outcome = kind(attacker.name, target.who.name, target.defence, total(rolled).terms, opposed)
    if kind is Hit and numbers.switched("combination"):
        wins = sum(
            total(again(Working(), once=True)).total > opposed
            for _ in range(_further_strikes(numbers))
        )
        target.more_wound = _combination(attack, wins)
    return outcome


def _long_range(scene: Scene, numbers: Numbers, far: int) -> Working:
    """Return the penalty. Where a house rule lifts the book's, a term of 0 says so."""
    values, (by_the_book,) = scene.rules.numbers, LONG_RANGE.book
    far -= sizes.longer_range(numbers.who)
    if far < min(values[LONG_RANGE], by_the_book):
        return Working()
    if exempt := numbers.switched("no-long-range"):
        penalty, house = 0, exempt.house
    elif far < values[LONG_RANGE]:
        penalty, house = 0, values.house(LONG_RANGE)
    else:
        moved = values.house(LONG_RANGE) if far < by_the_book else ""
        penalty, house = values[LONG_RANGE_PENALTY], values.house(LONG_RANGE_PENALTY) or moved
    return per_base_tier(-penalty, numbers.who, "Long Range", Rule.LONG_RANGE, house)


def _further_strikes(numbers: Numbers) -> int:
    return max(0, min(_COMBINATION_STRIKES + numbers.value("strikes"), _MOST_STRIKES))


def _combination(attack: Declared, wins: int) -> Working:
    return per_tier(2 * wins, attack.who, f"Combination, {wins} more landed", Rule.TECHNIQUES)


def _oppose(scene: Scene, attack: Declared, target: Defender) -> Rolled:
    who, against, moment = target.who, attack.who.name, target.moment
    if target.defence == CROSS_COUNTER:
        row = Held(Trait("Cross Counter", modify=halves("defense")), "modifiers", CROSS_COUNTER)
        boons = {**(moment.for_the_attack or {}), (who.name, CROSS_COUNTER): [row]}
        moment = moment._replace(for_the_attack=boons)
    with scene.during(moment):
        if target.defence == "parry":
            burden = per_base_tier(-attack.technique.charges, who, "Energy Charges", Rule.PARRY)
            power_shot = attack.technique.ranks("power-shot")
            burden += per_base_tier(-power_shot, who, "Power Shot", Rule.PARRY)
            return rolls.combat(scene, who, "parry", Rule.PARRY, against, burden)
        return rolls.combat(scene, who, "dodge", Rule.ATTACK, against, target.cover.dodge)


def _reveal(scene: Scene, attack: Declared, target: Defender) -> None:
    """A hit ends being Hidden at once, though the Wound that follows keeps the bonus."""
    if attack.who.hides_from(target.who):
        [(_, amount)] = HIDDEN.mods
        bonus = Contribution(HIDDEN.label, HIDDEN.rule, amount)
        target.more_wound += attack.numbers(scene).term(bonus)
        hiding.reveal(scene, attack.who, target.who)


def _conclude(
    scene: Scene, attack: Declared, target: Defender, outcome: Hit | Missed, rule: str
) -> None:
    event, landed = scene.emit(outcome, rule), isinstance(outcome, Hit)
    target.came_to("hit" if landed else "miss")
    with scene.following(event):
        if landed:
            target.hit = event
            getaway.spoil(scene, target.who, "hit by an attack")
            if outcome.opposed is None:
                numbers = attack.numbers(scene, target.moment)
                if numbers.switched("combination"):
                    target.more_wound = _combination(attack, _further_strikes(numbers))
            _reveal(scene, attack, target)
            if not target.may_block:
                scene.trigger("hit", attack.who, target.moment)
        scene.trigger("defended", target.who, target.moment)
