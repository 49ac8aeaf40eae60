"""Core Rules: Knockback and Thrust."""

from collections.abc import Sequence

from attrs import evolve

from eventsrc.commands import Attack, Push, Thrust
from eventsrc.errors import Malformed, Refused
from eventsrc.events import Rolled
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.character import Character
from eventsrc.model.feature import Feature
from eventsrc.model.rule import Rule
from eventsrc.model.squares import NOWHERE
from eventsrc.model.technique import Technique
from eventsrc.model.terms import Working
from eventsrc.rules.character import actions, conditions, durations, hiding, pools, reminders, rolls
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.geometry import aim, height, occupancy
from eventsrc.rules.movement import push
from eventsrc.rules.tables import stats
from eventsrc.rules.tables.modifiers import per_base_tier
from eventsrc.rules.tables.numbers import Numbers
from eventsrc.worded import Worded

_WEIGHTLESS = {"local-space": 1, "deep-space": 2}


def planned(
    scene: Scene, attacker: Character, target: Character, command: Attack, technique: Technique
) -> Push | None:
    """The move that a won Might Clash would bring, if the attack has Knockback."""
    state = scene.state
    if not technique.knockback and height.environment_of(state, attacker) not in height.OUTER_SPACE:
        return None
    might = (
        stats.value(state, attacker, "might", scene.moment)
        + _weightless_bonus(state, attacker, technique).total
    )
    squares = might if command.knock_squares is None else command.knock_squares
    return Push(
        target.name,
        command.knock or "away",
        min(squares, height.HIGHEST),
        attacker.name,
        command.knock_up,
        command.knock_down,
        command.launch,
        technique.double,
        target.name in command.sudden_stop,
        command.into,
    )


def half_as_far_again(move: Push) -> Push:
    return evolve(move, squares=min(move.squares * 3 // 2, height.HIGHEST))


def check(scene: Scene, attacker: Character, move: Push, technique: Technique) -> None:
    state, rule = scene.state, Rule.KNOCKBACK
    push.check(scene, move)
    might = (
        stats.value(state, attacker, "might", scene.moment)
        + _weightless_bonus(state, attacker, technique).total
    )
    scene.require(move.squares <= might, rule, f"{attacker.name}'s Might moves {might} at most.")
    target = state.character(move.what)
    for who in (attacker, target):
        scene.vet(pools.might(Numbers(state, who)))
    away, aimed = (
        aim.between(attacker, target),
        aim.heading(state, move.direction, target, attacker),
    )
    if NOWHERE not in (away, aimed):
        leads_away = away.east * aimed.east + away.south * aimed.south > 0
        scene.require(leads_away, rule, f"Knockback must lead away from {attacker.name}.")
    if technique.knockback and not might:
        scene.remind(f"{attacker.name} has no Might, so Knockback moves nobody.")


def knock_back(
    scene: Scene, attacker: Character, moves: Sequence[Push], technique: Technique
) -> None:
    """The attacker rolls once against all who took Damage. The furthest fly first."""
    state, own = scene.state, None
    targets = [(state.characters[move.what], move) for move in moves if move.squares]
    targets.sort(key=lambda pair: -(occupancy.distance(state, attacker, pair[0]) or 0))
    for target, move in targets:
        own = own or rolls.might(scene, attacker, _weightless_bonus(state, attacker, technique))
        clash = rolls.clashed(scene, "Might Clash", own, rolls.might(scene, target))
        rule = Rule.KNOCKBACK if technique.knockback else Rule.SPACE
        with scene.because(clash, rule):
            if clash.won:
                push.carry_out(scene, move, Rule.KNOCKBACK)


def thrust(scene: Scene, command: Thrust) -> None:
    state, rule = scene.state, Rule.THRUST
    who, target = actions.able(scene, command.who), state.body(command.target)
    if isinstance(target, Feature):
        _thrust_a_feature(scene, who, target, command)
        return
    if command.squares:
        raise Malformed(
            Worded(
                "--squares is for a Feature. A character goes half the Might, no less.",
                plain="Only a Feature's distance can be chosen. A character goes half the Might.",
            )
        )
    if who is target or not target.active:
        raise Refused(
            f"{who.name} can only Thrust another character who is in the fight.", rule=rule
        )
    hiding.require_aware(scene, who, target.name)
    near = occupancy.apart(state, who, target) <= who.reach
    scene.require(near, Rule.RANGE, f"{target.name} is outside {who.name}'s Melee Range.")
    squares = min(stats.value(state, who, "might") // 2, height.HIGHEST)
    move = Push(
        target.name,
        "away",
        squares,
        who.name,
        double=True,
        sudden_stop=command.sudden_stop,
        into=command.into,
    )
    if not command.prone:
        scene.require(squares, rule, f"{who.name} needs Might 2 to push anyone back.")
        push.check(scene, move)
    with scene.following(actions.spend(scene, who, "thrust", rule, per_round=1)):
        reminders.in_melee(scene, who)
        clash = rolls.grip(scene, who, target, "Thrust", rule)
        with scene.because(clash, rule):
            if clash.won and command.prone:
                _knock_prone(scene, who, target)
            elif clash.won:
                push.carry_out(scene, move, rule)


def _thrust_a_feature(scene: Scene, who: Character, feature: Feature, command: Thrust) -> None:
    state, rule = scene.state, Rule.FEATURE_THRUST
    if command.prone:
        raise Malformed(f"Only a character can be Prone, and {feature.name} is a Feature.")
    adjacent = occupancy.apart(state, who, feature) <= 1
    scene.require(adjacent, rule, f"{feature.name} is not next to {who.name}.")
    small = len(feature.squares) <= len(who.squares)
    scene.require(small, rule, f"{feature.name} is larger than {who.name}.")
    most = min(stats.value(state, who, "might") // 2, height.HIGHEST)
    squares = command.squares or most
    scene.require(squares, rule, f"{who.name} needs Might 2 to move a Feature.")
    scene.require(squares <= most, rule, f"Half of {who.name}'s Might moves {most} at most.")
    stop, into = command.sudden_stop, command.into
    move = Push(feature.name, "away", squares, who.name, sudden_stop=stop, into=into)
    push.check(scene, move)
    if who.at is None:
        scene.remind(f"That takes {feature.name} to be next to {who.name}, and no larger.")
    with scene.following(actions.spend(scene, who, "feature-thrust", rule, per_round=1)):
        push.carry_out(scene, move, rule)


def _knock_prone(scene: Scene, who: Character, target: Character) -> None:
    def better_save(of: Character) -> Rolled:
        kind = max(("impulsive", "corporeal"), key=lambda k: stats.value(scene.state, of, k))
        return rolls.save(scene, of, kind)

    clash = rolls.clashed(scene, "Knock Prone", better_save(who), better_save(target))
    with scene.because(clash, Rule.THRUST):
        if clash.won:
            conditions.gain(scene, target, "prone", Rule.THRUST)
        else:
            until = durations.end_of_this_turn(scene.state)
            conditions.gain(scene, target, "guard-down", Rule.THRUST, until=until)


def _weightless_bonus(state: Battlefield, attacker: Character, technique: Technique) -> Working:
    """Return the Might bonus that a Knockback attack has in a weightless environment."""
    if not technique.knockback:
        return Working()
    bonus = _WEIGHTLESS.get(height.environment_of(state, attacker), 0)
    return per_base_tier(bonus, attacker, "weightless", Rule.HIGH_ENVIRONMENTS)
