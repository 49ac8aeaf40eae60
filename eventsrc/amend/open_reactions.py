"""The late reactions that are open to a character. Each is a dry run, so no rule is repeated."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from attrs import evolve

from eventsrc.amend.later_steps import Action
from eventsrc.amend.reaction import ANSWERS, Open, replaying, tried
from eventsrc.amend.survey import Survey
from eventsrc.commands.extras import Call, Reaction, Reply
from eventsrc.engine.decision import Decider
from eventsrc.errors import Malformed, Refused
from eventsrc.events import Event, ManeuverUsed, QuestionAnswered, Rolled
from eventsrc.log.asides import latest_action
from eventsrc.log.entries import Step
from eventsrc.log.timeline import Timeline, events_of
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.question import REACTIONS
from eventsrc.rules.character import trait_calls, trait_targets, triggers
from eventsrc.rules.tables import book

_FOR_A_ROLL = ("karmic-boost", "karmic-chance")


class Candidates(NamedTuple):
    """The latest action, and the reactions to it that are worth a dry run. It is never changed."""

    steps: list[Step]
    asides: list[Step]
    start: Battlefield
    now: Battlefield
    reactions: Mapping[str, Sequence[Reaction]]  # By character.


def candidates(timeline: Timeline, decider: Decider, cast: Iterable[str]) -> Candidates:
    """Find those of all the `cast`, by deciding the action once."""
    head = timeline.chain.last().head
    (steps, asides), (now, _) = latest_action(timeline, head), timeline.load(head)
    if not steps[0].parent:
        return Candidates(steps, asides, now, now, {})
    start, _ = timeline.load(steps[0].parent)
    cast, recorded = [who for who in cast if who in now.characters], events_of(steps)
    replies = [it for who in cast for it in _replies(who, recorded)]
    calls = [
        Call(who, name)
        for who in cast
        for name in triggers.waiting_to_be_called(book.of(now), now.characters[who])
    ]
    if (replies or calls) and (survey := _survey(timeline, decider, steps, start, replies)):
        replies = [it for it in replies if it not in survey.unsought]
        calls = [it for it in calls if it in survey.called_for or _needs_no_trigger(start, it)]
    found: dict[str, list[Reaction]] = {who: [] for who in cast}
    for who, option, argument in replies:
        found[who].append(Reaction(who, option, argument))
    for who, name in calls:
        targets = trait_targets.offered(now, now.characters[who], name) or [""]
        found[who] += (Reaction(who, name, target) for target in targets)
    return Candidates(steps, asides, start, now, found)


def open_to(
    timeline: Timeline, decider: Decider, among: Candidates, who: str, own: Container[str] | None
) -> Iterator[Open]:
    """`own` holds the characters of the seat that asks, and is None for the ARC."""
    for reaction in among.reactions.get(who, ()):
        with suppress(Refused, Malformed):
            yield tried(
                timeline, decider, among.steps, among.asides, among.start, among.now, reaction, own
            )


def _replies(who: str, recorded: Sequence[Event]) -> Iterator[Reply]:
    if any(isinstance(it, Rolled | QuestionAnswered) for it in recorded):
        rolls = (it.key for it in recorded if isinstance(it, Rolled))
        purposes = dict.fromkeys(
            key.purpose for key in rolls if key.roller == who and key.purpose != "karma"
        )
        for option in (*ANSWERS, *REACTIONS):
            for argument in purposes if option in _FOR_A_ROLL else [""]:
                yield Reply(who, option, argument)
    elif any(isinstance(it, ManeuverUsed) and it.maneuver == "movement" for it in recorded):
        yield Reply(who, "blockade")  # A move needs no dice, and so may have none.


def _survey(
    timeline: Timeline,
    decider: Decider,
    steps: list[Step],
    start: Battlefield,
    replies: Iterable[Reply],
) -> Survey | None:
    """None if today's rules refuse the action, since they may not with a reaction."""
    plain = not any(step.extras.answers or step.extras.force for step in steps)
    survey = Survey(set(replies), trusting=plain)
    [action] = Action.each_of(steps)
    again = replaying(timeline, evolve(decider, scene=survey.scene), steps, start)
    try:
        again.play([evolve(action, is_new=True)], {})
    except (Refused, Malformed):
        return None
    return survey


def _needs_no_trigger(state: Battlefield, call: Call) -> bool:
    try:
        rows = trait_calls.find(book.of(state), state.character(call.who), call.trait)
    except Malformed:
        return False  # They gained it during the action, so they could not have declared it.
    return any(it.trait.when in ("", "use") for it in rows)
