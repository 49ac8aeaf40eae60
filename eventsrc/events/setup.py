"""Setting up, and the ARC's overrides."""

from typing import Literal

from attrs import frozen

from eventsrc.events.base import Event
from eventsrc.model.character import Recruit, Sheet
from eventsrc.model.feature import Feature
from eventsrc.model.house import House
from eventsrc.model.limits import Level
from eventsrc.model.settings import Settings
from eventsrc.model.squares import Block, Square
from eventsrc.model.tags import tagged
from eventsrc.model.zone import Zone


@tagged("encounter-created")
@frozen
class EncounterCreated(Event):
    settings: Settings
    bounds: Block
    seed_hash: bytes
    campaign: bool = False


@tagged("setting-changed")
@frozen
class SettingChanged(Event):
    field: str
    was: str
    now: str
    settings: Settings


@tagged("house-changed")
@frozen
class HouseChanged(Event):
    now: House
    adopted: tuple[str, ...] = ()
    dropped: tuple[str, ...] = ()


@tagged("battlefield-grew")
@frozen
class BattlefieldGrew(Event):
    bounds: Block


@tagged("map-laid")
@frozen
class MapLaid(Event):
    area: Block
    features: int


@tagged("character-added")
@frozen
class CharacterAdded(Event):
    recruit: Recruit
    actions: int
    counters: int


@tagged("character-removed")
@frozen
class CharacterRemoved(Event):
    who: str


@tagged("character-renamed")
@frozen
class CharacterRenamed(Event):
    who: str  # The name until now. The sheet has the new one.
    sheet: Sheet


@tagged("character-edited")
@frozen
class CharacterEdited(Event):
    """A character was edited. The changes follow, and `parts` names the edited fields."""

    who: str
    parts: tuple[str, ...]
    scores: tuple[tuple[str, int, int], ...] = ()  # Each changed Score, as it was and as it is.


@tagged("sheet-changed")
@frozen
class SheetChanged(Event):
    who: str
    field: str
    was: str
    now: str
    sheet: Sheet


@tagged("value-set")
@frozen
class ValueSet(Event):
    who: str
    field: Literal["life", "ki", "actions", "counters"]
    was: int
    now: int


@tagged("placed")
@frozen
class Placed(Event):
    """A character was put somewhere without travelling."""

    who: str
    at: Square | None
    verticality: Level


@tagged("environment-set")
@frozen
class EnvironmentSet(Event):
    who: str
    environment: str


@tagged("feature-added")
@frozen
class FeatureAdded(Event):
    feature: Feature


@tagged("feature-removed")
@frozen
class FeatureRemoved(Event):
    name: str


@tagged("feature-changed")
@frozen
class FeatureChanged(Event):
    field: str
    was: str
    now: str
    feature: Feature


@tagged("zone-painted")
@frozen
class ZonePainted(Event):
    zone: Zone


@tagged("zone-faded")
@frozen
class ZoneFaded(Event):
    zone: Zone
