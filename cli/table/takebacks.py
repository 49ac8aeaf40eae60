"""Whether a seat must ask the ARC for a takeback, and what the seat is told that it is."""

from cli.table.step_titles import step_title
from eventsrc.commands import Answer, Attack, Move, Next, Use
from eventsrc.encounter import Encounter
from eventsrc.events import QuestionAsked, Rolled
from eventsrc.log.entries import Remark, Step
from eventsrc.log.own_acts import Act, is_by
from eventsrc.model.tags import TAGS
from eventsrc.names import titled
from projections.history import late_reactions


def needs_leave(fight: Encounter, step: Step, seat: str) -> bool:
    """Nothing secret is consulted beyond the step's dice, so asking gives no hidden piece away."""
    if step.amendment or step.number != fight.head:
        return True
    if any(isinstance(event, Rolled | QuestionAsked) for event in step.events):
        return True
    # If others played on and that was undone, the seat may have seen their dice.
    later = fight.entries(after=step.number)
    return not all(isinstance(entry, Remark) or is_by(entry, seat) for entry in later)


def title(act: Act) -> str:
    """Name only what the seat itself sent, since what came of that may be a secret."""
    number = act.step.first_number
    if call := act.reaction:
        return f"{late_reactions.named(call)} at step {number}"
    return f"step {number} ({sent(act.step)})"


def sent(step: Step) -> str:
    match command := step.command:
        case Answer():
            return step_title(step)
        case Attack():
            return f"{command.who} attacks"
        case Move():
            return f"{command.who} moves"
        case Use():
            return f"{command.who}: {command.trait}"
        case Next():
            return "End turn"
    who, verb = getattr(command, "who", ""), titled(TAGS[type(command)])
    return f"{who}: {verb}" if who else verb
