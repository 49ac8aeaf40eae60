"""Which recorded dice a roll may reuse when its command is decided again."""

from collections.abc import Sequence

from eventsrc.events.base import Event
from eventsrc.events.table import QuestionAsked, Rolled
from eventsrc.events.traits import TraitUsed
from eventsrc.model.dice import AGAIN, RAISED, TRAIT


def stand_ins(source: str, about: tuple[str, str], record: Sequence[Event]) -> tuple[str, ...]:
    """The sources in `record` whose dice a roll of this roller and purpose may reuse.

    Before revision 5 no roll had a source, so dice with none may be its own. They are another
    roll's if its kind is newer than that, or if the record does not show its trait using them.
    """
    if not source or source.startswith((AGAIN, RAISED)):
        return (source,)
    if source.startswith(TRAIT):
        used = any(isinstance(it, TraitUsed) and TRAIT + it.trait == source for it in record)
        if not used or any(_is_of(it, source, about) for it in record):
            return (source,)
    return source, ""


def _is_of(event: Event, source: str, about: tuple[str, str]) -> bool:
    if isinstance(event, QuestionAsked):
        return (event.source, (event.question.who, event.question.about)) == (source, about)
    return isinstance(event, Rolled) and (event.key.source, event.key[1:3]) == (source, about)
