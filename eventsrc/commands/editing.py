"""What the character editor saves."""

from attrs import frozen

from eventsrc.commands.base import CharacterName, Command, command
from eventsrc.model.character import Recruit
from eventsrc.model.portrait import Portrait


@command("edit-character", "arc.editing.edit")
@frozen
class EditCharacter(Command):
    """Apply the difference between `before` and `after` to a character, and nothing else."""

    who: CharacterName
    before: Recruit
    after: Recruit
    portraits: tuple[Portrait, ...] = ()  # A new portrait. An empty one removes the current one.
