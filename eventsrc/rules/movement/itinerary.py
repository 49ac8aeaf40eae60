"""Plan the stops of a `move`, within Speed."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from attrs import evolve

from eventsrc.commands import Move
from eventsrc.errors import Malformed, Refused, WayOut
from eventsrc.model.battlefield import Battlefield, Body
from eventsrc.model.character import Character, footprint
from eventsrc.model.rule import Rule
from eventsrc.model.squares import Square, as_blocks
from eventsrc.model.terms import Working
from eventsrc.names import counted
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.geometry import aim, height, occupancy
from eventsrc.rules.geometry.paths import Path, Remaining, Terrain
from eventsrc.rules.movement import journey
from eventsrc.rules.movement.journey import Stop
from eventsrc.rules.tables import ki, stats, surroundings
from eventsrc.rules.tables.modifiers import ENVIRONMENTS

_WATERS = frozenset(("submerged", "underwater"))


class Plan(NamedTuple):
    stops: list[Stop]
    speed: int  # The Speed that limits the move.


def planned(scene: Scene, who: Character, command: Move) -> Plan:
    """Plan a move. One that enters water has Underwater Speeds, so it is planned again."""
    state, stat = scene.state, "boosted_speed" if command.boost else "speed"
    speed, before = stats.value(state, who, stat), len(scene.events)
    stops = stops_of(scene, who, command, speed)
    mover = held_back(state, who, stops)
    waived = len(scene.events) > before  # The path was forced, so there is no alternative.
    if not waived and (held := stats.value(state, mover, stat)) < min(speed, len(stops)):
        stops = stops_of(scene, who, command, held)
        mover = held_back(state, who, stops)
    speed = min(speed, stats.value(state, mover, stat))
    limit = _too_far(state, mover, command, len(stops), speed)
    if mover is not who:
        limit += " A move that enters the water is held to the Underwater Speeds."
    rule = Rule.MOVEMENT if mover is who else ENVIRONMENTS[mover.environment].rule
    scene.require(len(stops) <= speed, rule, limit)
    return Plan(stops, speed)


def toward(scene: Scene, who: Character, name: str) -> Move:
    """The Movement that reaches a body, or else comes as near as Normal Speed allows."""
    state = scene.state
    whole, speed = Move(who.name, f"@{name}"), stats.value(state, who, "speed")
    stops, terrain = stops_of(scene, who, whole, speed), Terrain(state, who, who.verticality)
    if len(stops) > speed:
        for stop in reversed(stops[:speed]):
            if stop.at and stop.level == who.verticality and terrain.free(stop.at):
                return Move(who.name, str(stop.at))
    return whole


def past_normal_speed(state: Battlefield, who: Character, command: Move, stops: list[Stop]) -> int:
    return max(0, len(stops) - stats.value(state, who, "speed")) if command.boost else 0


def cost(state: Battlefield, who: Character, command: Move, stops: list[Stop]) -> Working:
    total = Working()
    if command.boost and height.environments_of(state, who) != ["space"]:
        total += ki.cost(3, who, "Boosted Speed", Rule.MOVEMENT)
    if ki.in_thin_air(state, who):
        beyond = past_normal_speed(state, who, command, stops)
        label = f"{counted(beyond, 'Square')} past Normal Speed in the Upper Atmosphere"
        total = total.plus(beyond, label, who.name, Rule.UPPER_ATMOSPHERE)
    if command.rapid:
        total += ki.cost(2, who, "Rapid Movement", Rule.RAPID_MOVEMENT)
    return total


def held_back(state: Battlefield, who: Character, stops: list[Stop]) -> Character:
    """Return the mover, treated as Underwater from the start if the path enters water."""
    if _WATERS.isdisjoint(surroundings.environments(state, who)):
        for there in journey.along(who, stops):
            if water := _WATERS.intersection(surroundings.environments(state, there)):
                return evolve(who, environment=min(water), verticality=0)
    return who


def stops_of(
    scene: Scene, who: Character, command: Move, speed: int, through: Sequence[str] = ()
) -> list[Stop]:
    """Find the way, which may lead `through` those characters."""
    state = scene.state
    level = who.verticality + command.up - command.down
    if who.at is None:
        if command.via or (command.to and isinstance(aim.place(state, command.to), Square)):
            raise Malformed(
                "Without a grid there is no path.",
                way_out=WayOut("Say how far, like", "move Okra 4"),
            )
        squares = command.squares or (1 if command.to else 0)
        stops = journey.shaft(state, who, journey.here(who), level) or []
        stops += [Stop(None, level)] * squares
    elif command.squares:
        raise Malformed(f"On a grid, say where {who.name} moves: a Square or a name.")
    else:
        stops = _on_the_grid(scene, who, who.at, command, level, speed, through)
    if not stops and not command.to:
        raise Malformed(f"Say where {who.name} moves.")
    if not stops:
        raise Refused(
            f"{who.name} is already at {command.to}, or in Melee Range of it.", rule=Rule.MOVEMENT
        )
    return stops


def _on_the_grid(
    scene: Scene,
    who: Character,
    origin: Square,
    command: Move,
    level: int,
    speed: int,
    through: Sequence[str],
) -> list[Stop]:
    state = scene.state
    goals = [aim.place(state, word) for word in (*command.via, command.to) if word]
    if len(goals) > 20:
        raise Malformed("A move takes 20 waypoints at most.")
    occupancy.check_on_map(state, [goal for goal in goals if isinstance(goal, Square)])
    if goals and isinstance(goals[-1], Square):
        squares = tuple(footprint(goals[-1], who.size).squares())
        occupancy.check_room(state.without(who.partner), who.name, squares, level)

    state = reduce(Battlefield.without, through, state)

    def across(cruising: int) -> Path | None:
        terrain, path = Terrain(state, who, cruising), [origin]
        for goal in goals:
            # A detour for safety must leave enough Speed for the legs after it.
            spare = speed - abs(level - who.verticality) - len(path) + 1
            remaining = _remaining(state, who, goal, level)
            leg = terrain.route(path[-1], remaining, spare if goal is goals[-1] else 0)
            if leg is None:
                return None
            path += leg
        return tuple(path[1:])

    stops = journey.shortest(state, who, level, across)
    if stops is not None:
        return stops
    blocked = f"{who.name} has no free path {f'to {command.to}' if command.to else 'that way'}."
    if not goals or not isinstance(goals[-1], Square):
        raise Refused(blocked, rule=Rule.OCCUPATION)
    scene.require(False, Rule.OCCUPATION, blocked)
    stops = [Stop(goals[-1], who.verticality)]
    if level != who.verticality:
        stops.append(Stop(goals[-1], level))
    return stops


def _remaining(state: Battlefield, who: Character, goal: Square | Body, level: int) -> Remaining:
    if isinstance(goal, Square):
        return goal.distance
    rise = height.gap(range(level, level + 1), height.levels(state, goal))
    reach = who.reach - rise * height.scale(state).squares
    near, size = reach if reach >= 0 else 1, who.size
    blocks = as_blocks(goal.squares)
    # Widen each block by the mover's size, so that distance can be measured from their corner.
    widened = [b._replace(west=b.west - size + 1, north=b.north - size + 1) for b in blocks]
    return lambda at: max(0, min(block.distance(at) for block in widened) - near)


def _too_far(state: Battlefield, who: Character, command: Move, squares: int, speed: int) -> str:
    kind = "Boosted" if command.boost else "Normal"
    limit = f"That is {counted(squares, 'Square')}, and {who.name}'s {kind} Speed is {speed}."
    if not command.boost and speed < squares <= stats.value(state, who, "boosted_speed"):
        limit += " With a Boost it would reach."
    return limit
