"""What the record of a command shows of its rerolls, when it is decided again.

A reroll that the record shows keeps its dice. A new one must not take those of the next roll.
"""

from collections import defaultdict
from collections.abc import Iterable

from attrs import Factory, define

from eventsrc.events import Event, QuestionAsked, Rolled, TraitUsed
from eventsrc.model.dice import DiceKey
from eventsrc.model.rule import Rule

About = tuple[str, str]  # Roller and purpose.


@define
class LeadUp:
    """What came before a roll, since the roller's last one of its kind."""

    causes: set[str] = Factory(set)  # The traits that they used, and the roll's rule.
    asked: tuple[int, ...] = ()  # The dice that the table was first asked for.
    roll: Rolled | None = None


def lead_ups(recorded: Iterable[Event], about: About) -> dict[DiceKey | None, LeadUp]:
    """Map each recorded roll to its lead-up. The key None is for the next, unrecorded roll."""
    found: dict[DiceKey | None, LeadUp] = defaultdict(LeadUp)
    for event in recorded:
        if isinstance(event, TraitUsed) and event.who == about[0]:
            found[None].causes.add(event.trait)
        elif isinstance(event, QuestionAsked):
            if (event.question.who, event.question.about) == about:
                found[None].asked = found[None].asked or event.question.dice
        elif isinstance(event, Rolled) and event.key[1:3] == about:
            found[None].causes.add(event.rule)
            found[None].roll = event
            found[event.key] = found.pop(None)
    # Rolling twice has no event of its own, so it is always a possible cause.
    found[None].causes.add(Rule.ROLLING_TWICE)
    return found
