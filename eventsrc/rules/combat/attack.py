"""Core Rules: Attacking. Declare, defend, Strike, Wound, and what follows."""

from attrs import evolve

from eventsrc.commands import Attack
from eventsrc.errors import Malformed
from eventsrc.events import ActionsChanged, Attacked, CoverTaken, Hit, Missed
from eventsrc.model.battlefield import Body
from eventsrc.model.character import Character
from eventsrc.model.feature import Feature
from eventsrc.model.rule import Rule
from eventsrc.model.terms import Working
from eventsrc.rules.character import (
    actions,
    conditions,
    durations,
    escape,
    reminders,
    rolls,
    steadfast,
)
from eventsrc.rules.character.vitals import lose_life
from eventsrc.rules.combat import assault, declaration, defence, knockback, targeting
from eventsrc.rules.combat.declaration import Declared
from eventsrc.rules.combat.defence import Defender
from eventsrc.rules.combat.targeting import Targets
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.movement import features
from eventsrc.rules.tables import cover, damage, lighting, stats, thresholds
from eventsrc.rules.terrain import fog

_MOMENTUM = "Bonus Momentum"


def attack(scene: Scene, command: Attack) -> None:
    state = scene.state
    attacker = actions.able(scene, command.who)
    named = targeting.named(scene, attacker, command)
    if command.cover and command.cover not in state.features:
        raise Malformed(f"Only a Feature gives Cover, and {command.cover} is a character.")
    declared = _declare(scene, attacker, named, command)
    technique = declared.technique
    command = evolve(command, assault=technique.assault)
    targets = targeting.chosen(scene, attacker, command, technique, named)
    for target in _characters(targets.bodies):
        if move := knockback.planned(scene, attacker, target, command, technique):
            knockback.check(scene, attacker, move, technique)
    reminders.attacking(scene, command, technique)
    scene.vet(rolls.combat_pool(state, attacker, "wound", other=declared.dice))

    names = tuple(body.name for body in targets.bodies)
    foundation = technique.foundation or "physical"
    event = Attacked(attacker.name, names, technique.name, foundation, targets.shape, targets.area)
    with scene.because(event, Rule.AREAS if targets.shape else Rule.ATTACK):
        _resolve(scene, attacker, targets, command, declared)


def _resolve(
    scene: Scene, attacker: Character, targets: Targets, command: Attack, declared: Declared
) -> None:
    """Defences, Strike and Damage; then Steadfast Checks, Knockback and Bonus Momentum."""
    technique = declared.technique
    bodies = targets.bodies if targets.shape else _seen(scene, attacker, targets.bodies, command)
    struck = [body.name for body in bodies if isinstance(body, Feature)]
    health = {who.name: (thresholds.under(who), who.active) for who in _characters(bodies)}
    defenders = [
        _defender(scene, attacker, who, command, declared, struck if targets.shape else [])
        for who in _characters(bodies)
    ]
    hits = _strike(scene, attacker, defenders, command, declared)
    damaged = _wound(scene, attacker, hits, command, declared)
    if command.declare != "miss":
        for name in struck:
            features.strike(scene, scene.state.features[name], attacker, technique.charges)
    for defender in defenders:
        defence.diminish(scene, defender)
    steadfast.check_the_shaken(scene)
    moves = [knockback.planned(scene, attacker, who, command, technique) for who in damaged]
    knockback.knock_back(scene, attacker, [move for move in moves if move], technique)
    steadfast.check_the_shaken(scene)
    if any(_gives_momentum(attacker, who, *health[who.name]) for who in damaged):
        _bonus_momentum(scene, attacker)


def _characters(bodies: list[Body]) -> list[Character]:
    return [body for body in bodies if isinstance(body, Character)]


def _declare(scene: Scene, attacker: Character, named: list[Body], command: Attack) -> Declared:
    declared = declaration.declare(scene, attacker, command)
    momentum = assault.charge_in(scene, attacker, named, command, declared.technique)
    dive = assault.dive_dice(scene, attacker, declared.technique)
    return evolve(declared, wound=declared.wound + momentum, dice=declared.dice + dive)


def _seen(scene: Scene, attacker: Character, bodies: list[Body], command: Attack) -> list[Body]:
    found = [
        fog.through_the_fog(
            scene, attacker, b, targeting.range_to(scene.state, attacker, b, command)
        )
        for b in bodies
    ]
    return list({body.name: body for body in found}.values())


def _defender(
    scene: Scene,
    attacker: Character,
    who: Character,
    command: Attack,
    declared: Declared,
    struck: list[str],
) -> Defender:
    state, technique = scene.state, declared.technique
    if command.cover:
        feature = state.features[command.cover]
        shelter = cover.behind(state, who, feature, in_area=feature.name in struck)
    else:
        shelter = cover.Cover() if command.no_cover else cover.best(state, attacker, who, struck)
    if shelter.feature:
        scene.emit(CoverTaken(who.name, shelter.feature, shelter.in_area), Rule.COVER)
    choice = "dodge"
    if not command.declare or any(
        scene.told_ahead(w, o) for w in ("", who.name) for o in defence.CONCEDING
    ):
        choice = defence.choose(scene, who, attacker, technique.name, technique.charges)
    return Defender(who, choice, shelter, targeting.range_to(state, attacker, who, command))


def _strike(
    scene: Scene, attacker: Character, targets: list[Defender], command: Attack, declared: Declared
) -> list[tuple[Defender, int]]:
    """One Strike serves all. Returns those who are hit, each with the event of it."""
    strike, hits = None, []
    if not command.declare and any(target.contests for target in targets):
        # Sensing one target is no help against another, so the one who is seen worst counts.
        against = min(
            (target.who.name for target in targets if target.contests),
            key=lambda name: lighting.light(scene.state, attacker, name) == "normal",
        )
        strike = rolls.combat(scene, attacker, "strike", Rule.ATTACK, against, declared.strike)
    for target in targets:
        who = target.who
        outcome = defence.outcome(scene, attacker, target, strike, declared.technique.charges)
        if command.declare == "miss":
            outcome = Missed(attacker.name, who.name, target.defence)
        event = scene.emit(outcome, Rule.OVERRIDE if command.declare else Rule.ATTACK)
        if isinstance(outcome, Hit):
            hits.append((target, event))
            with scene.following(event):
                escape.spoil(scene, who, "hit by an attack")
    return hits


def _wound(
    scene: Scene,
    attacker: Character,
    hits: list[tuple[Defender, int]],
    command: Attack,
    declared: Declared,
) -> list[Character]:
    """One Wound Roll serves all. Returns those who take Damage."""
    if not hits:
        return []
    state, technique, damaged = scene.state, declared.technique, []
    rolled = rolls.combat(scene, attacker, "wound", Rule.DAMAGE, "", declared.wound, declared.dice)
    wound = Working.of(rolled.total, "Wound", attacker.name)
    mighty = (
        technique.charges >= 2 or 0 < stats.value(state, attacker, "capacity") <= 4 * command.wager
    )
    for target, hit in hits:
        who = target.who
        loss = damage.dealt(state, who, wound, technique.category, target.defence)
        loss -= target.cover.reduction
        with scene.following(hit):
            if lose_life(scene, who, loss, Rule.DAMAGE, technique.name or "attack", attacker.name):
                damaged.append(who)
            elif target.defence == "direct-hit" and mighty:
                until = durations.end_of_next_turn(state, attacker)
                conditions.gain(scene, attacker, "shaken", Rule.DIRECT_HIT, 1, until, who.name)
    return damaged


def _gives_momentum(attacker: Character, who: Character, was: tuple[str, ...], stood: bool) -> bool:
    felled = bool(who.sheet.minion_of) and stood and not who.active
    return not attacker.is_ally(who) and (felled or len(thresholds.under(who)) > len(was))


def _bonus_momentum(scene: Scene, who: Character) -> None:
    if scene.state.started and who.active and not who.this_round.get(_MOMENTUM):
        scene.emit(ActionsChanged(who.name, 1, who.actions + 1, _MOMENTUM), Rule.BONUS_MOMENTUM)
