"""Merge what a fight did to a character into the campaign's copy of them.

The campaign may have changed too, by a level or a rest. So only the differences are applied, field
by field of the `Sheet`, and a new field needs no code here.
"""

from collections.abc import Mapping, Sequence
from typing import Any, get_args, get_origin

from attrs import evolve, fields, fields_dict, has

from eventsrc.model import attributes
from eventsrc.model.character import Character, Recruit, Sheet
from eventsrc.model.effects import Change
from eventsrc.rules.character import carry_over, gear_merging
from eventsrc.rules.character.resources import KARMA, MOST_KARMA
from eventsrc.rules.tables.book import Rulebook


def between_fights(who: Character, company: Sequence[str], rules: Rulebook) -> Recruit:
    """The character with only what outlasts a fight. `company` are those who may be a Master."""
    return carry_over.for_a_party(
        rules, carry_over.recruit(who, company, rested=False), in_a_fight=False
    )


def setting_out(who: Character, company: Sequence[str], rules: Rulebook) -> Recruit:
    """A campaign's character as they enter a fight."""
    new = between_fights(who, company, rules)
    held = (Change(*it) for it in who.resources.items())
    return evolve(new, sheet=evolve(new.sheet, bench=False, resources=tuple(held)))


def changed_by(
    home: Recruit, before: Recruit, after: Recruit, spare: Mapping[str, int] | None = None
) -> Recruit:
    """Apply the difference between `before` and `after` to `home`, the campaign's copy.

    They are a fight's beginning and its end. For a correction they are its old end and its new one,
    and to take a fight back they are its end and its beginning. `spare` is the unused healing of
    the rest after the fight, by pool, which offsets a loss that a correction adds.
    """
    sheet = _sheet(home.sheet, before.sheet, after.sheet)
    whole = _whole(sheet)
    bodies = [_whole(it.sheet) for it in (home, before, after)]

    def pool(name: str) -> int:
        """Carry over the amount missing from a pool, so that a level gained is counted once."""
        most = f"max_{name}"
        at_home, was, now = (
            getattr(body, most) - getattr(it, name)
            for body, it in zip(bodies, (home, before, after), strict=True)
        )
        mended = min((spare or {}).get(name, 0), max(0, at_home - was))
        return int(max(0, getattr(whole, most) - max(0, at_home + now - was - mended)))

    conditions = _merged(dict(home.conditions), dict(before.conditions), dict(after.conditions))
    lasting = tuple(Change(*it) for it in conditions.items())
    return evolve(home, sheet=sheet, life=pool("life"), ki=pool("ki"), conditions=lasting)


def _whole(sheet: Sheet) -> Character:
    return Character(sheet, None, 0, 0, 0)


def _sheet(home: Sheet, before: Sheet, after: Sheet) -> Sheet:
    changes: dict[str, Any] = {
        it.name: merged_value(it.type, getattr(home, it.name), was, now)
        for it in fields(Sheet)
        if (was := getattr(before, it.name)) != (now := getattr(after, it.name))
    }
    if "gear" in changes:
        changes["gear"] = gear_merging.merged(home, before, after)
    sheet = evolve(evolve(home, **changes), resources=_resources(home, before, after))
    if sheet.name != home.name and sheet.id != home.id:
        sheet = evolve(sheet, former_names=home.renamed(sheet.name).former_names)
    if sheet.derived and changes:
        sheet = attributes.derived(sheet, {*attributes.DERIVABLE} - {*sheet.derived})
    return sheet


def _resources(home: Sheet, before: Sheet, after: Sheet) -> tuple[Change, ...]:
    held, was, now = (dict(it.resources) for it in (home, before, after))
    for name in was | now:
        if gained := now.get(name, 0) - was.get(name, 0):
            total = max(0, held.get(name, 0) + gained)
            most = max(MOST_KARMA, held.get(name, 0), now.get(name, 0)) if name == KARMA else total
            held[name] = min(total, most)
    return tuple(Change(*it) for it in held.items())


def merged_value(kind: Any, home: Any, before: Any, after: Any) -> Any:
    """A table of named rows is merged row by row. Any other value is taken whole."""
    row = get_args(kind)[0] if get_origin(kind) is tuple else None
    if home == before or not (row is Change or (row and has(row) and "name" in fields_dict(row))):
        return after
    merged = _merged(*(_by_name(rows) for rows in (home, before, after)))
    return tuple(it for rows in merged.values() for it in rows)


def _by_name(rows: Sequence[Any]) -> dict[str, list[Any]]:
    """One name can have several rows, as a trait's has."""
    named: dict[str, list[Any]] = {}
    for row in rows:
        named.setdefault(row.stat if isinstance(row, Change) else row.name, []).append(row)
    return named


def _merged(
    home: Mapping[str, Any], before: Mapping[str, Any], after: Mapping[str, Any]
) -> dict[str, Any]:
    kept = {name: it for name, it in home.items() if name in after or name not in before}
    return kept | {name: it for name, it in after.items() if before.get(name) != it}
