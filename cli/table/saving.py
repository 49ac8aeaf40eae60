"""Saving from the character editor: the ARC's step, or a player's request for one."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from attrs import evolve

from cli.table import unmasking
from cli.table.outcomes import THE_ARCS, Asked, Forbidden, not_played_by
from cli.table.requests import Play, SaveCharacter
from eventsrc import names
from eventsrc.commands import AddCharacters, EditCharacter
from eventsrc.commands.extras import Extras
from eventsrc.encounter import Encounter
from eventsrc.engine.numbering import numbered_on
from eventsrc.errors import Malformed, Refused
from eventsrc.fields import CHARACTER_FIELDS, edits
from eventsrc.fields.character import NUMBERED, recruits
from eventsrc.log.entries import Remark
from eventsrc.log.own_acts import is_by
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.character import Character, Recruit, Sheet
from eventsrc.model.portrait import Portrait
from eventsrc.model.rule import Rule
from eventsrc.rules.character import compatibility, sheets
from eventsrc.rules.tables import book
from projections.wording import edit_line, name_of

if TYPE_CHECKING:
    from cli.table.known_state import KnownState

MOST_WAITING = 5  # How many edits one seat may have waiting for the ARC.
_IN_OWN_WORDS = ("techniques", "forms", "traits", "gear")
_FROM_THE_MASTER = ("hidden", "secret", "bench")


def plays(fight: Encounter, save: SaveCharacter) -> Iterator[Play]:
    """The save as one step. Minions for an edited Master are another, made once that is played."""
    _check_no_question(fight.state_at())
    if not save.who:
        group = _arrivals(fight.state_at(), save)
        yield _adding(group, save, [it.sheet.name for it in group[: save.count]])
        return
    edit = _edit(_now_called(fight.state_at(), save.who), save)
    if not save.minions or edit.portraits or any(edits.changed(edit.before, edit.after)):
        yield Play(edit, Extras(why=save.why), line=edit_line(edit))
    if save.minions:
        master = _now_called(state := fight.state_at(), save.who).sheet
        yield _adding(numbered_on(_minions(master, save), state), save, [])


def held_up_by(state: Battlefield) -> str:
    """Why no sheet can change now. An answer plays its step again, on the sheets it began with."""
    return f"{state.question.who} has a question to answer first." if state.question else ""


def _check_no_question(state: Battlefield) -> None:
    if reason := held_up_by(state):
        raise Refused(reason, rule=Rule.QUESTION)


def _adding(group: tuple[Recruit, ...], save: SaveCharacter, pictured: list[str]) -> Play:
    faces = (Portrait(tuple(pictured), save.portrait),) if save.portrait and pictured else ()
    more = f" and {len(group) - 1} more" if group[1:] else ""
    line = f"(add {group[0].sheet.name}{more})"
    return Play(AddCharacters(group, faces), Extras(why=save.why), line=line)


def ask(fight: Encounter, known: "KnownState", save: SaveCharacter) -> Asked:
    """Store a player's edit. Only their own sheet is checked, so no refusal tells a secret."""
    seat = known.seat
    if not save.who or save.minions:
        raise Forbidden(THE_ARCS)
    own = (it for it in known.truth.characters.values() if seat.plays(it.name))
    if not (who := next((it for it in own if save.who in it.sheet.names), None)):
        raise not_played_by(seat)
    edit = _edit(who, save)
    touched = list(edits.changed(edit.before, edit.after))
    if closed := [name_of(it) for it in touched if it not in edits.PLAYERS_FIELDS]:
        raise Forbidden(f"Only the ARC can change {names.listed(closed)}.")
    if not (touched or edit.portraits):
        raise Refused(f"Nothing about {who.name} was changed.")
    sheet = sheets.spelled_out(book.of(known.supposed), edit.after.sheet)
    compatibility.check_new_rows([sheet], [who.sheet])
    edit = _edit(who, _unmasked(save, who, known))  # Only now, since a refusal may quote it.
    waiting = fight.waiting_requests()
    earlier = [it for it in waiting if it.edit and is_by(it, seat.name)]
    if same := next((it for it in earlier if it.edit == edit), None):
        return Asked(same.number)
    if len(earlier) >= MOST_WAITING:
        raise Refused(f"{MOST_WAITING} of your edits are still waiting for the ARC.")
    return Asked(fight.record("request", fight.head, save.why, edit).number)


def requested(state: Battlefield, request: Remark) -> Play:
    """The step that accepting a player's edit would be."""
    assert request.edit
    _check_no_question(state)
    name = _now_called(state, request.edit.who).name
    faces = tuple(evolve(it, of=(name,)) for it in request.edit.portraits)
    edit = evolve(request.edit, who=name, portraits=faces)
    return Play(edit, Extras(why=f"Asked for by {request.seat}"), line=edit_line(edit))


def _unmasked(save: SaveCharacter, who: Character, known: "KnownState") -> SaveCharacter:
    """A player's copy has hidden names masked, which must not replace the true words."""
    true = {it: CHARACTER_FIELDS[it].kind.written(getattr(who.sheet, it)) for it in _IN_OWN_WORDS}
    was, now = (
        unmasking.restored(dict(save.was), dict(it), true, known.secrets.masked)
        for it in (save.was, save.now)
    )
    return evolve(save, was=was, now=now)


def _now_called(state: Battlefield, name: str) -> Character:
    """They may have been renamed since the editor was opened."""
    if who := next((it for it in state.characters.values() if name in it.sheet.names), None):
        return who
    raise Refused(f"{name[:80]} is no longer here.")


def _edit(who: Character, save: SaveCharacter) -> EditCharacter:
    if save.count != 1:
        raise Malformed("Copies are new characters. Save the edit by itself.")
    faces = () if save.portrait is None else (Portrait((who.name,), save.portrait),)
    return EditCharacter(who.name, *edits.both_ends(save.was, save.now), faces)


def _arrivals(state: Battlefield, save: SaveCharacter) -> tuple[Recruit, ...]:
    if save.minions and save.count != 1:
        raise Malformed("Minions serve one Master. Add the copies first, and then their Minions.")
    group = edits.newcomers({**save.now, "count": save.count})
    if save.minions:
        group += _minions(group[0].sheet, save)
    return numbered_on([_anywhere_near(state, it) for it in group], state)


def _minions(master: Sheet, save: SaveCharacter) -> tuple[Recruit, ...]:
    """They are numbered even if there is one, so that more can follow."""
    shared = {key: getattr(master, key) for key in _FROM_THE_MASTER}
    row = {"minion_of": master.name, **shared}
    if save.minion_level is not None:
        row["power_level"] = save.minion_level
    elif master.power_level:
        row["power_level"] = master.power_level
    stem, count = f"{master.name} Minion", save.minions
    group = recruits(row | {"name": stem}, count, first=1)
    spaced = (CHARACTER_FIELDS["name"].read(f"{stem} {n}") for n in range(1, count + 1))
    return tuple(
        evolve(it, sheet=evolve(it.sheet, name=name), defaults=(*it.defaults, NUMBERED))
        for it, name in zip(group, spaced, strict=True)
    )


def _anywhere_near(state: Battlefield, new: Recruit) -> Recruit:
    """A Square that is given may be taken, as by the villain who is copied."""
    if not state.settings.grid:
        return evolve(new, at=None)
    return evolve(new, defaults=tuple(dict.fromkeys(("at", *new.defaults))))
