"""Maneuvers: Blockade. It is declared, ahead or late, and never asked for."""

from collections.abc import Iterable, Iterator

from eventsrc.commands.extras import Reply
from eventsrc.events import ActionsChanged, Event, Halted, KiRegained, KiSpent, ManeuverUsed
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.character import Character
from eventsrc.model.effects import Effect
from eventsrc.model.squares import Square
from eventsrc.model.terms import Working
from eventsrc.rules.character import actions, durations, effects, exploit, hiding, rolls
from eventsrc.rules.core import questions
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.geometry import occupancy
from eventsrc.rules.geometry.paths import Path, Terrain
from eventsrc.rules.movement import itinerary, journey
from eventsrc.rules.movement.journey import Stop
from eventsrc.rules.tables import ki, stats

BLOCKADE = "blockade"


def check_not_barred(scene: Scene, who: Character) -> None:
    barred = f"{who.name} is Blockaded, and has no more Movement this turn."
    scene.require(not who.effects_of("blockaded"), BLOCKADE, barred)


def attempts(scene: Scene, mover: Character) -> Iterator[tuple[Character, list[Stop]]]:
    """Yield each who may Blockade this move, in the order declared, with their way there."""

    def futile(reply: Reply) -> object:
        who = scene.state.characters.get(reply.who)
        return not who or who is mover or _hindrance(scene.state, who, mover, reply, way=[])

    first: dict[str, Reply] = {}
    for reply in scene.seek("", BLOCKADE, futile=futile):
        if reply.who != mover.name:
            first.setdefault(reply.who, reply)
    for name, reply in first.items():
        with scene.carrying_out(name, BLOCKADE):
            unseen = mover.sheet.hidden and not scene.forced  # Any reason would give them away.
        if unseen or (who := scene.state.characters.get(name)) is None:
            continue
        way = _way(scene.state, who, mover, reply.argument)
        if questions.use_reaction(scene, reply, _hindrance(scene.state, who, mover, reply, way)):
            yield who, way or []


def holds(
    scene: Scene,
    who: Character,
    way: list[Stop],
    mover: Character,
    squares: int,
    paid: Iterable[Event],
) -> bool:
    """Try a Blockade on a move of so many Squares, which the events `paid` paid for."""
    if who.at is None:
        scene.remind(f"Without a grid, that takes {mover.name} to be within {who.name}'s Speed.")
    with scene.following(actions.counter(scene, who, BLOCKADE, BLOCKADE)):
        with scene.carrying_out(who.name, BLOCKADE):
            scene.pay(who, _price(who))
        scene.flush_signals()
        own, theirs = rolls.save(scene, who, "impulsive"), rolls.save(scene, mover, "impulsive")
        with scene.because(clash := rolls.clashed(scene, "Blockade", own, theirs), BLOCKADE):
            if clash.won:
                journey.go(scene, who, way, "move", BLOCKADE)
                with scene.because(Halted(mover.name, "blockade", squares), BLOCKADE):
                    _refund(scene, mover, paid)
                    _bar(scene, mover, who)
            else:
                exploit.provoke(scene, who, [mover], "fails to Blockade")
    return clash.won


def _refund(scene: Scene, mover: Character, paid: Iterable[Event]) -> None:
    name = mover.name
    for it in paid:
        if isinstance(it, ManeuverUsed) and it.actions:
            left = mover.actions + it.actions
            scene.emit(ActionsChanged(name, it.actions, left, "no move made"), BLOCKADE)
        elif isinstance(it, KiSpent):
            back = Working.of(it.amount, "paid for the move", name, BLOCKADE)
            ki_left = mover.ki + it.amount
            scene.emit(KiRegained(name, it.amount, ki_left, back.terms, it.capacity), BLOCKADE)


def _bar(scene: Scene, mover: Character, by: Character) -> None:
    if scene.state.started:  # Free play has no turn for it to end with.
        until = durations.end_of_this_turn(scene.state)
        barred = Effect("Blockaded", "blockaded", BLOCKADE, until, about=by.name)
        effects.begin(scene, mover, barred)


def _price(who: Character) -> Working:
    return ki.cost(2, who, "Blockade", BLOCKADE)


def _hindrance(
    state: Battlefield, who: Character, mover: Character, reply: Reply, way: list[Stop] | None
) -> str:
    name = who.name
    if not who.active:
        return f"{name} is out of the fight."
    if who.is_ally(mover):
        return f"{mover.name} is no Opponent of {name}'s."
    if mover.hides_from(who):
        return hiding.hindrance(who, mover)
    if state.started and not actions.can_counter(state, who):
        return f"{name} has no Counter Action to spend."
    for switch in ("no-maneuvers", "no-movement"):
        if bar := stats.switched(state, who, switch):
            return f"{name} cannot move, because of {bar.label}."
    if who.partner:
        return f"{name} is in a Grapple, and cannot step in."
    if occupancy.apart(state, who, mover) > stats.value(state, who, "speed"):
        return f"{mover.name} is beyond {name}'s Normal Speed."
    if way is None:
        where = "That is no free Square" if reply.argument else "There is no free Square"
        return f"{where} beside {mover.name} within {name}'s Normal Speed."
    return ki.shortfall(state, who, ki.spending(state, who, _price(who)).amount)


def _way(state: Battlefield, who: Character, mover: Character, word: str) -> list[Stop] | None:
    """The stops to the named Square beside the mover, or else to the nearest one."""
    flies = state.settings.flight and who.has("flight") and stats.can_soar(who)
    level = mover.verticality if flies else who.verticality
    if not (who.at and mover.footprint):
        return journey.shaft(state, who, journey.here(who), level)
    origin, speed = who.at, stats.value(state, who, "speed")
    named, terrain = Square.named(word), Terrain(state, who, level)
    around = mover.footprint.grown(who.size).within(state.bounds).squares()
    near = [it for it in around if origin.distance(it) <= speed and (not word or it == named)]
    ways = []
    for goal in sorted(near, key=lambda it: (it.x - origin.x) ** 2 + (it.y - origin.y) ** 2):
        [there] = journey.along(who, [Stop(goal, level)])
        if terrain.free(goal) and occupancy.apart(state, there, mover) <= 1:
            way = _route(state, who, origin, Stop(goal, level), speed)
            if way is not None:
                ways.append(way)
    return min(ways, key=len, default=None)


def _route(
    state: Battlefield, who: Character, origin: Square, goal: Stop, speed: int
) -> list[Stop] | None:
    def across(cruising: int) -> Path | None:
        spare = speed - abs(goal.level - who.verticality)
        return Terrain(state, who, cruising).route(origin, (goal.at or origin).distance, spare)

    way = journey.shortest(state, who, goal.level, across)
    if way is None:
        return None
    held = stats.value(state, itinerary.held_back(state, who, way), "speed")
    return way if len(way) <= min(speed, held) else None
