"""Taking hold of a character or a Feature, and what can be done with them."""

from typing import Literal

from attrs import field, frozen

from eventsrc.commands.base import (
    Actor,
    BodyName,
    CharacterName,
    Command,
    Direction,
    Place,
    command,
)
from eventsrc.model.limits import Amount, Distance, Word
from eventsrc.model.tags import since


@command("grapple", "combat.grapple.grapple", players="who target")
@frozen
class Grapple(Command):
    who: Actor
    target: CharacterName


@command("escape", "combat.grapple.escape", players="who pin")
@frozen
class Escape(Command):
    """Break out of a Grapple. With `pin`, only shake off being Pinned."""

    who: Actor = ""
    pin: bool = False


@command("release", "combat.grapple.release", players="who")
@frozen
class Release(Command):
    who: Actor = ""


@command("pin", "combat.grapple.pin", players="who")
@frozen
class Pin(Command):
    who: Actor = ""


@command("launch", "combat.grapple.launch", players="who direction squares up down launch")
@frozen
class Launch(Command):
    """Hurl the character whom `who` holds. `squares` defaults to the holder's Might."""

    who: Actor
    direction: Direction
    squares: Distance | None = None
    up: Distance = 0
    down: Distance = 0
    launch: Literal["", "up", "down"] = ""
    into: BodyName = ""
    sudden_stop: bool = False


@command("lift", "movement.lifting.lift", players="who what ground")
@frozen
class Lift(Command):
    """Pick up a Feature or a Square. With `ground`, pick up the nearest free Square."""

    who: Actor
    what: Place = ""
    ground: bool = False


@command("put-down", "movement.lifting.put_down", players="who at")
@frozen
class PutDown(Command):
    who: Actor = ""
    at: Place = ""


@command("throw", "combat.throwing.throw", players="who target wager weapon")
@frozen
class Throw(Command):
    """Throw a Weapon, an item or the carried Feature. On a miss, a Feature goes to `lands`."""

    who: Actor
    target: BodyName
    wager: Amount = 0
    lands: Place = ""
    range: Distance | None = None
    cover: BodyName = ""
    no_cover: bool = False
    weapon: Word = field(default="", metadata=since(3))


@command("disarm", "combat.disarm.disarm", players="who target weapon")
@frozen
class Disarm(Command):
    """Knock a Weapon from the target's hand: `weapon`, or else the first that they wield."""

    who: Actor
    target: CharacterName
    weapon: Word = ""
