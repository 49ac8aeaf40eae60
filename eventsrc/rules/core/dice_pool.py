"""The dice that one roll takes, and how they add up."""

from collections import deque
from collections.abc import Callable, Container, Iterable
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

from attrs import Factory, define, evolve, frozen

from eventsrc import dice
from eventsrc.dice import Slot
from eventsrc.errors import Malformed, Refused, WayOut
from eventsrc.events import Rolled
from eventsrc.model import limits
from eventsrc.model.amounts import Quantity
from eventsrc.model.dice import BONUS, PENALTY, PUNCHING_DOWN, DiceKey, Die
from eventsrc.model.house_numbers import BOOK, BOTCH_RANGE, CRITICAL_TARGET
from eventsrc.model.rule import Rule
from eventsrc.model.terms import NOTHING, Working
from eventsrc.worded import Worded

_SUM = Slot("other", 0, 0)


class Luck(NamedTuple):
    critical_target: int
    botch_range: int


_AS_PRINTED = Luck(BOOK[CRITICAL_TARGET], BOOK[BOTCH_RANGE])


@frozen
class DicePool:
    """What a rule wants rolled."""

    who: str
    purpose: str
    title: str
    modifiers: Working = NOTHING
    base: int = 1  # How many base dice; of two, the lower is kept.
    tier: tuple[int, ...] = ()
    critical: tuple[int, ...] = ()
    other: tuple[tuple[str, int], ...] = ()  # Role and sides.
    botch: Working = NOTHING
    botch_range: int = _AS_PRINTED.botch_range
    critical_target: int = _AS_PRINTED.critical_target
    critical_by: str = ""  # What lowered the Critical Target.
    shift: Working = NOTHING  # Modifies the Natural Result.
    least: Working = NOTHING  # The lowest Natural Result.
    sources: tuple[str, ...] = ()  # The source of each bonus or penalty die.
    standing: tuple[Die, ...] = ()  # The dice kept when only the base die is rerolled.
    house: tuple[str, ...] = ()  # The house rules whose rows bear on it.
    by_the_book: Luck = _AS_PRINTED  # What its luck would be with no house numbers.
    luck_house: tuple[str, str] = ("", "")  # The house rules that set each part of its luck.
    unasked: bool = False  # The engine rolls it even for one on table dice, unless given faces.

    def with_dice(self, source: str, amount: Quantity) -> "DicePool":
        """Add bonus or penalty dice. `amount` must already be scaled."""
        count = abs(amount.number)
        if count + len(self.other) > limits.DICE:
            total = count + len(self.other)
            raise Refused(f"That is {total:,} dice, and a roll takes {limits.DICE} at most.")
        added = ((PENALTY if amount.number < 0 else BONUS, amount.sides),) * count
        return evolve(self, other=self.other + added, sources=self.sources + (source,) * count)

    def slots(self, *, critical: bool) -> list[Slot]:
        """List the dice in the order in which their faces are given."""
        return list(_slots(self.base, self.tier, self.critical if critical else (), self.other))

    def base_slots(self) -> list[Slot]:
        return self.slots(critical=False)[: self.base]

    def natural(self, thrown: Iterable[Die]) -> int:
        return min((die.face for die in thrown if die.role == "base"), default=0)

    def modifiers_at(self, natural: int) -> Working:
        shifted = self.modifiers + self._shift(natural)
        return shifted + self.botch if self.botches(natural) else shifted

    def is_critical(self, natural: int) -> bool:
        return natural > 0 and natural + self._shift(natural).total >= self.critical_target

    def botches(self, natural: int) -> bool:
        low = natural > 0 and natural + self._shift(natural).total <= self.botch_range
        return low and not self.is_critical(natural)

    def house_rules_at(self, natural: int) -> tuple[str, ...]:
        """Name the house rules behind a result, with any that made or unmade its luck."""
        if not any(self.luck_house):
            return self.house
        printed = evolve(self, **self.by_the_book._asdict())
        differs = (
            self.critical and self.is_critical(natural) != printed.is_critical(natural),
            self.botch.terms and self.botches(natural) != printed.botches(natural),
        )
        return tuple(
            dict.fromkeys((*self.house, *filter(None, compress(self.luck_house, differs))))
        )

    def _shift(self, face: int) -> Working:
        if not face or not (self.shift.terms or self.least.terms):
            return NOTHING
        moved = face + self.shift.total
        found = self.shift.plus(min(10, max(1, moved)) - moved, "a natural is 1 to 10")
        for term in self.least.terms[:1]:
            found += Working((term._replace(amount=max(0, self.least.total - face - found.total)),))
        return found


@define
class OpenRoll:
    """A roll whose faces are still being collected."""

    pool: DicePool
    kept: dict[Slot, Die]  # From the record, when a step is decided again.
    given_faces: deque[int] = Factory(deque)  # Faces from the table that no die has taken yet.
    thrown: dict[Slot, Die] = Factory(dict)

    @property
    def natural(self) -> int:
        return self.pool.natural(self.thrown.values())

    @property
    def slots(self) -> list[Slot]:
        """The dice needed, including critical dice if the base dice call for them."""
        return self.pool.slots(critical=self.pool.is_critical(self.natural))

    def fill(self, get_more: Callable[[list[Slot]], None]) -> None:
        """Collect every face, base dice first, since they decide if there are critical dice."""
        if _is_a_sum(self.kept):
            self.thrown = dict(self.kept)
        self._complete(self.pool.base_slots(), get_more)
        self._complete(self.slots, get_more)

    def take(self, wanted: list[Slot]) -> None:
        for slot in wanted:
            if slot in self.thrown:
                continue
            if slot in self.kept:
                self.thrown[slot] = self.kept[slot]
            elif self.given_faces:
                self.thrown[slot] = self._table_die(slot, self.given_faces.popleft())

    def take_total(self, numbers: list[int], kept: dict[Slot, Die]) -> None:
        """Take a stated total. The other dice are recorded as one sum, which amendments keep."""
        pool = self.pool
        if _is_a_sum(kept):
            self.thrown = dict(kept)
            return
        if self.thrown or len(numbers) != (2 if pool.base else 1):
            example = "15 natural 7" if pool.base else "15"
            raise Malformed(
                "That is not a whole roll's total.",
                way_out=WayOut("Give one like this", f"answer total {example}"),
            )
        if pool.base:
            self.thrown[Slot("base", 10, 0)] = self._table_die(Slot("base", 10, 0), numbers[1])
        others = [s for s in self.slots if s.role != "base"]
        known = self.natural + pool.modifiers_at(self.natural).total
        low = sum(-slot.sides if slot.role == PENALTY else 1 for slot in others)
        high = sum(-1 if slot.role == PENALTY else slot.sides for slot in others)
        if not max(0, known + low) <= numbers[0] <= max(0, known + high):
            ends = dict.fromkeys(str(max(0, known + end)) for end in (low, high))
            reach = f"{pool.who}'s {pool.title} can come to {' to '.join(ends)} that way"
            why = f"{reach}, not {numbers[0]}."
            raise Refused(
                Worded(f"{why} For a bonus, add --bonus.", plain=why),
                rule=Rule.DICE,
            )
        self.thrown[_SUM] = Die(0, min(high, numbers[0] - known), "table", "other")

    def result(self, key: DiceKey) -> Rolled:
        pool, natural = self.pool, self.natural
        order = {slot: place for place, slot in enumerate(pool.slots(critical=True))}
        thrown = [self.thrown[s] for s in sorted(self.thrown, key=lambda s: order.get(s, 999))]
        faces = natural + sum(die.worth for die in thrown if die.role != "base")
        modifiers = pool.modifiers_at(natural)
        modifiers = modifiers.plus(
            max(0, -faces - modifiers.total), "never below 0", rule=Rule.DICE
        )
        critical = pool.is_critical(natural) and bool(pool.critical)
        botched = pool.botches(natural) and bool(pool.botch.terms)
        return Rolled(
            key,
            f"{pool.title} ({pool.critical_by})"
            if critical and natural < 10 and pool.critical_by
            else pool.title,
            tuple(thrown),
            modifiers.terms,
            natural,
            faces + modifiers.total,
            "critical" if critical else "botch" if botched else "",
            pool.sources,
            house=pool.house_rules_at(natural),
        )

    def _complete(self, wanted: list[Slot], get_more: Callable[[list[Slot]], None]) -> None:
        while not _is_a_sum(self.thrown):
            self.take(wanted)
            missing = [slot for slot in wanted if slot not in self.thrown]
            if not missing:
                return
            get_more(missing)

    def _table_die(self, slot: Slot, face: int) -> Die:
        if not 1 <= face <= slot.sides:
            standing = dice.by_slot(self.pool.standing)
            order = dice.written(s.sides for s in self.slots if s not in standing)
            raise Refused(
                f"A d{slot.sides} has no {face}. {self.pool.who}'s {self.pool.title} "
                f"takes its faces in this order: {order}.",
                rule=Rule.DICE,
            )
        return Die(slot.sides, face, "table", slot.role)


@lru_cache(maxsize=256)
def _slots(
    base: int, tier: tuple[int, ...], critical: tuple[int, ...], other: tuple[tuple[str, int], ...]
) -> tuple[Slot, ...]:
    wanted = [("base", 10)] * base + [("tier", sides) for sides in tier]
    last = sorted(other, key=lambda die: die[0] == PUNCHING_DOWN)
    return tuple(dice.slots([*wanted, *(("critical", sides) for sides in critical), *last]))


def _is_a_sum(slots: Container[Slot]) -> bool:
    """Whether the table told only the total, which is recorded as one die with no sides."""
    return _SUM in slots
