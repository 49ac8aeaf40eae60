"""Core Rules: Attacking. Declare, defend, Strike, Wound, and what follows."""

from collections.abc import Callable

from attrs import evolve

from eventsrc.commands import Attack, Push
from eventsrc.errors import Malformed
from eventsrc.events import ActionsChanged, Attacked, CoverTaken
from eventsrc.model.battlefield import Body
from eventsrc.model.character import Character
from eventsrc.model.feature import Feature
from eventsrc.model.rule import Rule
from eventsrc.rules.character import (
    actions,
    hiding,
    one_use,
    pools,
    reminders,
    rolls,
    steadfast,
    triggers,
)
from eventsrc.rules.combat import (
    assault,
    block,
    declaration,
    defence,
    duel,
    elements,
    gambles,
    intervene,
    knockback,
    punching,
    striking,
    targeting,
    united,
    wounding,
)
from eventsrc.rules.combat.declaration import Declared
from eventsrc.rules.combat.defence import Defender
from eventsrc.rules.combat.targeting import Targets
from eventsrc.rules.core import questions
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.movement import features
from eventsrc.rules.tables import cover, stats, thresholds
from eventsrc.rules.tables.moment import Held
from eventsrc.rules.tables.numbers import Numbers
from eventsrc.rules.terrain import fog

Impact = Callable[[list[Body]], None]  # Called with all that was hit, after Damage is dealt.


def attack(scene: Scene, command: Attack, impact: Impact = lambda hit: None) -> None:
    state = scene.state
    attacker = actions.able(scene, command.who)
    named = targeting.named(scene, attacker, command)
    if command.cover and command.cover not in state.features:
        raise Malformed(f"Only a Feature gives Cover, and {command.cover} is a character.")
    # An Exploit, or any attack Out-of-Sequence, is not the one that was being charged.
    declared = declaration.declare(scene, attacker, command, charged=not scene.out_of_sequence)
    targeting.check_aware(scene, attacker, command, declared.technique)
    if arrived := _close_in(scene, declared, named):
        _aim(scene, arrived, named, impact)
    gambles.settle_up(scene, declared.numbers(scene), final_chance=declared.final_chance)


def _aim(scene: Scene, declared: Declared, named: list[Body], impact: Impact) -> None:
    state, attacker = scene.state, declared.who
    command, technique = declared.command, declared.technique
    with scene.during(declared.moment):
        targets = targeting.chosen(scene, attacker, command, technique, named)
        targeting.check_the_foe(scene, attacker, targets.bodies, command)
        for target in _characters(targets.bodies):
            if move := knockback.planned(scene, attacker, target, command, technique):
                knockback.check(scene, attacker, move, technique)
        elements.check(scene, command, technique, targets)
        reminders.attacking(scene, command, technique)
        if scene.faces_given(attacker.name, "wound"):
            numbers = Numbers(state, attacker, declared.moment, "wound")
            dice = declared.dice + punching.Down(attacker, _characters(targets.bodies)).dice
            scene.vet(pools.combat(numbers, "wound", other=dice), 2 if rolls.keeps(numbers) else 1)

        names = tuple(body.name for body in targets.bodies)
        foundation = technique.foundation or "physical"
        event = Attacked(
            attacker.name, names, technique.name, foundation, targets.shape, targets.area
        )
        if command.weapon or command.called:
            aim = declared.aim.name if declared.aim else ""
            event = evolve(event, weapon=command.weapon, called=command.called, aim=aim)
        with scene.because(event, Rule.AREAS if targets.shape else Rule.ATTACK):
            _resolve(scene, declared, targets, impact)


def _resolve(scene: Scene, attack: Declared, targets: Targets, impact: Impact) -> None:
    """Resolve defences, the Clash, Damage, Steadfast Checks, Knockback and Bonus Momentum."""
    helpers = united.gather(scene, attack)
    bodies = targets.bodies if targets.shape else _seen(scene, attack, targets.bodies)
    struck = [body.name for body in bodies if isinstance(body, Feature)]
    if targets.shape:
        struck += [who.carrying.name for who in _characters(bodies) if who.carrying]
    aimed_at = [
        _defender(scene, attack, who, struck if targets.shape else [])
        for who in _characters(bodies)
    ]
    if any(target.defence == "duel" for target in aimed_at):
        result = duel.fight(scene, attack, helpers, aimed_at)
        if result.turned:
            answer, loser = result.turned
            if loser.moment.says("outcome", "damage"):
                elements.leave_their_mark(scene, answer, Targets([loser.who]), [loser.who])
            _afterwards(scene, answer, [loser])
        for stopped in filter(None, result.stopped):
            triggers.attacked(scene, stopped.who, stopped.moment, [])
        if result.attack is None:
            one_use.end_with_the_attack(scene, attack.who, (it.who for it in aimed_at))
            impact([])
            return
        attack = result.attack
    else:
        attack = united.with_help(scene, attack, helpers, in_a_duel=False)
    early = bool(attack.numbers(scene).switched("early-diminishing"))
    for target in aimed_at if early else ():
        defence.diminish(scene, target, attack)
    defenders = list(aimed_at)
    hit: list[Body] = []
    if _lands(scene, attack, targets, defenders) and attack.command.declare != "miss":
        for name in struck:
            # A Cross Counter may already have destroyed it.
            if feature := features.found(scene.state, name):
                features.strike(scene, feature, attack.who, attack.technique.charges)
                hit.append(feature)
        damaged = [it.who for it in defenders if it.moment.says("outcome", "damage")]
        elements.leave_their_mark(scene, attack, targets, [*hit, *damaged])
    impact([*hit, *(target.who for target in defenders if target.hit is not None)])
    for target in () if early else aimed_at:
        defence.diminish(scene, target, attack)
    _afterwards(scene, attack, defenders)


def _lands(scene: Scene, attack: Declared, targets: Targets, defenders: list[Defender]) -> bool:
    """Roll the Strike, any reactions and the Wound. Return False if it is deflected."""
    block.expect(scene, defenders)
    striking.strike(scene, attack, defenders)
    for target in defenders:
        if target.defence == defence.CROSS_COUNTER:
            striking.cross_counter(scene, attack, target)
    if deflector := intervene.step_in(scene, attack, defenders):
        block.follow_through(scene, attack, defenders)
        for target in defenders:
            target.hit = None
        intervene.reflect(scene, attack, deflector)
        return False
    block.raise_shields(scene, attack, defenders)
    block.follow_through(scene, attack, defenders)
    for target in defenders:
        if target.defence == "parry" and target.moment.says("outcome", "miss"):
            intervene.reflect(scene, attack, target.who)
    if attack.command.declare != "miss" and targeting.backfires(
        attack.numbers(scene), attack.command, attack.technique, targets
    ):
        own = Defender(scene.state, attack.who, attack.moment.on(attack.who.name), defence="")
        striking.land(scene, attack, own, targeting.EXPLOSIONS)
        defenders.append(own)
    wounding.wound(scene, attack, defenders)
    return True


def _afterwards(scene: Scene, attack: Declared, defenders: list[Defender]) -> None:
    for stand_in in (it for it in defenders if it.shielding):
        hiding.reveal(scene, attack.who, stand_in.who)
    one_use.end_with_the_attack(scene, attack.who, (it.who for it in defenders))
    after_damage(scene, attack, defenders)
    acted: list[Held] = []
    if all(target.who is attack.who for target in defenders):
        triggers.attacked(scene, attack.who, attack.moment, acted)
    for target in defenders:
        scene.trigger("defended", target.who, target.moment, late=True)
        if target.who is not attack.who:
            triggers.attacked(scene, attack.who, target.moment, acted)


def after_damage(scene: Scene, attack: Declared, defenders: list[Defender]) -> None:
    """Resolve Steadfast Checks, Knockback and Bonus Momentum."""
    attacker, technique = attack.who, attack.technique
    damaged = [it for it in defenders if it.moment.says("outcome", "damage")]
    scene.flush_signals()
    steadfast.roll_pending(scene)
    knocked = [
        it for it in damaged if it.hit is not None and attacker.active and it.who is not attacker
    ]
    moves = [_knock(scene, attack, target) for target in knocked]
    knockback.knock_back(scene, attacker, [move for move in moves if move], technique)
    steadfast.roll_pending(scene)
    grazed = [it for it in defenders if it.grazed]
    if any(_gives_momentum(attacker, target) for target in damaged + grazed):
        _bonus_momentum(scene, attacker)


def _knock(scene: Scene, attack: Declared, target: Defender) -> Push | None:
    """Plan a Knockback. Precise Strike lengthens it, unless a distance was chosen."""
    move = knockback.planned(scene, attack.who, target.who, attack.command, attack.technique)
    critical = (target.shielding or target).moment.says("outcome", "critical")
    precise = critical and attack.numbers(scene, target.moment).switched("precise-knockback")
    if move and precise and attack.command.knock_squares is None:
        return knockback.half_as_far_again(move)
    return move


def _characters(bodies: list[Body]) -> list[Character]:
    return [body for body in bodies if isinstance(body, Character)]


def _close_in(scene: Scene, declared: Declared, named: list[Body]) -> Declared | None:
    """Make any Charging Assault. Return None if the attacker is stopped on the way."""
    attacker, command = declared.who, declared.command
    technique, moment = declared.technique, declared.moment
    with scene.during(moment):
        if (rush := assault.charge_in(scene, attacker, named, command, technique)) is None:
            return None
        momentum, squares = rush
        dive = assault.dive_dice(scene, attacker, technique)
    if not technique.assault:
        return declared
    if squares and squares > stats.value(scene.state, attacker, "speed"):
        moment = moment.also("kind", "past-speed")
    return evolve(
        declared,
        command=evolve(command, assault=technique.assault),
        moment=moment,
        wound=declared.wound + momentum,
        dice=declared.dice + dive,
    )


def _seen(scene: Scene, attack: Declared, bodies: list[Body]) -> list[Body]:
    who, command = attack.who, attack.command
    found = [
        fog.through_the_fog(scene, who, body, targeting.range_to(scene.state, who, body, command))
        for body in bodies
    ]
    return list({body.name: body for body in found}.values())


def _defender(scene: Scene, attack: Declared, who: Character, struck: list[str]) -> Defender:
    state, attacker, command = scene.state, attack.who, attack.command
    if command.cover:
        feature = state.features[command.cover]
        shelter = cover.behind(state, who, feature, in_area=feature.name in struck)
    else:
        shelter = cover.Cover() if command.no_cover else cover.best(state, attacker, who, struck)
    if shelter.feature:
        scene.emit(CoverTaken(who.name, shelter.feature, shelter.in_area), Rule.COVER)
    far = targeting.range_to(state, attacker, who, command)
    target = Defender(scene.state, who, attack.moment.on(who.name).knowing(range=far), shelter, far)
    if attack.aim and who.name in command.targets:
        if attack.aim.kind == "weapon":
            target.take_it_on(attack.aim.name)
        else:
            target.moment = target.moment.knowing(aim=attack.aim.name)
    has_a_choice = not command.declare or any(
        questions.answered_ahead(scene, w, o) for w in ("", who.name) for o in defence.CONCEDING
    )
    # Here, joining a Duel only spares them the choice of a defence.
    joins = has_a_choice and questions.declared(
        scene, who, "join", futile=lambda _: questions.never_answers(state, who)
    )
    defence.choose(scene, target, attack, asked=has_a_choice and not joins)
    return target


def _gives_momentum(attacker: Character, target: Defender) -> bool:
    who = target.who
    felled = bool(who.sheet.minion_of) and not who.active and target.stood
    return not attacker.is_ally(who) and (
        felled or len(thresholds.under(target.state, who)) > target.under
    )


def _bonus_momentum(scene: Scene, who: Character) -> None:
    rule = Rule.BONUS_MOMENTUM
    if scene.state.started and who.active and not who.this_round.get(rule):
        gained = ActionsChanged(who.name, 1, who.actions + 1, "Bonus Momentum", tally=str(rule))
        scene.emit(gained, rule)
