"""The exact chance that an attack hits a target who Dodges, found by running the rules themselves.

Every Strike is made to miss, so that one run meets each further try that the attack has. The run
notes the dice of each roll, and their totals are then counted. Where traits read a roll's Natural
Result, or some other roll comes first, the rules are run again for each way that it can fall.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from math import prod
from typing import Any, TypeVar

from attrs import evolve

from eventsrc.dice import Slot
from eventsrc.engine.decision import Decider, Submission
from eventsrc.events import Attacked, Event, Hit, Missed, Rolled
from eventsrc.log.timeline import Fold
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.dice import PENALTY, DiceKey, Die
from eventsrc.model.rule import Rule
from eventsrc.model.trait import Trait
from eventsrc.rules.core.dice_pool import DicePool, OpenRoll
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.tables import stat_names

T = TypeVar("T")
Spread = dict[int, float]  # The chance of each total.
# The chance of each (Natural Result, sum of the dice that a reroll keeps, total).
Outcomes = dict[tuple[int, int, int], float]

_MOST_RUNS, _MOST_PIPS = 300, 400  # Beyond these limits a preview is too slow.
_STRIKE, _DODGE = 10**6, 10**9  # Fake totals that outweigh any penalty, and make every Strike miss.
_NATURALS = range(1, 11)


class _TooMany(Exception):
    """There are too many ways for the dice to fall."""


class _Decided(Exception):
    """A run has reached the Clash. It holds the chance of a hit, weighted by the run's chance."""

    def __init__(self, chance: float) -> None:
        self.chance = chance


def chance_to_hit(fold: Fold, state: Battlefield, attack: Submission, target: str) -> float | None:
    """None if the attack comes to no Clash, or its dice are too many to count."""
    waiting: list[tuple[int, ...]] = [()]
    chance, clashed = 0.0, False
    for _ in range(_MOST_RUNS):
        parties = getattr(attack.command, "who", ""), target
        scene = partial(_Run, parties, waiting.pop(), waiting)
        try:
            Decider(fold, b"", True, True, scene=scene).decide(state.copy(), [attack])
        except _Decided as run:
            chance, clashed = chance + run.chance, True
        except _TooMany:
            return None
        if not waiting:
            return max(0.0, min(1.0, round(chance, 12))) if clashed else None
    return None


def thrown(pool: DicePool, faces: dict[Slot, int]) -> Rolled:
    """The roll that these faces make."""
    dice = {slot: Die(slot.sides, face, "assumed", slot.role) for slot, face in faces.items()}
    return OpenRoll(pool, {}, thrown=dice).result(DiceKey(0, pool.who, pool.purpose, 0))


class _Run(Scene):
    """One branch of the attack. It follows the choices in `turns`, and queues the untried ones."""

    def __init__(
        self,
        parties: tuple[str, str],
        turns: tuple[int, ...],
        waiting: list[tuple[int, ...]],
        *args: Any,
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, **kwargs)
        self._attacker, self._target = parties
        self._turns, self._waiting, self._taken, self._weight = turns, waiting, 0, 1.0
        self._declared = False
        self._strikes: list[_Roll] = []
        self._dodge: _Roll | None = None
        self._open: _Roll | None = None

    def before_roll(self, pool: DicePool, keep: str, listening: Sequence[Trait]) -> None:
        self._open = None
        if self._declared and (pool.who, pool.purpose) == (self._attacker, "strike"):
            self._strikes.append(roll := _Roll(pool, keep, listening, _STRIKE))
            self._open = roll
        elif self._declared and (pool.who, pool.purpose) == (self._target, "dodge"):
            self._open = self._dodge = _Roll(pool, keep, listening, _DODGE)

    def roll(self, pool: DicePool, rule: str) -> Rolled:
        pool, roll = self.completed(pool), self._open
        if roll and self._dice_source == f"late:{roll.pool.purpose}":
            roll.add(pool)
            rolled = evolve(thrown(pool, {}), total=roll.told)
        elif roll and (pool.who, pool.purpose) == (roll.pool.who, roll.pool.purpose):
            if rule != Rule.ROLLING_TWICE:
                roll.throw(pool)
                roll.fall(self._branch(roll.ways()))
            base = dict.fromkeys(pool.base_slots(), roll.natural)
            rolled = evolve(thrown(pool, base), total=roll.told)
        else:
            rolled = self._any_roll(pool)
        self.emit(rolled, rule)
        return rolled

    def emit(self, event: Event, rule: str) -> int:
        if isinstance(event, Attacked) and event.who == self._attacker:
            self._declared = True
        elif self._declared and isinstance(event, Hit | Missed) and event.who == self._attacker:
            raise _Decided(self._weight * self._chance(event))
        return super().emit(event, rule)

    def _chance(self, outcome: Hit | Missed) -> float:
        if outcome.target != self._target:
            return 0.0
        if outcome.opposed is None or self._dodge is None:
            return float(isinstance(outcome, Hit))
        edge = sum(term.amount for term in outcome.strike) - _STRIKE
        strikes = [roll.totals() for roll in self._strikes]
        return sum(
            chance * (1 - prod(_at_most(strike, dodge - edge) for strike in strikes))
            for dodge, chance in self._dodge.totals().items()
        )

    def _any_roll(self, pool: DicePool) -> Rolled:
        def faces(slots: Iterable[Slot]) -> dict[Slot, int]:
            return {s: self._branch([(n + 1, 1 / s.sides) for n in range(s.sides)]) for s in slots}

        base = faces(pool.base_slots())
        slots = pool.slots(critical=pool.is_critical(min(base.values(), default=0)))
        return thrown(pool, base | faces(slot for slot in slots if slot not in base))

    def _branch(self, ways: Sequence[tuple[T, float]]) -> T:
        if self._taken == len(self._turns):
            self._waiting += [(*self._turns, turn) for turn in range(1, len(ways))]
            self._turns += (0,)
        way, chance = ways[self._turns[self._taken]]
        self._taken += 1
        self._weight *= chance
        return way


class _Roll:
    """All that one Strike or Dodge can come to, through its rerolls and what is added late."""

    def __init__(self, pool: DicePool, keep: str, listening: Sequence[Trait], told: int) -> None:
        self.pool, self.told, self.natural = pool, told, 0
        self._keep, self._listening = keep, listening
        self._outcomes: Outcomes = {}

    def throw(self, pool: DicePool) -> None:
        """Add a throw. The first rolls all the dice, and a reroll only the base die."""
        if self._outcomes:
            kept = _summed((rest, chance) for (_, rest, _), chance in self._outcomes.items())
            self._outcomes = _outcomes(pool, tuple(kept.items()))
            return
        rest = _spread(tuple(s for s in pool.slots(critical=False) if s.role != "base"))
        self._outcomes = _outcomes(pool, tuple(rest.items()))
        if self._keep:
            totals = self.totals()
            below = {total: _at_most(totals, total - 1) for total in totals}
            above = {total: 1 - below[total] - totals[total] for total in totals}
            beaten = below if self._keep == "higher" else above
            self._outcomes = {
                it: chance * (2 * beaten[it[2]] + totals[it[2]])
                for it, chance in self._outcomes.items()
            }

    def ways(self) -> list[tuple[list[int], float]]:
        """Group the Natural Results that every listening row treats alike, with their chances."""
        chances = _summed((it[0], chance) for it, chance in self._outcomes.items())
        groups = defaultdict[object, list[int]](list)
        for natural in chances:
            groups[tuple(_read_by(it, self.pool, natural) for it in self._listening)].append(
                natural
            )
        return [(group, sum(chances[it] for it in group)) for group in groups.values()]

    def fall(self, naturals: list[int]) -> None:
        left = {it: chance for it, chance in self._outcomes.items() if it[0] in naturals}
        whole, self.natural = sum(left.values()), naturals[0]
        self._outcomes = {it: chance / whole for it, chance in left.items()}

    def add(self, pool: DicePool) -> None:
        dice = _spread(tuple(pool.slots(critical=False)))
        more = pool.modifiers.total - self.told
        self._outcomes = _summed(
            ((natural, rest, max(0, total + more + pips)), chance * share)
            for (natural, rest, total), chance in self._outcomes.items()
            for pips, share in dice.items()
        )

    def totals(self) -> Spread:
        return _summed((total, chance) for (_, _, total), chance in self._outcomes.items())


def _read_by(row: Trait, pool: DicePool, natural: int) -> object:
    """Return a key that is equal for Natural Results that a row treats alike.

    If in doubt, the key is the number itself.
    """
    marks = [it.amount for it in row.tests if it.fact == "natural" and it.amount is not None]
    changes_the_die = any(stat in stat_names.OF_DICE for stat, _ in row.modify)
    changes_the_roller = row.give or row.set or row.remove or row.grant
    if (
        row.per
        or changes_the_die
        or changes_the_roller
        or any(it.unit or it.over > 1 for it in marks)
    ):
        return natural
    sides = tuple((natural < it.number, natural > it.number) for it in marks)
    return pool.is_critical(natural), pool.botches(natural), sides


@lru_cache(maxsize=64)
def _outcomes(pool: DicePool, kept: tuple[tuple[int, float], ...]) -> Outcomes:
    critical = _spread(tuple(s for s in pool.slots(critical=True) if s.role == "critical"))
    total = lru_cache(maxsize=None)(partial(_total, pool))
    return _summed(
        ((natural, rest, total(natural, rest + pips)), chance * share / len(_NATURALS))
        for natural in _NATURALS
        for pips, share in (critical if pool.is_critical(natural) else {0: 1.0}).items()
        for rest, chance in kept
    )


def _total(pool: DicePool, natural: int, others: int) -> int:
    return thrown(pool, {Slot("base", 10, 0): natural, Slot("other", 0, 0): others}).total


@lru_cache(maxsize=64)
def _spread(slots: tuple[Slot, ...]) -> Spread:
    if sum(slot.sides for slot in slots) > _MOST_PIPS:
        raise _TooMany
    found = {0: 1.0}
    for role, sides, _ in slots:
        found = _summed(
            (total + (-face if role == PENALTY else face), chance / sides)
            for total, chance in found.items()
            for face in range(1, sides + 1)
        )
    return found


def _summed(chances: Iterable[tuple[T, float]]) -> dict[T, float]:
    found: dict[T, float] = defaultdict(float)
    for outcome, chance in chances:
        found[outcome] += chance
    return dict(found)


def _at_most(spread: Spread, most: int) -> float:
    return sum(chance for total, chance in spread.items() if total <= most)
