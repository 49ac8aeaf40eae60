"""Secrets that still hold after the step that set them was undone or amended away."""

from collections.abc import Iterable, Iterator
from math import inf
from typing import Literal, NamedTuple

from attrs import evolve

from eventsrc import events as e
from eventsrc.encounter import Encounter
from eventsrc.log.entries import Step
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.character import Sheet

Flag = Literal["hidden", "secret"]
_FLAGS: tuple[Flag, ...] = ("hidden", "secret")
SHEET_EVENTS = (e.CharacterAdded, e.SheetChanged, e.CharacterRenamed)
_FIELDS: dict[str, Flag] = {"hidden": "hidden", "bench": "hidden", "secret": "secret"}


def _holds(sheet: Sheet, flag: Flag) -> bool:
    return sheet.unseen if flag == "hidden" else sheet.secret


class Stray(NamedTuple):
    """A secret whose step was undone or amended away. It holds between two steps' first numbers."""

    who: str  # An id, so that it holds under every name.
    flag: Flag
    since: int
    until: float  # Infinite, if it has not been lifted.


class _FlagChange(NamedTuple):
    """The ARC's setting of one flag on one character."""

    who: str  # An id.
    flag: Flag
    keeps: bool
    number: int  # The first number of its step.
    given: int  # The entry that first set it, before any amendment copied it.


class FlagHistory:
    """Records each hiding and revealing on any branch. Read steps in the order written."""

    def __init__(self) -> None:
        self._orders: dict[int, list[_FlagChange]] = {}  # By entry.
        self.shown: set[str] = set()  # Everyone who was ever added openly or revealed.

    def read(self, step: Step) -> None:
        orders = self._orders[step.number] = list(self._orders_in(step))
        self.shown.update(it.who for it in orders if it.flag == "hidden" and not it.keeps)

    def strays(self, timeline: Iterable[int]) -> frozenset[Stray]:
        """Find secrets set off the timeline. Undoing a reveal covers its secret again."""
        every = {order for orders in self._orders.values() for order in orders if order.keeps}
        if not every:
            return frozenset()  # Most fights need not walk the timeline.
        in_play = {order for entry in timeline for order in self._orders.get(entry, ())}
        lifted = [it for it in in_play if not it.keeps]

        def stray(order: _FlagChange) -> Stray:
            ends = (it.number for it in lifted if it[:2] == order[:2] and it.given > order.given)
            return Stray(order.who, order.flag, order.number, min(ends, default=inf))

        return frozenset(map(stray, every - in_play))

    def _orders_in(self, step: Step) -> Iterator[_FlagChange]:
        copied = {order[:3]: order for order in self._orders.get(step.copy_of, ())}
        for event in step.events:
            if isinstance(event, e.SheetChanged):
                sheet = event.sheet
                flags = [_FIELDS[event.field]] if event.field in _FIELDS else []
            elif isinstance(event, e.CharacterAdded):
                sheet, flags = event.recruit.sheet, list(_FLAGS)
            else:
                continue
            for flag in flags:
                order = _FlagChange(
                    sheet.id, flag, _holds(sheet, flag), step.first_number, step.number
                )
                # Adding someone openly is a reveal, but an amended `add` that omits the flag is
                # not.
                slip = step.copy_of and isinstance(event, e.CharacterAdded) and not order.keeps
                if order[:3] in copied or not slip:
                    yield copied.get(order[:3], order)


def sheets_in(steps: Iterable[Step]) -> Iterator[Sheet]:
    for step in steps:
        for event in step.events:
            if isinstance(event, e.CharacterAdded):
                yield event.recruit.sheet
            elif isinstance(event, e.SheetChanged | e.CharacterRenamed):
                yield event.sheet


def unlifted(fight: Encounter, strays: Iterable[Stray]) -> tuple[tuple[str, Flag], ...]:
    """The secrets that still hold, each under its character's present name."""
    held = {(it.who, it.flag) for it in strays if it.until == inf}
    latest = fight.state_at().latest_names() if held else {}
    return tuple(sorted((latest.get(who, who), flag) for who, flag in held))


def outlasting(fight: Encounter) -> tuple[tuple[str, Flag], ...]:
    """Who is kept from the players, and how, by a step that is no longer in play."""
    orders = FlagHistory()
    for step in fight.steps_with(e.CharacterAdded, e.SheetChanged):
        orders.read(step)
    return unlifted(fight, orders.strays(fight.ancestry()))


def as_kept(fight: Encounter, strays: Iterable[Stray] | None = None) -> Battlefield:
    """Return the current state for the ARC's roster, with every live secret on its sheet.

    Pass `strays`, if they are already known, to avoid searching the log.
    """
    state = fight.state_at()
    for name, flag in outlasting(fight) if strays is None else unlifted(fight, strays):
        if (who := state.characters.get(name)) and not _holds(who.sheet, flag):
            who.sheet = (
                evolve(who.sheet, hidden=True)
                if flag == "hidden"
                else evolve(who.sheet, secret=True)
            )
    return state


def still_kept(fight: Encounter, before: Iterable[Sheet]) -> tuple[tuple[str, Flag], ...]:
    """The secrets that hold though the sheets in play no longer say so. The ARC must be told."""
    state = fight.state_at()
    now, latest = state.characters, state.latest_names()

    def lapsed(who: str, flag: Flag) -> bool:
        return who in now and not _holds(now[who].sheet, flag)

    kept = ((it.id, flag) for it in before for flag in _FLAGS if _holds(it, flag))
    if not any(lapsed(latest.get(who, who), flag) for who, flag in kept):
        return ()  # Most undos need not search the log.
    return tuple(it for it in outlasting(fight) if lapsed(*it))
