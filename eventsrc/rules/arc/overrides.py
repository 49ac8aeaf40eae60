"""The ARC's overrides: set any field of a character or Feature."""

from typing import Any, Literal

from attrs import evolve

from eventsrc import names
from eventsrc.commands import Set
from eventsrc.errors import Malformed, Refused, WayOut
from eventsrc.events import CharacterRenamed, Placed, SheetChanged, ValueSet
from eventsrc.fields import CHARACTER_FIELDS, Field, kinds, tables
from eventsrc.fields import gear as gear_edits
from eventsrc.model import attributes, limits
from eventsrc.model.character import Character, Sheet
from eventsrc.model.effects import Change
from eventsrc.model.limits import Count
from eventsrc.model.rule import Rule
from eventsrc.names import quoted
from eventsrc.rules.arc import feature_overrides, vetting
from eventsrc.rules.character import holds, resources, sheets, vitals
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.tables import short_forms
from eventsrc.rules.terrain import environments
from eventsrc.worded import Worded

Pool = Literal["life", "ki", "actions", "counters"]

_POOLS: dict[str, Pool] = {"life": "life", "ki": "ki", "actions": "actions", "counters": "counters"}
_TABLES = {"bonus": "bonuses", "bonuses": "bonuses", "gear": "gear"} | {
    word: f"{one}s"
    for one in ("rank", "score", "resource", "trait", "form", "technique")
    for word in (one, f"{one}s")
}
DERIVED = "derived"  # As a total's value, it makes the total follow the Scores again.
FIELDS = CHARACTER_FIELDS | {
    "actions": Field("actions", "Actions left this round.", kinds.number(Count)),
    "counters": Field("counters", "Counter Actions left this round.", kinds.number(Count)),
    "environment": Field("environment", "The one that they are in.", kinds.WORD),
}


def set_field(scene: Scene, command: Set) -> None:
    who = scene.state.characters.get(command.what)
    if who is None:
        feature_overrides.set_field(scene, command)
    elif "." in command.field:
        _set_entry(scene, who, command.field, command.value)
    elif is_a_resource(who, command.field):
        _set_entry(scene, who, f"resources.{names.folded(command.field)}", command.value)
    else:
        word = short_forms.expanded(command.field, FIELDS)
        field = FIELDS[names.resolve(word, FIELDS, "field of a character")]
        if field.name in attributes.DERIVABLE and command.value.strip().casefold() == DERIVED:
            _derive(scene, who, field)
        else:
            put(scene, who, field.name, feature_overrides.new_value(field, command.value))


def _derive(scene: Scene, who: Character, total: Field) -> None:
    old, missing = who.sheet, missing_from(who)
    new = attributes.derived(old, {*attributes.DERIVABLE} - {*old.derived, total.name})
    if total.name not in new.derived:
        raise Refused(
            f"{who.name} has no Power Level or Score that gives {total.name}.", rule=Rule.OVERRIDE
        )
    was, now = (total.text(getattr(it, total.name)) for it in (old, new))
    with scene.because(SheetChanged(who.name, total.name, was, now, new), Rule.OVERRIDE):
        keep_missing(scene, who, missing)


def is_a_resource(who: Character, field: str) -> bool:
    word = names.folded(field)
    return word in (*who.resources, resources.KARMA) and word not in FIELDS


def put(scene: Scene, who: Character, field: str, value: Any) -> None:
    match field:
        case "name":
            _rename(scene, who, value)
        case "conditions":
            raise Malformed(
                "Conditions are not set.",
                way_out=WayOut(
                    "They have a command of their own", f"condition {quoted(who.name)} NAME"
                ),
            )
        case "resources":
            for name, amount in (dict.fromkeys(who.resources, 0) | dict(value)).items():
                resources.put(scene, who, name, amount, Rule.OVERRIDE)
        case "bench" if value and not scene.state.campaign:
            raise Refused(
                "Only a campaign has a bench. Set it in the campaign's file.",
                way_out=WayOut(
                    "To keep them from the players", f"set {quoted(who.name)} hidden true"
                ),
                rule=Rule.OVERRIDE,
            )
        case "environment":
            environments.place(scene, who, value)
        case "at" | "verticality":
            moved = evolve(who, **{field: value})
            vetting.check_place(scene.state, moved)
            with scene.because(Placed(who.name, moved.at, moved.verticality), Rule.OVERRIDE):
                holds.end(scene, who)
        case _ if field in _POOLS:
            _fill(scene, who, _POOLS[field], value)
        case _:
            _rewrite(scene, who, field, value)


def _rename(scene: Scene, who: Character, name: str) -> None:
    state = scene.state
    if name == who.name:
        raise Refused(f"{name} has that name already.", rule=Rule.OVERRIDE)
    others = {it: former for it, former in state.renamed.items() if it != who.name}
    vetting.check_names(evolve(state.without(who.name), renamed=others), [name])
    if name in state.removed and name not in who.sheet.names:
        raise Malformed(f"The log knows another {name}, who was removed. Choose another name.")
    scene.emit(CharacterRenamed(who.name, who.sheet.renamed(name)), Rule.OVERRIDE)


def _fill(scene: Scene, who: Character, pool: Pool, amount: int) -> None:
    """Set a pool. Life or Ki set above its maximum raises the maximum too."""
    most = f"max_{pool}"
    if hasattr(who, most) and amount > getattr(who, most):
        from_effects = who.standing(most).total - getattr(who.sheet, most)
        scene.emit(_sheet_change(who, most, amount - from_effects), Rule.OVERRIDE)
    with scene.because(ValueSet(who.name, pool, getattr(who, pool), amount), Rule.OVERRIDE):
        if pool == "life":
            vitals.update_status(scene, who)


def _rewrite(scene: Scene, who: Character, field: str, value: Any) -> None:
    state = scene.state
    sheet = evolve(who.sheet, **{field: value})
    if field in ("immune", "techniques", "forms", "traits", "gear"):
        value = getattr(sheets.spelled_out(scene.rules, sheet), field)
    if (
        field == "size_category"
        and (side := attributes.SIZES[value or "medium"].side) != who.sheet.size
    ):
        _rewrite(scene, who, "size", side)
        _rewrite(scene, who, "reach", side)
    if field == "size":
        vetting.check_place(state, evolve(who, sheet=sheet))
    if field == "minion_of":
        roster = {name: other.sheet for name, other in state.characters.items()}
        value = sheets.with_master(sheet, roster).minion_of
    if field == "tier" and value != who.base_tier:
        scene.remind(f"{who.name}'s base tier is still {who.base_tier}; that field is base_tier.")
    missing = missing_from(who)
    with scene.because(_sheet_change(who, field, value), Rule.OVERRIDE):
        if field in attributes.SOURCES:
            keep_missing(scene, who, missing)
        if field in ("team", "minion_of"):
            _pass_to_minions(
                scene, state.characters[value] if field == "minion_of" and value else who
            )
        if field == "bench":
            _pass_to_minions(scene, who, field)
        if field == "minion_of" and value and state.characters[value].sheet.bench:
            _pass_to_minions(scene, state.characters[value], "bench")
        for pool, most in ((_POOLS["life"], who.max_life), (_POOLS["ki"], who.max_ki)):
            if getattr(who, pool) > most:
                scene.emit(ValueSet(who.name, pool, getattr(who, pool), most), Rule.OVERRIDE)
        if field in ("max_life", "traits", "gear"):
            vitals.update_status(scene, who)


def missing_from(who: Character) -> dict[Pool, int]:
    return {"life": who.max_life - who.life, "ki": who.max_ki - who.ki}


def keep_missing(scene: Scene, who: Character, missing: dict[Pool, int]) -> None:
    """When a maximum changes, keep the amount of Life or Ki that is missing.

    This neither Defeats anyone nor gets them up.
    """
    for pool, now_missing in missing_from(who).items():
        had = getattr(who, pool)
        now = max(had + now_missing - missing[pool], min(had, 1))
        if now != had and (pool == "ki" or who.status != "defeated"):
            scene.emit(ValueSet(who.name, pool, had, now), Rule.CHARACTER_NUMBERS)
    vitals.update_status(scene, who)


def _pass_to_minions(scene: Scene, master: Character, field: str = "team") -> None:
    """Copy a Master's team, or their place on the bench, to their Minions."""
    value = getattr(master.sheet, field)
    for minion in scene.state.characters.values():
        if minion.sheet.minion_of == master.name and getattr(minion.sheet, field) != value:
            scene.emit(_sheet_change(minion, field, value), Rule.MINIONS)


def _sheet_change(who: Character, name: str, value: Any) -> SheetChanged:
    text = FIELDS[name].text
    was = getattr(who.sheet, name)
    return SheetChanged(who.name, name, text(was), text(value), rewritten(who.sheet, name, value))


def rewritten(sheet: Sheet, name: str, value: Any) -> Sheet:
    """Set a field. A total that is set stops following the Scores, while the others still do."""
    follows, blank = {*sheet.derived}, Sheet("")
    if name in attributes.SOURCES:
        known = {total for total, _ in attributes.workings(sheet)}
        untouched = (it for it in attributes.DERIVABLE if getattr(sheet, it) == getattr(blank, it))
        follows.update(it for it in untouched if it not in known)
    given = {*attributes.DERIVABLE} - follows | {name}
    return attributes.derived(evolve(sheet, **{name: value}), given)


def _set_entry(scene: Scene, who: Character, path: str, text: str) -> None:
    """Set one row of a table, as in `bonus.stealth 3`. The value `none` removes it."""
    word, _, skill = path.partition(".")
    table = _TABLES[names.spelled(word, _TABLES, "table of a character")]
    dropped = text.strip().casefold() == kinds.NONE
    if table == "gear":
        _rewrite(scene, who, table, gear_edits.with_entry(who.sheet.gear, skill, text.strip()))
        return
    if table in ("traits", "forms", "techniques"):
        _set_named(scene, who, table, skill, None if dropped else tables.inline(text.strip()))
        return
    [new] = FIELDS[table].read({skill: 0 if dropped else kinds.whole(text.strip())})
    if table == "resources":
        resources.put(scene, who, new.stat, new.amount, Rule.OVERRIDE)
        return
    was = dict(getattr(who.sheet, table))
    rows = (was | dict([new])).items()
    kept = tuple(Change(*row) for row in rows if not (dropped and row[0] == new.stat))
    changed = SheetChanged(
        who.name,
        f"{'bonus' if table == 'bonuses' else table}.{new.stat}",
        str(was.get(new.stat, kinds.NONE)),
        kinds.NONE if dropped else str(new.amount),
        rewritten(who.sheet, table, FIELDS[table].read(dict(kept))),
    )
    missing = missing_from(who)
    with scene.because(changed, Rule.OVERRIDE):
        if table in attributes.SOURCES:
            keep_missing(scene, who, missing)


def _set_named(scene: Scene, who: Character, table: str, name: str, row: object) -> None:
    """Set one trait, form or technique, or remove it if `row` is None."""
    own = getattr(who.sheet, table)
    if row is None:
        name = names.resolve(name, (it.name for it in own), f"entry in {who.name}'s {table} called")
    elif not isinstance(row, dict):
        raise Malformed(
            Worded(
                f"Give {name} as a TOML table in braces, or none to take it out.",
                plain=f"{name} is changed in the character's editor.",
            )
        )
    kept = [it for it in own if names.folded(it.name) != names.folded(name)]
    new = FIELDS[table].read({} if row is None else {name: row})
    _rewrite(scene, who, table, (*kept, *new)[-limits.TRAITS :])
