"""Edit a character. Only what the edit changed is applied, so all that happened meanwhile stays."""

from collections.abc import Collection
from typing import Any

from attrs import evolve, fields_dict

from eventsrc.commands import EditCharacter
from eventsrc.errors import Malformed, Refused
from eventsrc.events import CharacterEdited, SheetChanged
from eventsrc.fields import CHARACTER_FIELDS, edits
from eventsrc.model import attributes
from eventsrc.model.character import Character, Recruit, Sheet
from eventsrc.model.rule import Rule
from eventsrc.rules.arc import overrides, vetting
from eventsrc.rules.character import (
    conditions,
    gear_merging,
    held_forms,
    homecoming,
    resources,
    sheets,
)
from eventsrc.rules.core.scene import Scene

_RULE = Rule.OVERRIDE
_TYPES = fields_dict(Sheet)
# These fields also affect Minions or every mention of the name, so they go through `set`.
_SET_SEPARATELY = ("minion_of", "team", "bench", "name")
_WORD_LISTS = ("abilities", "immune", "always")


def edit(scene: Scene, command: EditCharacter) -> None:
    who, before, after = scene.state.character(command.who), command.before, command.after
    touched = list(edits.changed(before, after))
    if "transformed" in touched:
        raise Malformed("The forms that they begin in cannot be edited. Transform or Revert.")
    if not (touched or command.portraits):
        raise Refused(f"Nothing about {who.name} was changed.", rule=_RULE)
    own = [it for it in touched if it in _TYPES and it not in _SET_SEPARATELY]
    old, missing = who.sheet, overrides.missing_from(who)
    new = sheets.spelled_out(scene.rules, _merged(old, before.sheet, after.sheet, own))
    shown = [it for it in touched if not (it in attributes.DERIVABLE and it in new.derived)]
    parts = (*(shown or touched), *(["portrait"] if command.portraits else []))
    with scene.because(CharacterEdited(who.name, parts, _changed_scores(old, new)), _RULE):
        _rewrite(scene, who, new, [it for it in own if it in shown] or own)
        held_forms.refresh(scene, who, old)
        overrides.keep_missing(scene, who, missing)
        _edit_resources_and_conditions(scene, who, before, after)
        for field in ("at", "verticality", *edits.POOLS):
            if field in touched and getattr(after, field) not in (None, getattr(who, field)):
                overrides.put(scene, who, field, getattr(after, field))
        if new.size > old.size:
            vetting.check_place(scene.state, who)
        for doubt in (it for it in sheets.doubts(new) if it not in sheets.doubts(old)):
            scene.remind(doubt)
        for field in _SET_SEPARATELY:
            value = getattr(after.sheet, field)
            follows_the_master = field == "team" and not value and "minion_of" in touched
            if field in touched and value != getattr(who.sheet, field) and not follows_the_master:
                overrides.put(scene, who, field, value)


def _changed_scores(old: Sheet, new: Sheet) -> tuple[tuple[str, int, int], ...]:
    was, now = dict(old.scores), dict(new.scores)
    every = ((it, was.get(it, 0), now.get(it, 0)) for it in attributes.SCORES)
    return tuple(it for it in every if it[1] != it[2])


def _merged(home: Sheet, before: Sheet, after: Sheet, touched: Collection[str]) -> Sheet:
    values: dict[str, Any] = {}
    for name in touched:
        there, was, now = (getattr(it, name) for it in (home, before, after))
        if name in _WORD_LISTS and there != was:
            kept = (it for it in there if it in now or it not in was)
            values[name] = tuple(dict.fromkeys((*kept, *(it for it in now if it not in was))))
        elif name == "gear":
            values[name] = gear_merging.merged(home, before, after)
        else:
            values[name] = homecoming.merged_value(_TYPES[name].type, there, was, now)
    if "scores" in values:
        values["scores"] = CHARACTER_FIELDS["scores"].read(dict(values["scores"]))
    follows = {*home.derived} - {*touched} | {*after.derived} & {*touched}
    return attributes.derived(evolve(home, **values), {*attributes.DERIVABLE} - follows)


def _rewrite(scene: Scene, who: Character, new: Sheet, touched: list[str]) -> None:
    """One event for each field, so that `why` can follow it. The last brings the new totals."""
    old = who.sheet
    differing = [it for it in touched if getattr(old, it) != getattr(new, it)] or touched[:1]
    for name in differing if new != old else ():
        text, value = CHARACTER_FIELDS[name].text, getattr(new, name)
        sheet = new if name == differing[-1] else evolve(who.sheet, **{name: value})
        scene.emit(
            SheetChanged(who.name, name, text(getattr(old, name)), text(value), sheet), _RULE
        )


def _edit_resources_and_conditions(
    scene: Scene, who: Character, before: Recruit, after: Recruit
) -> None:
    """Apply edits to resources and conditions, which are kept apart from the sheet."""
    had, has = dict(before.sheet.resources), dict(after.sheet.resources)
    for name in had | has:
        if had.get(name) != has.get(name):
            resources.put(scene, who, name, has.get(name, 0), _RULE)
    had, has = dict(before.conditions), dict(after.conditions)
    for word in had | has:
        name, more = conditions.named(scene.rules, word), has.get(word, 0) - had.get(word, 0)
        if more > 0:
            conditions.gain(scene, who, name, _RULE, more)
        elif more:
            conditions.lose(scene, who, name, _RULE, -more)
