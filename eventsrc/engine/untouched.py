"""Whether an amendment touches a step that older rules decided.

Those rules are gone, so today's stand in for them: if they give the same events with and without
the amendment, the step does not depend on what was changed.
"""

from collections.abc import Iterator, Sequence

from attrs import evolve, fields, has

from eventsrc.engine.decision import Decider, Submission
from eventsrc.engine.sums import first_bad_sum
from eventsrc.errors import Malformed, Refused
from eventsrc.events import Event
from eventsrc.events.base import Impossible
from eventsrc.log.entries import Step
from eventsrc.log.timeline import events_of
from eventsrc.model.battlefield import Battlefield


def same_request(submission: Submission, step: Step) -> bool:
    """Whether both ask the same of the rules. A reason counts only where it salts a reroll."""
    extras = submission.extras
    if not extras.rerolls:
        extras = evolve(extras, why=step.extras.why)
    return (submission.command, extras) == (step.command, step.extras)


def is_untouched(
    decider: Decider, unit: Sequence[Step], original: Battlefield, amended: Battlefield
) -> bool:
    """`unit` was played on `original`, and would now follow `amended`. Neither is changed."""
    # The step keeps its own dice, so the count of earlier rolls is no difference.
    amended = evolve(amended, rolls=original.rolls, dice_round=original.dice_round)
    if amended == original:
        return True
    was, after_original = _trial(decider, unit, original)
    now, after_amended = _trial(decider, unit, amended)
    if was != now:
        return False
    # The stored events may touch values that today's rules do not. They set values outright, so
    # they must not overwrite anything that the amendment changed.
    recorded, kept = events_of(unit), amended.copy()
    try:
        if first_bad_sum(recorded, kept, decider.fold):
            return False
    except (Impossible, Malformed):
        return False
    played = decider.fold(original.copy(), recorded)
    return set(_differences(played, kept)) == set(_differences(after_original, after_amended))


def _trial(
    decider: Decider, unit: Sequence[Step], before: Battlefield
) -> tuple[list[Event] | str, Battlefield]:
    """Today's events or refusal, and the state after. No limit or new question cuts it short."""
    first, *answers = map(Submission.of, unit)
    forced = first._replace(extras=evolve(first.extras, force=True))
    guessing, after = evolve(decider, dry_run=True, supposing=True), before.copy()
    try:
        return guessing.decide(after, [forced, *answers], events_of(unit)).events, after
    except (Refused, Malformed) as error:
        return error.reason, before


def _differences(one: object, other: object, *path: object) -> Iterator[tuple[object, ...]]:
    """Yield the path of each value in which two states differ."""
    if one == other:
        return
    if isinstance(one, dict) and isinstance(other, dict):
        for key in one.keys() | other.keys():
            yield from _differences(one.get(key), other.get(key), *path, key)
    elif has(kind := type(one)) and type(other) is kind:
        for name in (field.name for field in fields(kind) if field.eq):
            yield from _differences(getattr(one, name), getattr(other, name), *path, name)
    else:
        yield path
