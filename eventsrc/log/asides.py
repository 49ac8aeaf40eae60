"""Steps that are no part of play, so that the action before them can still be reacted to.

A late reaction plays them again after the action. So a step that states anything which the action
could change, such as Life or a Square, is no aside: it would overwrite what the reaction did.
"""

from eventsrc.commands import Always, EditCharacter, Set
from eventsrc.events import QuestionAsked, Rolled
from eventsrc.log.entries import Step
from eventsrc.log.timeline import Timeline

MOST_ASIDES = 20


def is_aside(step: Step) -> bool:
    command = step.command
    if not isinstance(command, EditCharacter | Set):
        return isinstance(command, Always)
    from eventsrc.fields import edits  # Imported late for a faster start.

    if isinstance(command, Set):
        touched = {command.field.partition(".")[0]}
    else:
        touched = set(edits.changed(command.before, command.after))
    plays = any(isinstance(event, Rolled | QuestionAsked) for event in step.events)
    return not plays and touched <= edits.PLAYERS_FIELDS - {"name", "resources"}


def latest_action(timeline: Timeline, head: int) -> tuple[list[Step], list[Step]]:
    """The steps of the latest action at `head`, and the asides that have followed it."""
    asides: list[Step] = []
    while len(asides) < MOST_ASIDES and is_aside(step := timeline.step(head)):
        asides.insert(0, step)
        head = step.parent
    return timeline.unit(head), asides
