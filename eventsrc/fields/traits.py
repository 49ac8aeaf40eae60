"""Convert between a trait and its row. The rules check its vocabulary later."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, cast

from eventsrc import names
from eventsrc.errors import Malformed
from eventsrc.fields import inputs, kinds, layouts, tables
from eventsrc.fields.field import Field, about, read_row, unlisted, values_of, written_row
from eventsrc.fields.kinds import BadValue, Kind
from eventsrc.model import limits
from eventsrc.model.amounts import Modifier, Quantity
from eventsrc.model.trait import Comparison, Limit, Test, Trait

_COMPARED = re.compile(r"(>=|<=|>|<|=)?\s*(.+)")
_LIMIT = re.compile(r"([0-9]{1,3}) ?(?:/|per|a) ?(round|fight|encounter)(?: (.+))?", re.IGNORECASE)
_SPELLINGS = {"defense": "defence", "manoeuvre": "maneuver"}
_MOST_TESTS = 20
_WORDS = kinds.several(kinds.KEYWORD)


def _tests(value: object, *, negated: bool = False, of: str = "") -> Iterator[Test]:
    for key, part in tables.entries(value, kinds.KEYWORD, '{ foundation = "energy" }').items():
        test = Test(
            _SPELLINGS.get(key, key), negated=negated, of_other=of == "other", of_ally=of == "ally"
        )
        if key == "not" and not negated:
            yield from _tests(part, negated=True, of=of)
        elif not of and (key == "other" or (key == "ally" and isinstance(part, dict))):
            yield from _tests(part, negated=negated, of=key)
        elif key == "stacks":
            for name, least in tables.entries(part, kinds.KEYWORD, "{ power = 2 }").items():
                yield _compared(test._replace(words=(name,)), least)
        elif isinstance(part, bool):
            yield test._replace(negated=negated == part)
        elif isinstance(part, int) or (isinstance(part, str) and re.match(r"\s*[<>=0-9+-]", part)):
            yield _compared(test, part)
        else:
            yield test._replace(words=Field(key, "", _WORDS).read(part))


def _compared(test: Test, value: object) -> Test:
    """A bare amount means that much or more."""
    sign = ">="
    if isinstance(value, str) and (found := _COMPARED.fullmatch(value.strip())):
        sign, value = found[1] or sign, found[2]
    amount = Field(test.fact, "", tables.AMOUNT).read(value)
    return test._replace(compare=cast(Comparison, sign), amount=amount)


def _read_tests(value: object) -> tuple[Test, ...]:
    if len(found := tuple(_tests(value))) > _MOST_TESTS:
        raise BadValue(f"a table of at most {_MOST_TESTS} tests")
    return found


def _written_tests(tests: tuple[Test, ...]) -> dict[str, Any]:
    top: dict[str, Any] = {}
    for test in tests:
        of = "other" if test.of_other else "ally" if test.of_ally else ""
        table = top.setdefault(of, {}) if of else top
        if test.fact == "ally" and not of and any(it.of_ally for it in tests):
            # Negate in the `not` table, since the plain `ally` key holds the table of tests about
            # the ally.
            top.setdefault("not", {})["ally"] = test.negated
            continue
        value: object = test.words[0] if len(test.words) == 1 else list(test.words)
        if test.amount is None and not test.words:
            table[test.fact] = not test.negated
            continue
        if test.negated:
            table = table.setdefault("not", {})
        if test.amount is not None:
            at_least = test.compare == ">=" and test.amount.plain
            value = test.amount.number if at_least else f"{test.compare} {test.amount.bare}"
        if test.fact == "stacks":
            table.setdefault("stacks", {})[test.words[0]] = value
        else:
            table[test.fact] = value
    return top


def _limit(value: object) -> Limit:
    found = _LIMIT.fullmatch(kinds.WORD.read(value)) if isinstance(value, str) else None
    if not found or not 1 <= int(found[1]) <= 100:
        raise BadValue('like "1/round" or "2/fight", with a name after it if it is shared')
    shared = names.folded(found[3] or "")
    return Limit(int(found[1]), "round" if found[2].lower() == "round" else "fight", shared)


FIELDS = unlisted(
    name=kinds.NAME,
    when=kinds.KEYWORD.among("triggers"),
    **{"if": Kind(_read_tests, written=_written_tests, input=inputs.Tests())},
    optional=kinds.FLAG,
    limit=Kind(_limit, written=str).among("limits", open=True),
    cost=tables.amounts('{ ki = "2(bT)" }', signed=False, dice=False).among("costs"),
    clash=kinds.KEYWORD.among("clashes"),
    against=_WORDS.among("clashes"),
    area=kinds.WORD.among("areas"),
    on=kinds.choice("self", "other", "ally").among("parties"),
    per=kinds.KEYWORD.among("counts", open=True),
    lasts=kinds.KEYWORD.among("durations", open=True),
    modify=tables.amounts('{ wound = "+2(T)" }').among("trait-stats"),
    switch=_WORDS.among("switches"),
    heal=Kind(
        tables.AMOUNT.read,
        written=lambda it: it.number if it.plain else it.bare,
        input=inputs.Amount(signed=False),
    ),
    gain=tables.amounts("{ flow = 1 }", signed=False).among("pools", open=True),
    most=kinds.number(limits.Amount),
    set=tables.numbers(kinds.number(limits.Amount), "{ flow = 0 }").among("resources", open=True),
    give=tables.CONDITIONS,
    remove=_WORDS.among("removable", open=True),
    grant=kinds.KEYWORD.among("grants"),
    move=kinds.number(limits.Distance),
    provokes=kinds.FLAG,
    mark=kinds.FLAG,
    reroll=kinds.FLAG,
    stress=kinds.FLAG,
    renew=kinds.FLAG,
    note=kinds.text(limits.Text),
)


def trait(row: Mapping[str, object]) -> Trait:
    values = read_row(row, FIELDS)
    if "name" not in values:
        raise Malformed('A trait needs a name, like name = "Thick skin".')
    if "heal" in values:
        values["gain"] = (Modifier("life", values.pop("heal")), *values.get("gain", ()))
    if "modify" in values:
        values["modify"] = tuple(
            _change(stat.replace("-", "_"), amount) for stat, amount in values["modify"]
        )
    return Trait(tests=values.pop("if", ()), **values)


def _change(stat: str, amount: Quantity) -> Modifier:
    """The racial Life modifier is kept as what it means: Maximum Life for each Power Level."""
    if stat != "racial_life":
        return Modifier(stat, amount)
    if not amount.plain:
        raise Malformed(f"racial_life changes by a whole number, and not by {amount}.")
    return Modifier("max_life", amount._replace(unit="power_level"))


def row_of(trait: Trait) -> dict[str, object]:
    values, usual = values_of(trait), values_of(Trait("")) | {"if": ()}
    values["if"] = trait.tests
    match trait.gain:
        case (Modifier("life", Quantity(number) as amount), *rest) if number > 0:
            values |= {"heal": amount, "gain": tuple(rest)}
    return written_row(values, usual, FIELDS)


def _traits(value: object) -> tuple[Trait, ...]:
    """Read a list of traits, or a table of them by name as for forms and techniques."""
    found = []
    for label, row in tables.labelled_rows(value, "traits", limits.TRAITS):
        with about(label):
            found.append(trait(row))
    return tuple(found)


RECORD = inputs.Record(
    "trait", FIELDS, layouts.TRAIT, required=("name",), name_in="name", clauses=True
)
TRAITS = Kind(
    _traits,
    tables.inline,
    lambda traits: list(map(row_of, traits)),
    inputs.ListOf(RECORD, limits.TRAITS),
)
