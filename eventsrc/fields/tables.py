"""Fields that hold a table by name, such as bonuses and conditions."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from eventsrc import names
from eventsrc.errors import Malformed
from eventsrc.fields import inputs, kinds
from eventsrc.fields.field import Field, about
from eventsrc.fields.kinds import BadValue, Kind
from eventsrc.model.amounts import Change, Modifier, Quantity
from eventsrc.model.limits import Several, Signed

_PAIR = re.compile(r"([^=:]*?[^=:\s])(?:\s*[=:]\s*|\s+|(?=[+-]))([+-]?[0-9]{1,9})")
_SIGNED = kinds.number(Signed)
_WORDS = kinds.several(kinds.KEYWORD)


def entries(value: object, key: Kind, example: str) -> dict[str, object]:
    if not isinstance(value, dict):
        raise BadValue(f"a table, like {example}")
    if len(value) > kinds.LONGEST_LIST:
        raise BadValue(f"a table of at most {kinds.LONGEST_LIST}")
    found = {Field("a name", "", key).read(name): part for name, part in value.items()}
    if len({names.folded(name) for name in found}) < len(value):
        raise Malformed("One name is given twice. Keep one.")
    return found


def labelled_rows(value: object, heading: str, most: int) -> Iterator[tuple[str, Any]]:
    """Yield each row of a list, or of a table of rows by name, with its label for errors."""
    if isinstance(value, dict) and all(isinstance(row, dict) for row in value.values()):
        value = [{"name": name} | row for name, row in value.items()]
    rows: list[Any] = value if isinstance(value, list) else [value]
    if not all(isinstance(row, dict) for row in rows):
        raise BadValue(f"tables, each under the heading [[character.{heading}]]")
    if len(rows) > most:
        raise BadValue(f"a list of at most {most}")
    for number, row in enumerate(rows, 1):
        name = row.get("name")
        yield name[:80] if isinstance(name, str) and name.isprintable() else f"#{number}", row


def by_name(each: inputs.Input) -> inputs.TableOf:
    return inputs.TableOf(inputs.Text(), each, kinds.LONGEST_LIST)


def numbers(each: Kind, example: str, bare: int | None = None) -> Kind:
    """Read a table of numbers. With `bare`, a list of names gives each that number."""

    def from_text(text: str) -> object:
        words = _WORDS.from_text(text)
        assert isinstance(words, list)
        pairs = [(word, _PAIR.fullmatch(word[:200])) for word in words]
        if bare is None and not all(match for _, match in pairs):
            return text
        return {m[1] if m else word: int(m[2]) if m else bare for word, m in pairs}

    def read(value: object) -> tuple[Change, ...]:
        if bare and not isinstance(value, dict):
            value = dict.fromkeys(_WORDS.read(value), bare)
        found = entries(value, kinds.KEYWORD, example).items()
        return tuple(Change(name, Field(name, "", each).read(part)) for name, part in found)

    return Kind(read, from_text, dict, by_name(each.input))


def named(
    build: Callable[[str, Mapping[str, object]], object],
    row_of: Callable[[Any], dict[str, object]],
    example: str,
    record: inputs.Record,
) -> Kind:
    """Read a table of named rows, calling `build` on each."""

    def read(value: object) -> tuple[object, ...]:
        built = []
        for name, row in entries(value, kinds.NAME, example).items():
            if not isinstance(row, dict):
                raise BadValue(f"a table of tables, like {example}")
            with about(name):
                built.append(build(name, row))
        return tuple(built)

    return Kind(
        read, inline, lambda items: {item.name: row_of(item) for item in items}, by_name(record)
    )


def inline(text: str) -> object:
    import tomllib  # Rarely needed, and slow to import.

    try:
        return {} if text.casefold() in ("", kinds.NONE) else tomllib.loads(f"it = {text}")["it"]
    except (ValueError, RecursionError):
        return text


def _amount(value: object) -> Quantity:
    if isinstance(value, str):
        return Quantity.parse(value)
    if type(value) is not int:
        raise BadValue('a whole number, or an amount in quotes like "+2(T)"')
    return Quantity(_SIGNED.read(value))


def amounts(example: str, *, signed: bool = True, dice: bool = True) -> Kind:
    """Read a table of amounts by name."""

    def read(value: object) -> tuple[Modifier, ...]:
        found = entries(value, kinds.NAME, example).items()
        return tuple(Modifier(names.folded(k), Field(k, "", AMOUNT).read(it)) for k, it in found)

    def written(modifiers: tuple[Modifier, ...]) -> dict[str, object]:
        return {
            stat: it.number if it.plain else str(it) if signed else it.bare
            for stat, it in modifiers
        }

    return Kind(read, inline, written, by_name(inputs.Amount(dice, signed)))


AMOUNT = Kind(_amount, input=inputs.Amount())
BONUSES = numbers(_SIGNED, "{ stealth = 3 }").among("bonuses", open=True)
CONDITIONS = numbers(kinds.number(Several), "{ broken = 2 }", bare=1).among("conditions", open=True)
