"""Core Rules: Movement, with the Flight page's Flight and Dragon Flight."""

from functools import cache
from itertools import pairwise

from eventsrc.commands import Move, Stand
from eventsrc.errors import Refused
from eventsrc.events import Event, Halted
from eventsrc.events.movement import Gait
from eventsrc.model.character import Character, footprint
from eventsrc.model.effects import Change, Effect
from eventsrc.model.rule import Rule
from eventsrc.model.terms import Working
from eventsrc.rules.character import (
    actions,
    conditions,
    durations,
    effects,
    exploit,
    reminders,
    triggers,
)
from eventsrc.rules.core import questions
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.geometry import occupancy, paths
from eventsrc.rules.movement import blockade, dragging, flying, ice, itinerary, journey, stepping
from eventsrc.rules.movement.journey import Stop
from eventsrc.rules.tables.modifiers import per_tier
from eventsrc.worded import Worded


def move(scene: Scene, command: Move) -> None:
    state = scene.state
    who = actions.able(scene, command.who)
    rule = flying.check_move(scene, who, command)
    blockade.check_not_barred(scene, who)
    if who.effects and not command.free and (steps := who.effects_of("step")):
        stops = stepping.take(scene, who, command, steps[0])
        _check_not_shaken(scene, who, stops[-1])
        if dragging.may_move(scene, who):
            journey.go(scene, who, stops, "move", steps[0].rule)
        return
    if command.free:
        used = actions.spend(scene, who, "movement", rule, 0)
    else:
        used = actions.spend(scene, who, "movement", rule, per_round=2)
    stops, speed = itinerary.planned(scene, who, command)
    _check_not_shaken(scene, who, stops[-1])
    if not ice.keeps_footing(scene, who, stops, speed, used):
        return
    beyond = itinerary.past_normal_speed(state, who, command, stops)
    paid = len(scene.events)
    scene.pay(who, itinerary.cost(state, who, command, stops))
    if not _gets_past_blockades(scene, who, stops, [scene.events[used], *scene.events[paid:]]):
        return
    if not dragging.may_move(scene, who):
        return
    edge = Working()
    if command.rapid or (beyond and flying.has_dragon_flight(state, who)):
        edge = _rapid(scene, who, Rule.RAPID_MOVEMENT if command.rapid else Rule.DRAGON_FLIGHT)
    origin = journey.here(who)
    with scene.favouring(who, "dodge", edge):
        arrived = _walk(scene, who, stops, "boost" if command.boost else "move", rule)
    if arrived and not command.boost:
        ice.slip(scene, who, [origin, *stops])
    triggers.moved(scene, who)
    if who.at is None:
        reminders.moved(scene, who)
        if command.to and not command.squares:
            scene.remind(
                Worded(
                    f"Without --squares, {command.to} is taken to be 1 Square's move away.",
                    plain=f"{command.to} is taken to be 1 Square's move away.",
                )
            )


def stand(scene: Scene, command: Stand) -> None:
    who = actions.able(scene, command.who)
    if not who.stacks("prone"):
        raise Refused(f"{who.name} is not Prone.", rule=Rule.PRONE)
    with scene.following(actions.spend(scene, who, "stand-up", Rule.PRONE)):
        conditions.lose(scene, who, "prone", Rule.PRONE)


def _gets_past_blockades(
    scene: Scene, who: Character, stops: list[Stop], paid: list[Event]
) -> bool:
    origin = journey.here(who)
    for blocker, way in blockade.attempts(scene, who):
        if blockade.holds(scene, blocker, way, who, len(stops), paid):
            return False
        # The mover may have Exploited the failed Blockade, and been hurt or moved in return.
        if not (who.active and journey.here(who) == origin and _still_free(scene, who, stops)):
            scene.emit(Halted(who.name, "exploit", len(stops)), Rule.EXPLOIT)
            return False
    return True


def _rapid(scene: Scene, who: Character, rule: str) -> Working:
    """Start the Strike bonus, and return the Dodge bonus against this move's Exploits."""
    until = durations.end_of_this_turn(scene.state)
    bonus = (Change("strike", who.tier),)
    effects.begin(scene, who, Effect("Rapid Movement", "modifier", str(rule), until, bonus))
    return per_tier(1, who, "Rapid Movement", rule)


def _check_not_shaken(scene: Scene, who: Character, end: Stop) -> None:
    for stack in who.conditions.get("shaken", ()):
        feared = scene.state.characters.get(stack.source)
        if feared and who.footprint and end.at:
            now = occupancy.squares_between(who.footprint, feared)
            then = occupancy.squares_between(footprint(end.at, who.size), feared)
            limit = f"{who.name} is Shaken, and cannot approach {feared.name}."
            scene.require(then >= now, Rule.CONDITIONS, limit)


def _walk(scene: Scene, who: Character, stops: list[Stop], how: Gait, rule: str) -> bool:
    """Go, pausing wherever an Opponent may Exploit. True if the end was reached."""
    state, done = scene.state, 0
    if not state.settings.grid:
        exploit.provoke_adjacent(scene, who, "moves", "it leaves their Melee Range")
    enemies = paths.opponents(state, who) if state.started else []
    reaches = cache(lambda level: [paths.menaced(state, it, who.size, level) for it in enemies])
    for number, step in enumerate(pairwise([journey.here(who), *stops])):
        (at, level), (onward, then) = step
        if not (at and onward):
            continue
        left_behind = [
            enemy
            for enemy, was, now in zip(enemies, reaches(level), reaches(then), strict=True)
            if was.holds(at)
            and not now.holds(onward)
            and questions.has_a_say(scene, exploit.question(scene, enemy, who, ""))
        ]
        if not left_behind:
            continue
        journey.go(scene, who, stops[done:number], how, rule)
        done, enemies = number, [enemy for enemy in enemies if enemy not in left_behind]
        hurt = exploit.provoke(scene, who, left_behind, "leaves Melee Range")
        reaches.cache_clear()
        if (
            not who.active
            or journey.here(who) != step[0]
            or not _still_free(scene, who, stops[done:])
        ):
            scene.emit(Halted(who.name, "exploit", len(stops) - done), Rule.EXPLOIT)
            return False
        if hurt and done + 1 < len(stops):
            journey.go(scene, who, [stops[done]], how, rule)
            scene.emit(Halted(who.name, "exploit", len(stops) - done - 1), Rule.EXPLOIT)
            return False
    journey.go(scene, who, stops[done:], how, rule)
    return True


def _still_free(scene: Scene, who: Character, stops: list[Stop]) -> bool:
    """Whether the remaining stops are free. An Exploit can knock a body into the way."""
    levels = {level: paths.Terrain(scene.state, who, level) for level in {s.level for s in stops}}
    return all(stop.at is None or levels[stop.level].free(stop.at) for stop in stops)
