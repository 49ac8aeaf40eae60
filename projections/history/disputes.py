"""Disputes with their rulings and what has changed since, and the remarks beside each step."""

from collections import defaultdict
from typing import Literal

from attrs import frozen

from eventsrc.encounter import Encounter
from eventsrc.engine.outcomes import agree
from eventsrc.log.entries import Remark, Step, Verdict
from projections.history.versions import InPlay, descends

# "Upheld" and "overturned" are the stored words, but on their own they do not say who won.
VERDICTS: dict[Verdict, str] = {
    "upheld": "The call stands",
    "overturned": "The call is overturned",
    "": "Settled",
}
Fate = Literal["unchanged", "changed", "restored", "replayed", "gone"]
FATES: dict[Fate, str] = {
    "unchanged": "",
    "changed": "Since then, an amendment has changed this.",
    "restored": "Since then, an amendment that led to this was taken back.",
    "replayed": "Since then, this was taken back and answered anew.",
    "gone": "Since then, this was taken out of the fight.",
}


@frozen
class Dispute:
    remark: Remark
    rulings: tuple[Remark, ...]
    entry: int  # The step in play that it is shown beside, or the one before if that is gone.
    was: tuple[Step, ...]  # The command and its answers, as they were when it was disputed.
    now: tuple[Step, ...]  # The same, as they are now. Both are empty if it is not about a step.
    was_in_play: bool = True  # False if the step was already abandoned when disputed.
    unamended: bool = False  # `was` came from an amendment that is no longer in play.

    @property
    def status(self) -> str:
        """The latest verdict ("upheld", "overturned" or "settled"), or else "open"."""
        return (self.rulings[-1].verdict or "settled") if self.rulings else "open"

    @property
    def standing(self) -> str:
        return VERDICTS[self.rulings[-1].verdict] if self.rulings else "Open"

    @property
    def fate(self) -> Fate:
        # An answer that was still awaited then is no change.
        for then, now in zip(self.was, self.now, strict=False):
            if not agree(then.events, now.events):
                if self.unamended:
                    return "restored"
                anew = not now.amendment and now.first_number != then.first_number
                return "replayed" if anew else "changed"
        return "gone" if len(self.now) < len(self.was) else "unchanged"


def disputes(fight: Encounter, at: int | None = None) -> list[Dispute]:
    return disputes_on(fight, InPlay(fight, at))


def disputes_on(fight: Encounter, in_play: InPlay) -> list[Dispute]:
    remarks = fight.remarks()
    rulings: defaultdict[int, list[Remark]] = defaultdict(list)
    for remark in remarks:
        if remark.kind == "ruling":
            rulings[remark.about].append(remark)
    return [
        _dispute(fight, in_play, remark, tuple(rulings[remark.number]))
        for remark in remarks
        if remark.kind == "dispute"
    ]


def _dispute(
    fight: Encounter, in_play: InPlay, remark: Remark, rulings: tuple[Remark, ...]
) -> Dispute:
    about = fight.entry(remark.about)
    beside = in_play.nearest(remark.about)
    if not isinstance(about, Step):
        return Dispute(remark, rulings, beside, (), ())
    then = InPlay(fight, remark.number)
    played = then.entry_of(about) == about.number
    was = then.action(about.number) if played else fight.action(about.number)
    now = in_play.action(command) if (command := in_play.entry_of(was[0])) else []
    unamended = bool(command and not descends(fight, command, was[0].number))
    return Dispute(remark, rulings, beside, tuple(was), tuple(now), played, unamended)


def by_entry(fight: Encounter, at: int | None = None) -> dict[int, list[Remark]]:
    """Group the remarks by the entry that they now belong to. A ruling goes with its dispute.

    A remark on an answer that was taken back goes with its command.
    """
    in_play = InPlay(fight, at)
    homes: dict[int, int] = {}
    found: defaultdict[int, list[Remark]] = defaultdict(list)
    for remark in fight.remarks():
        if remark.kind in ("seat", "unseat", "standing"):  # These are not about an entry.
            continue
        home = homes.get(remark.about) if remark.kind == "ruling" else None
        if not home and isinstance(fight.entry(remark.about), Step):
            action = reversed(fight.action(remark.about))
            home = next(filter(None, map(in_play.entry_of, action)), None)
        homes[remark.number] = home or remark.about
        found[homes[remark.number]].append(remark)
    return dict(found)


def bookmarks(fight: Encounter) -> dict[str, int]:
    """Map each bookmark to its entry, following its step through amendments."""
    in_play = InPlay(fight)
    return {name: in_play.reached(fight.entry(entry)) for name, entry in fight.bookmarks().items()}
