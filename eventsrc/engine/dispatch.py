"""Hand a command to the rule that it names."""

from importlib import import_module

from eventsrc.commands import Answer, Command
from eventsrc.commands.base import DECLARED
from eventsrc.errors import Refused
from eventsrc.rules.character import triggers
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.turns.aftermath import settle


def play(scene: Scene, command: Command) -> None:
    scene.hear_calls()
    perform(scene, command)
    settle(scene)
    triggers.hang_up(scene)


def perform(scene: Scene, command: Command) -> None:
    if isinstance(command, Answer):
        raise Refused("No question is open for that to answer.")
    module, _, rule = DECLARED[type(command)].decided_by.rpartition(".")
    getattr(import_module(f"eventsrc.rules.{module}"), rule)(scene, command)
