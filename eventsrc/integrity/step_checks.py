"""Hold a stored step to the seed, and to what today's rules make of its command."""

from eventsrc import dice
from eventsrc.commands import Answer
from eventsrc.engine.comparison import Disagreement, compare, decide_again
from eventsrc.engine.decision import Referee, Said
from eventsrc.errors import Malformed, Refused
from eventsrc.events import QuestionAsked, Rolled, RoundStarted
from eventsrc.log.entries import Step
from eventsrc.log.timeline import Timeline, events_of
from eventsrc.model.battlefield import Battlefield


def check_dice(timeline: Timeline, seed: bytes, step: Step, before: Battlefield) -> int:
    """Returns how many dice of the engine's the step holds."""
    checked = 0
    made: dict[tuple[int, str, str], int] = {}
    begun = sum(isinstance(event, RoundStarted) for event in step.events)
    for roll in step.events:
        if not isinstance(roll, Rolled):
            continue
        # Any key gives some face, so a cheat could shop for one. An amendment keeps old keys.
        about = roll.key[:3]
        due = made.get(about, before.rolls.get(about, 0))
        made[about] = roll.key.number + 1
        in_time = before.dice_round <= roll.key.round <= before.dice_round + begun
        if not step.amendment and not (in_time and roll.key.number == due):
            raise timeline.chain.damaged(
                f"in entry {step.number}, {roll.key.roller}'s {roll.title} is not the roll "
                "that was due"
            )
        for slot, die in dice.by_slot(roll.dice).items():
            if die.origin in ("table", "standing"):  # Deciding again vouches for the latter.
                continue
            if (
                die.origin != "engine"
                or not die.sides
                or die.face != dice.face(seed, roll.key, slot)
            ):
                raise timeline.chain.damaged(
                    f"in entry {step.number}, {roll.key.roller}'s {roll.title} has a {die.face} "
                    "that the seed does not give"
                )
            checked += 1
        # A salt picks other faces, so one without a reroll on record is a way to cheat.
        if roll.key.salt and not step.amendment and not _was_rerolled(timeline, step, roll):
            raise timeline.chain.damaged(f"entry {step.number} has a reroll that nobody asked for")
    return checked


def comes_out_the_same(referee: Referee, unit: list[Step], before: Battlefield) -> bool:
    """Most commands do, and then one decision vouches for each of their answers too.

    Not where the table was asked for a roll, which goes another way once its answer is at hand.
    """
    recorded = events_of(unit)
    asked = (event.question for event in recorded if isinstance(event, QuestionAsked))
    if isinstance(unit[0].command, Answer) or any(it.kind == "roll" for it in asked):
        return False
    said = [Said.of(step) for step in unit]
    try:
        decision = referee.decide(before.copy(), said, recorded)
    except (Refused, Malformed, LookupError, ValueError):
        return False  # Deciding it step by step says why.
    return decision.parts == tuple(zip(said, (step.events for step in unit), strict=True))


def check_decision(
    timeline: Timeline, referee: Referee, step: Step, state: Battlefield
) -> tuple[Battlefield, Disagreement | None]:
    """Takes over the state at the step's parent, and returns the state after it as recorded."""
    unit = [step]
    if isinstance(step.command, Answer):
        unit = timeline.unit(step.number)
        state, _ = timeline.load(unit[0].parent)
    try:
        today = decide_again(referee, unit, state)
    except (LookupError, ValueError):
        timeline.load(step.number)  # It names a forged step. If it passes, the fault is ours.
        raise
    if today == events_of(unit):
        return state, None
    before, _ = timeline.load(unit[0].parent)
    state = before.copy()
    for part in unit:
        timeline.advance(state, part)
    return state, compare(unit, today, before, timeline.fold)


def _was_rerolled(timeline: Timeline, step: Step, roll: Rolled) -> bool:
    return any(
        (roll.key.roller, roll.key.purpose) in said.extras.rerolls
        and roll.key.salt == dice.salt(said.extras.why)
        for said in timeline.unit(step.number)
    )
