"""Whom an attack is aimed at: named targets within range, or all that an area holds."""

from typing import NamedTuple

from eventsrc.commands import Attack
from eventsrc.errors import Malformed, Refused
from eventsrc.model.battlefield import Battlefield, Body
from eventsrc.model.character import Character
from eventsrc.model.rule import Rule
from eventsrc.model.squares import COMPASS, NOWHERE, Block, Heading, Square, as_blocks
from eventsrc.model.technique import Technique
from eventsrc.names import counted, listed
from eventsrc.rules.character import hiding
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.geometry import aim, areas, occupancy
from eventsrc.rules.geometry.areas import Area
from eventsrc.rules.tables import sizes
from eventsrc.rules.tables.numbers import Numbers
from eventsrc.worded import Worded

EXPLOSIONS = "explosions"
THROWN = "thrown"  # A kind of attack.


class Targets(NamedTuple):
    bodies: list[Body]
    shape: str = ""
    area: tuple[Block, ...] = ()


def named(scene: Scene, attacker: Character, command: Attack) -> list[Body]:
    bodies = [scene.state.body(name) for name in dict.fromkeys(command.targets)]
    for body in bodies:
        if body is attacker:
            raise Refused(
                f"{attacker.name} cannot attack themselves. The ARC can take their Life directly.",
                rule=Rule.ATTACK,
            )
        if isinstance(body, Character) and body.status == "fled":
            raise Refused(f"{body.name} has left the fight.", rule=Rule.FLEEING)
        if isinstance(body, Character):
            scene.require(body.active, Rule.DEFEATED, f"{body.name} is Defeated.")
    return bodies


def check_aware(scene: Scene, attacker: Character, command: Attack, technique: Technique) -> None:
    """Refuse to aim at someone Hidden.

    Without a grid, an area's targets are only caught in it, and so are allowed.
    """
    if attacker.footprint or not technique.area:
        toward = "" if command.toward in COMPASS else command.toward
        hiding.require_aware(scene, attacker, *command.targets, command.centre, toward)


def range_to(state: Battlefield, attacker: Character, target: Body, command: Attack) -> int:
    """Return the measured range. Without a grid, use the stated one, or else 1 Square."""
    measured = occupancy.distance(state, attacker, target)
    if measured is not None:
        return measured
    stated = 1 if command.range is None or command.assault else command.range
    return stated + occupancy.rise(state, attacker, target)


def chosen(
    scene: Scene, attacker: Character, command: Attack, technique: Technique, bodies: list[Body]
) -> Targets:
    state = scene.state
    if command.range is not None and state.settings.grid:
        raise Malformed(
            Worded(
                "--range is for play without a grid. On a grid the range is measured.",
                plain="On a grid the range is measured, so leave it empty.",
            )
        )
    if technique.profile == "Concentrated":
        narrow = Area.parse(technique.area).magnitude <= areas.STANDARD
        scene.require(narrow, Rule.TECHNIQUES, "A Concentrated attack is never above Standard.")
    if technique.area and attacker.footprint:
        return _in_the_area(scene, attacker, attacker.footprint, command, technique, bodies)
    if not technique.area and (command.centre or command.toward):
        raise Malformed(
            Worded(
                "--centre and --toward aim an area. Add --area sphere, cone or line.",
                plain="Only an area is aimed. Choose a Sphere, a Cone or a Line.",
            )
        )
    if not bodies:
        raise Malformed(f"Say whom {attacker.name} attacks.")
    if technique.area:
        area = Area.parse(technique.area)
        for body in bodies:
            level = areas.within_reach(state, attacker, area, body)
            scene.require(level, Rule.AREAS, f"{body.name} is too far above or below that area.")
        most = areas.furthest(area, technique, attacker.reach, sizes.long_range(state, attacker))
        if area.shape == "sphere" and Numbers(state, attacker, scene.moment).switched(
            "self-centred"
        ):
            most = areas.radius(area)
        if most is not None and command.range is not None and not technique.assault:
            short = f"That {area.shape.title()} reaches {counted(most, 'Square')} at most."
            scene.require(command.range <= most, Rule.AREAS, short)
        return Targets(bodies, str(area))
    for body in bodies:
        _check_reach(
            scene, attacker, technique, body.name, range_to(state, attacker, body, command)
        )
    return Targets(bodies)


def check_the_foe(scene: Scene, who: Character, bodies: list[Body], command: Attack) -> None:
    """Enforce a compulsory target and a melee-only limit, and warn about attacking Allies."""
    state, numbers = scene.state, Numbers(scene.state, who, scene.moment)
    if bond := numbers.switched("fixed-target"):
        foes = [
            it.source for name in ("surging", "compelled") for it in who.conditions.get(name, ())
        ]
        foe = next((it for it in state.standing() if foes and it.name == foes[0]), None)
        if foe and foe not in bodies and not foe.hides_from(who):
            scene.require(
                False, bond.rule, f"{who.name} is {bond.label}, and must attack {foe.name}."
            )
    if short := numbers.switched("melee-only"):
        near = all(range_to(state, who, body, command) <= who.reach for body in bodies)
        scene.require(near, short.rule, f"{short.label} holds that attack to Melee Range.")
    allies = [
        it.name
        for it in bodies
        if it.name in command.targets and isinstance(it, Character) and who.is_ally(it)
    ]
    if allies:
        scene.remind(f"{listed(allies)} {'are' if allies[1:] else 'is'} on {who.name}'s own side.")


def backfires(numbers: Numbers, command: Attack, technique: Technique, targets: Targets) -> bool:
    """Whether a Volatile Explosion catches its maker. Without a grid, the stated range decides."""
    if not (targets.shape and numbers.switched("volatile")):
        return False
    area, who = Area.parse(targets.shape), numbers.who
    if area.shape != "sphere":
        return False
    if who.at:
        return any(block.holds(square) for block in targets.area for square in who.squares)
    around = technique.profile == "Sweeping" or bool(numbers.switched("self-centred"))
    return around or (1 if command.range is None else command.range) <= areas.radius(area)


def _check_reach(scene: Scene, who: Character, technique: Technique, aimed: str, far: int) -> None:
    if technique.foundation in ("", "physical") and not scene.moment.says("kind", THROWN):
        limit = (
            f"{aimed} is {counted(far, 'Square')} away, outside {who.name}'s Melee Range. "
            "Move closer, or attack with Energy, Magic or an Assault."
        )
        scene.require(far <= who.reach, Rule.RANGE, limit)


def _burst_at(target: Block, attacker: Block) -> Block:
    """Centre a Sphere on whichever of the target's middle Squares is nearest the attacker."""
    x, y = aim.centre(attacker)
    middle = aim.middle(target).squares()
    return aim.outline(min(middle, key=lambda it: abs(2 * it.x - x) + abs(2 * it.y - y)))


def _check_short_of_long_range(
    scene: Scene, attacker: Character, own: Block, spot: Block, technique: Technique
) -> None:
    limit = f"{spot} is at Long Range, and a {technique.profile} attack is aimed short of that."
    long_range = sizes.long_range(scene.state, attacker)
    scene.require(own.distance(spot.middle) < long_range, Rule.TECHNIQUES, limit)


def _wave(
    scene: Scene,
    attacker: Character,
    own: Block,
    command: Attack,
    technique: Technique,
    bodies: list[Body],
) -> set[Square]:
    """Run a Wave both ways through the Square aimed at, or else out from the attacker."""
    state, area = scene.state, Area.parse(technique.area)
    point = COMPASS.get(command.toward)
    word = command.centre or ("" if point else command.toward)
    spot = aim.place(state, word) if word else next(iter(bodies), attacker)
    heading = point or aim.between(attacker, spot)
    if command.centre and command.toward and not point:
        heading = aim.between(spot, aim.place(state, command.toward))
    elif not point and heading != NOWHERE:
        east, south = heading
        heading = Heading(east, 0) if abs(east) >= abs(south) else Heading(0, south)
    if heading == NOWHERE:
        raise Malformed("Aim the Wave: give its centre, what it goes toward, or both.")
    cardinal = not (heading.east and heading.south)
    scene.require(cardinal, Rule.TECHNIQUES, "A Wave runs north, east, south or west.")
    if spot is attacker:
        return areas.ray(state, area, own, heading, technique.length)
    through = _burst_at(aim.outline(spot), own)
    occupancy.check_on_map(state, through.corners)
    _check_short_of_long_range(scene, attacker, own, through, technique)
    return areas.through(state, area, through.middle, heading, technique.length)


def _in_the_area(
    scene: Scene,
    attacker: Character,
    own: Block,
    command: Attack,
    technique: Technique,
    bodies: list[Body],
) -> Targets:
    state, area = scene.state, Area.parse(technique.area)
    if area.shape == "sphere":
        if command.toward:
            raise Malformed(
                Worded(
                    "A Sphere is aimed with --centre, not --toward.",
                    plain="A Sphere is aimed at its centre, not in a direction.",
                )
            )
        spot = aim.place(state, command.centre) if command.centre else [*bodies, attacker][0]
        if technique.profile == "Sweeping":
            around = not command.centre or spot is attacker
            scene.require(around, Rule.TECHNIQUES, f"Sweeping is centred on {attacker.name}.")
            spot = attacker if around else spot
        if bond := Numbers(state, attacker, scene.moment).switched("self-centred"):
            around = not command.centre or spot is attacker or spot in attacker.squares
            scene.require(
                around, EXPLOSIONS, f"{bond.label} centres the Sphere on {attacker.name}."
            )
            spot = attacker if around else spot
        centre = own if spot is attacker else _burst_at(aim.outline(spot), own)
        occupancy.check_on_map(state, centre.corners)
        if not technique.widespread:
            _check_reach(scene, attacker, technique, str(centre), own.distance(centre.middle))
        if technique.profile == "Clearing":
            _check_short_of_long_range(scene, attacker, own, centre, technique)
        squares = areas.sphere(state, area, centre)
    elif technique.profile == "Wave" and area.shape == "line":
        squares = _wave(scene, attacker, own, command, technique, bodies)
    else:
        if word := command.toward or command.centre:
            heading = aim.heading(state, word, attacker)
        else:
            heading = aim.between(attacker, bodies[0]) if bodies else NOWHERE
        if heading == NOWHERE:
            raise Malformed(f"Aim the {area.shape.title()} toward a direction, Square or name.")
        squares = areas.ray(state, area, own, heading, technique.length)
    caught = [
        body
        for body in areas.caught(state, attacker, area, squares)
        if not (technique.spare_allies and isinstance(body, Character) and attacker.is_ally(body))
    ]
    for body in bodies:
        if body not in caught:
            scene.require(False, Rule.AREAS, f"{body.name} is outside that area.")
            caught.append(body)
    aimed = state.characters.get(command.centre)
    if aimed and aimed not in caught and aimed.verticality != attacker.verticality:
        scene.remind(f"The area misses {aimed.name}: it spreads from {attacker.name}'s own level.")
    return Targets(caught, str(area), as_blocks(squares))
