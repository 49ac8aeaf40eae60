"""Setting up, and the ARC's overrides."""

from typing import Annotated, Literal

from attrs import frozen

from eventsrc.commands.base import (
    BodyName,
    CharacterName,
    Command,
    GroupName,
    command,
)
from eventsrc.model.amounts import Modifier, Quantity
from eventsrc.model.campaign import Home
from eventsrc.model.character import Recruit
from eventsrc.model.effects import Change
from eventsrc.model.feature import Feature
from eventsrc.model.house import NO_HOUSE, House
from eventsrc.model.limits import PICTURE_BYTES, Amount, Between, Distance, Several, Text, Word
from eventsrc.model.portrait import Portrait
from eventsrc.model.settings import Settings
from eventsrc.model.squares import Block, Square
from eventsrc.model.standing import Version
from eventsrc.model.technique import Category
from eventsrc.model.zone import Layer


@command("paint", "terrain.painting.paint")
@frozen
class Paint(Command):
    """Lay ground, environment, weather or light on an area, or on the whole Battlefield."""

    layer: Layer
    name: Word
    area: tuple[Block, ...] = ()
    by: CharacterName = ""
    spots: tuple[Square, ...] = ()
    remove: bool = False
    displace: bool = False


@command("create", "arc.setup.create")
@frozen
class Create(Command):
    """Set up the scenario. This is always entry 1."""

    settings: Settings
    bounds: Block
    features: tuple[Feature, ...] = ()
    recruits: tuple[Recruit, ...] = ()
    paints: tuple[Paint, ...] = ()
    seed_hash: bytes = b""
    portraits: tuple[Portrait, ...] = ()
    house: House = NO_HOUSE
    standing: tuple[Version, ...] = ()  # The standing rulings of its campaign.
    campaign: bool = False
    home: Home | None = None  # For a fight: its campaign.
    homebound: tuple[Word, ...] = ()  # The ids of the characters whose results go to the campaign.


@command("add-characters", "arc.arrivals.add_characters")
@frozen
class AddCharacters(Command):
    recruits: tuple[Recruit, ...]
    portraits: tuple[Portrait, ...] = ()
    homebound: tuple[Word, ...] = ()  # The ids of the characters brought from the campaign.


@command("add-features", "arc.setup.add_features")
@frozen
class AddFeatures(Command):
    features: tuple[Feature, ...]


@command("lay-map", "arc.setup.lay_map")
@frozen
class LayMap(Command):
    """Lay an imported map. Its JPEG is stored only here, and not in any event or state."""

    area: Block
    features: tuple[Feature, ...] = ()
    picture: Annotated[bytes, Between(0, PICTURE_BYTES)] = b""


@command("remove", "arc.setup.remove")
@frozen
class Remove(Command):
    what: GroupName


@command("grow", "arc.setup.grow")
@frozen
class Grow(Command):
    side: Literal["north", "east", "south", "west", "all"]
    squares: Distance


@command("set", "arc.overrides.set_field")
@frozen
class Set(Command):
    what: GroupName
    field: Word
    value: Text


@command("configure", "arc.settings.configure")
@frozen
class Configure(Command):
    """Change a setting of the encounter."""

    field: Word
    value: Text


@command("house", "arc.house.change_house")
@frozen
class ChangeHouse(Command):
    """Drop house rules by name, and adopt others. One replaces any other of its name."""

    adopt: House = NO_HOUSE
    drop: tuple[Word, ...] = ()


@command("condition", "arc.adjustments.condition")
@frozen
class Condition(Command):
    who: CharacterName
    name: Word
    stacks: Several | None = None
    rounds: Several | None = None
    remove: bool = False
    foe: CharacterName = ""  # Whom one is Shaken by, or is Compelled or Surging against.


@command("modify", "arc.adjustments.modify")
@frozen
class Modify(Command):
    """A named, timed change to any stats or rolls."""

    who: CharacterName
    name: Word
    changes: tuple[Change, ...] = ()
    rounds: Several | None = None
    remove: bool = False
    amounts: tuple[Modifier, ...] = ()


@command("damage", "arc.adjustments.hurt")
@frozen
class Damage(Command):
    """Take Life or Ki. Soak and Damage Reduction apply only if there is a Category."""

    what: BodyName
    amount: Amount
    category: Category = ""
    by: CharacterName = ""
    ki: bool = False
    scaled: Quantity | None = None  # Replaces `amount` when it is not a plain number.


@command("heal", "arc.adjustments.heal")
@frozen
class Heal(Command):
    who: CharacterName
    amount: Amount
    ki: bool = False
    scaled: Quantity | None = None


@command("always", "arc.adjustments.always", players="who options")
@frozen
class Always(Command):
    """Give a character or a team standing answers. Empty `options` clears them."""

    who: Word
    options: tuple[Word, ...] = ()


@command("roll-battleground", "terrain.battleground.roll_battleground")
@frozen
class RollBattleground(Command):
    """Roll a battleground. `terrain` and `weather` are the number of rolls on each table."""

    terrain: Annotated[int, Between(0, 10)] = 2
    weather: Annotated[int, Between(0, 5)] = 1
    deep: bool = False  # Any water is Underwater too.
