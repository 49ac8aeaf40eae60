"""Battlefields: Leaving a Battlefield. What spoils an escape."""

from eventsrc.events import FleeingChanged
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.character import Character
from eventsrc.model.rule import Rule
from eventsrc.rules.core.scene import Scene


def under_way(state: Battlefield, who: Character) -> bool:
    """Both Actions are spent, or the first is and there is still time for the second."""
    return who.fleeing or ("flee" in who.this_round and who.name in state.acting)


def spoil(scene: Scene, who: Character, reason: str) -> None:
    if under_way(scene.state, who):
        scene.emit(FleeingChanged(who.name, False, reason), Rule.FLEEING)
