"""Apply each kind of request to the fight, and give its outcome."""

from typing import TYPE_CHECKING

from attrs import evolve

from cli.table import approvals, holding, what_ifs
from cli.table.entry_names import entry_in_play, entry_number
from cli.table.outcomes import Decided, HeadMoved, Outcome, PastAmended, Remarked, Stepped
from cli.table.requests import (
    Amend,
    Decide,
    GiveSeat,
    Hold,
    MakeRemark,
    MakeStanding,
    Play,
    React,
    Redo,
    RemoveSeat,
    Request,
    Rewind,
    SaveCharacter,
    ShowWhatIf,
    Takeback,
    TakeDownWhatIf,
    Undo,
)
from eventsrc.commands import Answer
from eventsrc.encounter import Encounter
from eventsrc.errors import Refused, WayOut
from eventsrc.log.entries import HeadMove, Writer
from eventsrc.log.timeline import events_of
from eventsrc.names import candidates
from projections.history.between import amendment_moved, steps_between
from projections.history.strays import sheets_in, still_kept
from projections.history.versions import InPlay

if TYPE_CHECKING:
    from eventsrc.amend.amendment import Amended


def carry_out(fight: Encounter, request: Request) -> Outcome:
    match request:
        case Play():
            step = request.execute(fight)
            if (
                request.dry_run
                and isinstance(step.command, Answer)
                and step.command.topic == "wager"
            ):
                step = evolve(step, events=step.events[:1])  # Its Clash shows the other wager.
            # A dry run that has to amend its command first has no stored parent.
            stored = isinstance(step.command, Answer) and not (request.dry_run and step.amendment)
            first = step
            while stored and not request.dry_run and fight.is_repeated(first):
                first = fight.step(first.parent)  # Tell it as one with the answer that was typed.
                step = evolve(step, events=first.events + step.events)
            earlier = events_of(fight.action(first.parent)) if stored else ()
            return Stepped(step, tuple(earlier), request.dry_run)
        case Undo():
            return _moved(fight, fight.undo(request.times, by=request.by, why=request.why))
        case Redo():
            return _moved(fight, fight.redo())
        case Rewind():
            step = fight.step(_destination(fight, request))
            later = InPlay(fight).reached(step)
            moved = _moved(fight, fight.rewind(step.number, why=request.why))
            return evolve(moved, instead_of=0 if later == step.number else later)
        case Amend():
            amendment = evolve(request.amendment, entry=entry_number(fight, request.entry))
            done = fight.amend(amendment, request.remedies, dry_run=request.dry_run)
            return _amended(fight, done)
        case React():
            return _reacted(fight, fight.react(request.reaction, dry_run=request.dry_run))
        case MakeRemark():
            about = fight.head if request.entry is None else entry_in_play(fight, request.entry)
            kind, text, verdict = request.kind, request.text, request.verdict
            return Remarked(fight.remark(kind, about, text, verdict, stands_on=request.standing))
        case MakeStanding(rule, text, withdraw):
            return Remarked(fight.make_standing(rule, text, withdraw=withdraw))
        case GiveSeat():
            return Remarked(fight.give_seat(request.name, request.characters))
        case RemoveSeat():
            return Remarked(fight.remove_seat(request.name))
        case SaveCharacter():
            from cli.table import saving  # Imported late, for start-up.

            return [carry_out(fight, it) for it in saving.plays(fight, request)][-1]
        case Takeback():
            raise Refused(
                "A takeback is for a player's seat.", way_out=WayOut("The ARC can", "undo")
            )
        case Decide():
            return _decide(fight, request)
        case ShowWhatIf(dispute, amend):
            return Remarked(fight.show_what_if(*what_ifs.tried(fight, amend, dispute)))
        case TakeDownWhatIf():
            return Remarked(fight.take_down_what_if())
        case Hold():
            return Remarked(holding.record(fight, request))


def _decide(fight: Encounter, decision: Decide) -> Decided:
    asked = approvals.find(fight, decision.which)
    answer = fight.record(decision.kind, asked.number, decision.why)
    if decision.kind == "deny":
        return Decided(asked, answer, None)
    if asked.edit:
        from cli.table import saving

        step = saving.requested(fight.state_at(), asked).execute(fight)
        return Decided(asked, answer, Stepped(step, (), dry_run=False))
    if asked.reaction is None:
        before = fight.act_to_take_back(asked).destination
        return Decided(asked, answer, _moved(fight, fight.undo_to(before, why=decision.why)))
    with fight.crediting(Writer.of(asked)):
        return Decided(asked, answer, _reacted(fight, fight.react(asked.reaction)))


def _destination(fight: Encounter, rewind: Rewind) -> int:
    """Words may name both a bookmark and a round or turn. The bookmark wins."""
    names_a_turn = rewind.round is not None or rewind.turn
    if rewind.entry and (not names_a_turn or candidates(rewind.entry, fight.bookmarks())):
        return entry_number(fight, rewind.entry)
    return fight.find_turn(rewind.round, rewind.turn)


def _amended(fight: Encounter, done: "Amended") -> PastAmended:
    from projections.history.overwritten import overwritten  # Imported late, for start-up.

    old = fight.step(done.target)
    before = fight.step(old.parent).first_number if old.parent else 0
    kept = still_kept(fight, (who.sheet for who in done.before.characters.values()))
    warnings = frozenset(
        (step.number, warning)
        for step in done.steps
        for warning in step.warnings
        if not (step.copy_of and warning in fight.step(step.copy_of).warnings)
    )
    return PastAmended(done, old, before, tuple(overwritten(fight, done.steps)), warnings, kept)


def _reacted(fight: Encounter, done: "Amended") -> PastAmended:
    return evolve(_amended(fight, done), late=True)


def _moved(fight: Encounter, move: HeadMove) -> HeadMoved:
    now = fight.step(move.head)
    before = [who.sheet for who in fight.state_at(move.origin).characters.values()]
    if amendment := amendment_moved(fight, move):
        return HeadMoved(move, now, amendment, still_kept=still_kept(fight, before))
    left, reached = steps_between(fight, move.origin, move.head)
    kept = still_kept(fight, [*before, *sheets_in(left)])
    return HeadMoved(move, now, None, tuple(left), tuple(reached), still_kept=kept)
