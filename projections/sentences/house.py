"""A table's house rules as sentences."""

from typing import NamedTuple

from eventsrc.fields.house import CHAPTERS
from eventsrc.model.house import House, HouseRule, OwnEntry
from eventsrc.model.house_numbers import NUMBERS, Setting
from eventsrc.rules.tables import book
from projections.sentences.scale import Scale
from projections.sentences.traits import trait_text

_LEVELS = {"conditions": "stacks", "modifiers": "ranks", "aspects": "levels"}


class HouseLine(NamedTuple):
    name: str  # The name by which it is dropped.
    title: str
    kind: str  # For people to read: "house rule", "condition", "State", "modifier" or "Aspect".
    rule: str
    text: str


def listing(house: House) -> list[HouseLine]:
    rules = book.under(house)
    lines = [
        HouseLine(it.name, it.name, "house rule", it.rule, house_rule_text(it, rules))
        for it in house.rules
    ]
    for own in house.entries:
        kind = "State" if own.is_state else CHAPTERS[own.chapter]
        rule = rules.entries(own.chapter)[own.name].rule
        lines.append(HouseLine(own.name, own.title, kind, rule, _entry_text(own, rules)))
    return lines


def house_rule_text(it: HouseRule, rules: book.Rulebook = book.AS_PRINTED) -> str:
    row = trait_text([it.row], Scale(rules=rules), 1) if it.row else ""
    return " ".join(filter(None, (*map(_number_text, it.numbers), row)))


def _number_text(setting: Setting) -> str:
    number = NUMBERS[setting.key]
    now, printed = (", ".join(map(str, it)) for it in (setting.values, number.book))
    what, _, caveat = number.text.rstrip(".").partition(". ")
    changed = f"{what}: {now} ({number.unit}), where the book has {printed}."
    return f"{changed} {caveat}." if caveat else changed


def _entry_text(own: OwnEntry, rules: book.Rulebook) -> str:
    level = None if own.stacks > 1 else 1
    said = (
        own.text,
        trait_text(own.rows, Scale(rules=rules), level, of_technique=own.chapter == "modifiers"),
        f"It adds {own.ki}(T) Ki to the cost." if own.ki else "",
        f"Up to {own.stacks} {_LEVELS[own.chapter]}." if own.stacks > 1 else "",
        "It replaces the book's." if own.name in book.AS_PRINTED.entries(own.chapter) else "",
    )
    return " ".join(filter(None, said)) or "It is only a label."
