"""The numbers of the book that a house rule may change. No rule keeps a copy of one."""

from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from itertools import pairwise
from typing import NamedTuple

from attrs import Factory, frozen

from eventsrc import names
from eventsrc.errors import Malformed
from eventsrc.model.limits import Signed, Word
from eventsrc.model.rule import Rule
from eventsrc.worded import Worded


class Number(NamedTuple):
    key: str  # It is stored in logs, so it is never renamed or reused.
    rule: str
    book: tuple[int, ...]
    unit: str
    low: int
    high: int
    text: str
    parts: tuple[str, ...] = ()  # What each value of a list is for. A single number has none.
    falling: bool = False  # Each value must be below the one before.


NUMBERS: dict[str, Number] = {}


def _declare(
    key: str,
    rule: Rule,
    book: int | Mapping[str, int],
    unit: str,
    bounds: tuple[int, int],
    text: str,
    *,
    falling: bool = False,
) -> Number:
    values, parts = ((book,), ()) if isinstance(book, int) else ((*book.values(),), (*book,))
    NUMBERS[key] = Number(key, str(rule), values, unit, *bounds, text, parts, falling)
    return NUMBERS[key]


_T, _BT = "x tier", "x base tier"

# fmt: off
ACTIONS = _declare(
    "actions", Rule.ACTIONS, 3, "Actions", (1, 10),
    "What a character gains each round.")
COUNTER_ACTIONS = _declare(
    "counter-actions", Rule.ACTIONS, 1, "Counter Actions", (0, 10),
    "What a character gains each round.")
MOST_COUNTERS = _declare(
    "most-counter-actions", Rule.ACTIONS, 6, "Counter Actions", (0, 20),
    "The most that a character can use in a round.")
MINION_ACTIONS = _declare(
    "minion-actions", Rule.MINIONS, 2, "Actions", (1, 10),
    "What a Minion gains each round.")
MINION_ATTACKS = _declare(
    "minion-attacks", Rule.MINIONS, 1, "attacks", (1, 10),
    "The most that a Minion can make in a round.")
CRITICAL_TARGET = _declare(
    "critical-target", Rule.CRITICALS, 10, "on the base die", (2, 11),
    "The lowest Natural Result that is a critical. With 11, none is.")
BOTCH_RANGE = _declare(
    "botch-range", Rule.CRITICALS, 1, "on the base die", (0, 9),
    "The highest Natural Result that is a botch. With 0, none is.")
BOTCH_PENALTY = _declare(
    "botch-penalty", Rule.CRITICALS, 2, _BT, (0, 20),
    "What a botch takes from any roll but a Skill Check.")
SKILL_BOTCH_PENALTY = _declare(
    "skill-botch-penalty", Rule.CRITICALS, 2, "points", (0, 20),
    "What a botch takes from a Skill Check.")
THRESHOLDS = _declare(
    "health-thresholds", Rule.THRESHOLDS, {"Bruised": 50, "Injured": 25, "Critical": 10},
    "% of Maximum Life", (1, 99),
    "Where each Health Threshold lies.", falling=True)
STEADFAST_TN = _declare(
    "steadfast-tn", Rule.THRESHOLDS, 6, "TN", (1, 30),
    "What a Steadfast Check must meet.")
THRESHOLD_PENALTY = _declare(
    "threshold-penalty", Rule.THRESHOLDS, 1, _BT, (0, 10),
    "What each failed threshold takes from Combat Rolls.")
LONG_RANGE = _declare(
    "long-range-distance", Rule.LONG_RANGE, 9, "Squares", (2, 200),
    "Where Long Range begins, for every rule that speaks of it.")
LONG_RANGE_PENALTY = _declare(
    "long-range-penalty", Rule.LONG_RANGE, 2, _BT, (0, 20),
    "What Long Range takes from Strike.")
FULL_ATTACKS = _declare(
    "attacks-before-diminishing", Rule.DIMINISHING_OFFENSE, 3, "attacks", (0, 20),
    "How many in a round give no stack of Diminishing Offense.")
OFFENSE_PENALTY = _declare(
    "diminishing-offense-penalty", Rule.DIMINISHING_OFFENSE, 1, _BT, (0, 10),
    "What each stack takes from Strike.")
DEFENSE_PENALTY = _declare(
    "diminishing-defense-penalty", Rule.DIMINISHING_DEFENSE, 1, "points", (0, 10),
    "What each stack takes from Dodge.")
GUARD_COST = _declare(
    "guard-cost", Rule.GUARD, 8, _BT, (0, 50),
    "The Ki that a Guard costs.")
GUARD_CHARGE_COST = _declare(
    "guard-charge-cost", Rule.GUARD, 1, _BT, (0, 20),
    "The Ki that each of the attack's first four Energy Charges adds to that.")
MOST_CHARGES = _declare(
    "most-energy-charges", Rule.ENERGY_CHARGE, 7, "Energy Charges", (1, 20),
    "The most that one attack can have.")
MOST_POWER = _declare(
    "most-power", Rule.POWER_UP, 2, "stacks", (1, 10),
    "The most Power that a character can have.")
RECOVERY_DICE = _declare(
    "recovery-dice", Rule.COMBAT_RECOVERY, 1, f"d10 {_BT}", (1, 5),
    "What Combat Recovery rolls for each Action.")
SURGE_DICE = _declare(
    "healing-surge-dice", Rule.SURGE, 2, f"d10 {_T}", (1, 10),
    "What a Healing Surge rolls.")
REST_LIFE = _declare(
    "life-after-a-fight", Rule.ENDING, 10, "% of Maximum Life", (0, 100),
    "What everyone regains when a fight ends.")
REST_KI = _declare(
    "ki-after-a-fight", Rule.ENDING, 10, "% of Maximum Ki", (0, 100),
    "What everyone regains when a fight ends.")
REST = _declare(
    "rest-share", Rule.RESTING, 50, "% of each maximum", (0, 100),
    "The Life and Ki that a Rest gives back.")
BREATHER = _declare(
    "breather-share", Rule.RESTING, 10, "% of each maximum", (0, 100),
    "The Life and Ki that a Breather gives back.")
HARDNESS_VALUES = _declare(
    "hardness-values", Rule.HARDNESS, {f"Rank {n}": 2 * n or 1 for n in range(6)}, _BT, (0, 50),
    "The Hardness Value of each Rank. Hardness Levels do not use it.")
COVER_DODGE = _declare(
    "cover-dodge", Rule.COVER, 2, _T, (0, 20),
    "What Cover adds to Dodge.")
COVER_MULTIPLE = _declare(
    "cover-multiple", Rule.COVER, 2, "x Hardness Value", (0, 10),
    "What Cover takes from Damage.")
# fmt: on


class Setting(NamedTuple):
    """What one house rule makes of one number."""

    key: Word
    values: tuple[Signed, ...]


@frozen
class Values:
    """The numbers in force: the book's, except those that a house rule has changed."""

    # For each changed number, the house rule's name and its values.
    changed: Mapping[str, tuple[str, tuple[int, ...]]] = Factory(dict)

    def __getitem__(self, number: Number) -> int:
        return self.each(number)[0]

    def each(self, number: Number) -> tuple[int, ...]:
        return self.changed[number.key][1] if number.key in self.changed else number.book

    def house(self, number: Number, part: int | None = None) -> str:
        """Name the house rule that makes a number, or one value of it, differ from the book's."""
        name, values = self.changed.get(number.key, ("", number.book))
        same = values == number.book if part is None else values[part] == number.book[part]
        return "" if same else name

    def houses(self, *numbers: Number) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, map(self.house, numbers)))) if self.changed else ()

    def exceeded(self, limit: Number, count: int) -> tuple[str, ...]:
        """Name the house rule that allows `count`, if the book's limit would not."""
        return self.houses(limit) if count > limit.book[0] else ()


BOOK = Values()


def in_force(house_rules: Iterable[tuple[str, Iterable[Setting]]]) -> Values:
    """Lay named house rules over the book. Of two that set one number, the later holds."""
    return Values({it.key: (name, it.values) for name, own in house_rules for it in own})


def of_rule(rule: str) -> list[Number]:
    return [number for number in NUMBERS.values() if number.rule == rule]


def parsed(rule: str, table: object) -> tuple[Setting, ...]:
    """Read the `numbers` of a house rule on `rule`, which may be empty."""
    if not isinstance(table, Mapping):
        raise _at("numbers", "Write numbers as a table, like numbers = { guard-cost = 6 }.")
    found = []
    for word, given in table.items():
        number = _named(word)
        values = tuple(given) if isinstance(given, list | tuple) else (given,)
        if not all(type(it) is int for it in values):
            raise _at(word, f"{number.key} takes whole numbers. {_example(number)}")
        found.append(Setting(number.key, values))
    vet(rule, found)
    return tuple(found)


def vet(rule: str, settings: Sequence[Setting]) -> None:
    for place, (key, values) in enumerate(settings):
        if (number := _named(key)).key != key:
            raise _at(key, f"Write {key} as {number.key}.")
        if any(it.key == key for it in settings[:place]):
            raise _at(key, f"{key} is given twice. Remove one.")
        if rule and rule != number.rule:
            cure = f'Write rule = "{number.rule}", or give it a house rule of its own.'
            raise _at(key, f"{key} is no number of the rule {rule}. {cure}")
        if fault := _fault(number, values):
            raise _at(key, f"{key} {fault}. {_example(number)}")


def as_table(settings: Iterable[Setting]) -> dict[str, int | list[int]]:
    """The inverse of `parsed`."""
    return {key: list(values) if len(values) > 1 else values[0] for key, values in settings}


def written(values: Sequence[int]) -> str:
    return str(list(values) if len(values) > 1 else values[0])


def _named(word: str) -> Number:
    if (key := names.folded(word)) not in NUMBERS:
        near = get_close_matches(key, NUMBERS, 1)
        unknown = f"A house cannot change a number called '{word[:80]}'."
        if near:
            raise _at(word, f"{unknown} Did you mean {near[0]}?")
        raise _at(word, Worded(f"{unknown} `dbu rules ID` lists those of each rule.", unknown))
    return NUMBERS[key]


def _fault(number: Number, values: Sequence[int]) -> str:
    if len(values) != len(number.book):
        each = f"{len(number.parts)} numbers, for {names.listed(number.parts)}"
        return f"takes {each if number.parts else 'one number'}, not {len(values)}"
    for value in values:
        if not number.low <= value <= number.high:
            return f"must be from {number.low} to {number.high}, not {value}"
    if number.falling and any(one <= other for one, other in pairwise(values)):
        return "must fall from each number to the next"
    return ""


def _example(number: Number) -> str:
    return f"The book has {number.key} = {written(number.book)}."


def _at(word: str, reason: str) -> Malformed:
    error = Malformed(reason)
    error.word = word
    return error
