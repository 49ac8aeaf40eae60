"""A late reaction: the latest action is amended to hold it, with the same dice."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from attrs import evolve

from eventsrc import dice, names
from eventsrc.amend.amendment import Amended
from eventsrc.amend.branch import store_branch
from eventsrc.amend.later_steps import Action, LaterSteps, dice_of
from eventsrc.amend.needs_leave import needs_leave
from eventsrc.amend.older_steps import as_decided_today, differing_today
from eventsrc.commands import Answer
from eventsrc.commands.extras import Call, Extras, Reaction, Reply
from eventsrc.corrections import REVISION
from eventsrc.engine import outcomes, resolve
from eventsrc.engine.comparison import decide_again
from eventsrc.engine.decision import Decider, Submission
from eventsrc.errors import Refused, WayOut
from eventsrc.events import Event, QuestionAnswered, QuestionAsked, Rolled
from eventsrc.log import codec, earlier_answers, remarks
from eventsrc.log.asides import latest_action
from eventsrc.log.entries import Step, Writer
from eventsrc.log.timeline import Timeline, events_of
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.character import Character
from eventsrc.model.dice import DiceKey
from eventsrc.model.question import INTERVENTIONS, OPTIONS, REACTIONS
from eventsrc.model.rule import Rule
from eventsrc.rules.character import trait_targets, triggers
from eventsrc.rules.tables import book
from eventsrc.worded import Worded

# The answers that can be changed late, each with its kind of question.
ANSWERS = {
    option: kind
    for kind, options in OPTIONS.items()
    if kind not in ("roll", "wager")
    for option in options
    if option != "none"
}
_ASKING = (QuestionAsked, QuestionAnswered)


class Open(NamedTuple):
    """A reaction that would come into play, with the action as it was and as it would be."""

    reaction: Reaction
    was: Sequence[Event]
    now: Sequence[Event]
    needs_leave: bool


def react(timeline: Timeline, decider: Decider, writer: Writer, reaction: Reaction) -> Amended:
    """Add a late reaction. The caller holds the transaction, and a dry run writes nothing."""
    head = timeline.chain.last().head
    steps, asides, start, before = _latest(timeline)
    first, reaction = steps[0], _spelled_out(reaction, before)
    corrected = differing_today(decider, steps, start.copy())
    again = _decided(
        timeline, decider, steps, start, before, reaction, by_seat=writer.role == "player"
    )
    _follow_with(asides, again, events_of(steps))
    choice, why = reaction.choice, reaction.extras.why
    title = names.titled(choice) if choice in (*ANSWERS, *REACTIONS) else choice
    told = f"{reaction.who} reacts late: {title} {reaction.argument}".strip()
    text = f"is amended, as {told}{f' ({why[:1500]})' if why else ''}"
    remark = remarks.make(timeline, "amendment", first.number, text, writer)
    remark = evolve(remark, late=True, why=why[:1500])
    stored = store_branch(timeline, again, first.parent, remark, why)
    return Amended(
        remark.number,
        first.number,
        head,
        before,
        as_decided_today(timeline, decider, steps + asides, start, {}) if corrected else before,
        again.state,
        tuple(corrected),
        {},
        tuple(stored),
        again.decisions[0].unasked,
        (),
    )


def try_for_seat(
    timeline: Timeline, decider: Decider, reaction: Reaction, own: Container[str]
) -> Open:
    """Try a reaction as the seat that plays `own`. `decider` must be a dry run's."""
    steps, asides, start, now = _latest(timeline)
    return tried(timeline, decider, steps, asides, start, now, _spelled_out(reaction, now), own)


def replaying(
    timeline: Timeline, decider: Decider, steps: list[Step], start: Battlefield
) -> LaterSteps:
    # The reaction may do away with a roll whose faces were given, which deserves no warning.
    spare = frozenset((it.who, it.purpose) for step in steps for it in step.extras.rolls)
    return LaterSteps(
        timeline, evolve(decider, spare=spare, asks_table=True), start, dice_of(steps)
    )


def _latest(timeline: Timeline) -> tuple[list[Step], list[Step], Battlefield, Battlefield]:
    """The steps of the latest action, the asides after it, and the states before and after all."""
    head = timeline.chain.last().head
    steps, asides = latest_action(timeline, head)
    if not steps[0].parent:
        raise Refused("Nothing has happened yet to react to.")
    return steps, asides, timeline.load(steps[0].parent)[0], timeline.load(head)[0]


def _follow_with(asides: list[Step], again: LaterSteps, recorded: Sequence[Event]) -> None:
    """Play the asides again. No step can follow an open question, so the action must be whole.

    A new die could lead to a question, and a refusal then would give the die away.
    """
    if not asides:
        return
    if again.state.question or _dice_in(again.decisions[0].events) - _dice_in(recorded):
        raise Refused(
            "It is too late for a reaction that needs a new die or answer, unless the ARC undoes "
            "what followed that action.",
            rule=Rule.LATE_REACTIONS,
        )
    again.play([evolve(it, is_new=True) for it in Action.each_of(asides)], {})


def _dice_in(events: Sequence[Event]) -> set[tuple[DiceKey, dice.Slot]]:
    rolls = (it for it in events if isinstance(it, Rolled))
    return {(roll.key, slot) for roll in rolls for slot in dice.by_slot(roll.dice)}


def tried(
    timeline: Timeline,
    decider: Decider,
    steps: list[Step],
    asides: list[Step],
    start: Battlefield,
    now: Battlefield,
    reaction: Reaction,
    own: Container[str] | None,
) -> Open:
    [action] = Action.each_of(steps)
    again = _decided(timeline, decider, steps, start, now, reaction, by_seat=own is not None)
    [decision] = again.decisions
    _follow_with(asides, again, action.recorded)
    added = _declared(reaction)
    asks = own is not None and needs_leave(action, decision, added, own, now)
    if own is not None and reaction.extras.rolls:
        # The dry run may stop at a new question, short of the roll that these faces would replace.
        typed = earlier_answers.typed_rolls(timeline, steps)
        made = {it.key[1:3] for it in decision.events if isinstance(it, Rolled)}
        made &= {it.key[1:3] for it in action.recorded if isinstance(it, Rolled)}
        given = resolve.extras(reaction.extras, start.characters).rolls
        asks |= any(it[:2] in typed - made for it in given)
    return Open(reaction, action.recorded, decision.events, asks)


def _spelled_out(reaction: Reaction, state: Battlefield) -> Reaction:
    who = state.characters[resolve.character(reaction.who, state)]
    choices = [*ANSWERS, *REACTIONS, *_traits(state, who)]
    whole = f"{reaction.choice} {reaction.argument}"
    if names.folded(whole) in map(names.folded, choices):  # An unquoted multi-word name.
        reaction = evolve(reaction, choice=whole, argument="")
    choice, argument = names.resolve(reaction.choice, choices, "reaction"), reaction.argument
    if argument and choice not in (*ANSWERS, *REACTIONS):
        argument = trait_targets.named(state, who, argument)
    return evolve(reaction, who=who.name, choice=choice, argument=argument)


def _declared(reaction: Reaction) -> Call:
    """A reaction as its step records it. A trait's argument is its target."""
    call = Call(reaction.who, reaction.choice)
    return call if reaction.choice in (*ANSWERS, *REACTIONS) else call.on(reaction.argument)


def _traits(state: Battlefield, who: Character) -> list[str]:
    return [
        *(trait.name for trait in who.sheet.every_trait),
        *triggers.waiting_to_be_called(book.of(state), who),
    ]


def _decided(
    timeline: Timeline,
    decider: Decider,
    steps: list[Step],
    start: Battlefield,
    now: Battlefield,
    reaction: Reaction,
    *,
    by_seat: bool,
) -> LaterSteps:
    who, choice = reaction.who, reaction.choice
    if (asked := now.question) and (asked.who, asked.kind) == (who, ANSWERS.get(choice)):
        raise Refused(
            f"{who} is being asked now, so that is not late.",
            way_out=WayOut("Go on with", f"answer {choice}"),
            rule=Rule.QUESTION,
        )
    [action] = Action.each_of(steps)
    again = replaying(timeline, decider, steps, start)
    told = resolve.extras(reaction.extras, start.characters)
    if by_seat and any(step.extras.force for step in steps):
        told = told.held_to_the_rules(_declared(reaction))
    again.play([_holding(action, reaction, told)], {})
    [decision] = again.decisions
    unasked = any(_declared(reaction) in submission.extras.late for submission in decision.unasked)
    if (
        unasked
        or Call(who, choice) in decision.unused_calls
        or _same(_without_it(decider, steps, start), decision.events)
    ):
        aside = (why for it, why in decision.hindered if it == Call(who, choice))
        if hindrance := next(aside, ""):
            raise Refused(hindrance, rule=Rule.LATE_REACTIONS)
        answers = (it for it in action.recorded if isinstance(it, QuestionAnswered))
        if any((it.who, it.option) == (who, choice) for it in answers):
            already = f"{who} already answered with {names.titled(choice)}, and it stands."
            raise Refused(already, rule=Rule.LATE_REACTIONS)
        raise Refused(
            Worded(
                f"{who}'s {names.titled(choice)} would not come into play at entry "
                f"{steps[0].first_number}.",
                plain=f"{who}'s {names.titled(choice)} would not come into play in that step.",
            ),
            way_out=WayOut("For an earlier step", "amend ENTRY --with -- --answer WHO=CHOICE"),
            rule=Rule.LATE_REACTIONS,
        )
    return again


def _without_it(decider: Decider, steps: list[Step], start: Battlefield) -> Sequence[Event]:
    """The action with no reaction added. What today's rules change in it is not the reaction's."""
    if steps[-1].revision < REVISION:
        today = decide_again(evolve(decider, asks_table=True), steps, start.copy())
        if isinstance(today, list):
            return today
    return events_of(steps)


def _same(recorded: Sequence[Event], events: Sequence[Event]) -> bool:
    """Whether the outcomes match, ignoring the extra question that a late choice records."""
    was, now = ([it for it in told if not isinstance(it, _ASKING)] for told in (recorded, events))
    return outcomes.agree(was, now)


def _holding(action: Action, reaction: Reaction, told: Extras) -> Action:
    """Put a reaction into an action, replacing their answer step or else joining the command."""
    who, choice, argument = reaction.who, reaction.choice, reaction.argument
    submission, place, kind = list(action.submission), 0, ANSWERS.get(choice)
    for index, it in enumerate(submission):
        if isinstance(it.command, Answer) and (it.command.who, it.command.topic) == (who, kind):
            place = index
    if place:
        answer = Answer(choice, argument, who=who, topic=kind or "")
        submission[place] = submission[place]._replace(command=answer, line=reaction.line)
    elif kind:
        submission = [_without_answer(it, who, kind, action.recorded) for it in submission]
    elif choice in INTERVENTIONS:
        submission = [_without_late_intervention(it, who) for it in submission]
    if not (place or kind or choice in REACTIONS):
        told = evolve(told, traits=(_declared(reaction), *told.traits))
    elif not place:
        told = evolve(told, answers=(Reply(who, choice, argument), *told.answers))
    # A choice that is made anew is held to the rules only if a seat makes it this time.
    submission = [_without_strict(it, _declared(reaction)) for it in submission]
    extras = submission[place].extras.joined(evolve(told, why="", late=(_declared(reaction),)))
    submission[place] = submission[place]._replace(extras=codec.checked(extras, Extras))
    return evolve(action, submission=tuple(submission), is_new=True)


def _without_strict(submission: Submission, choice: Call) -> Submission:
    strict = tuple(it for it in submission.extras.strict if it != choice)
    return submission._replace(extras=evolve(submission.extras, strict=strict))


def _without_late_intervention(submission: Submission, who: str) -> Submission:
    """One Intervention that is declared late replaces another."""
    extras = submission.extras
    gone = [it for it in extras.late if it.who == who and it.trait in INTERVENTIONS]
    answers = tuple(it for it in extras.answers if Call(it.who, it.option) not in gone)
    late = tuple(it for it in extras.late if it not in gone)
    return submission._replace(extras=evolve(extras, answers=answers, late=late))


def _without_answer(
    submission: Submission, who: str, kind: str, recorded: Sequence[Event]
) -> Submission:
    """Remove the answer that they gave in advance, whether or not it named them."""
    chosen = [it for it in recorded if isinstance(it, QuestionAnswered) and it.who == who]
    options = [it.option for it in chosen if it.kind == kind and not it.standing]
    answers = list(submission.extras.answers)
    theirs = [it for it in answers if it.who == who and ANSWERS.get(it.option) == kind]
    for reply in theirs or [it for it in answers if not it.who and it.option in options][:1]:
        answers.remove(reply)
    late = tuple(
        it for it in submission.extras.late if it.who != who or ANSWERS.get(it.trait) != kind
    )
    return submission._replace(extras=evolve(submission.extras, answers=tuple(answers), late=late))
