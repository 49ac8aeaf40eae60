"""The state and the log as plain data for json.dumps. The output is deterministic."""

from typing import Any

import attrs

from eventsrc.events import Event, QuestionAnswered
from eventsrc.fields.house import house_tables
from eventsrc.log.entries import Entry, HeadMove, Remark, Step
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.character import Character, Sheet
from eventsrc.model.feature import Feature
from eventsrc.model.gear import Gear
from eventsrc.model.squares import Block, Square
from eventsrc.rules.character import vocabulary
from eventsrc.rules.character.vitals import threshold_of
from eventsrc.rules.geometry.height import environment_of
from projections.wording import command_text

Json = dict[str, Any]

_PLAIN = frozenset((str, int, bool, type(None)))
_TYPED = Square | Block
_ENVELOPE = ("number", "head", "redo", "remark", "below", "earlier")


def data(value: Any) -> Any:
    """Convert a record to plain data. Squares and blocks become text, as they are typed."""
    if type(value) in _PLAIN:
        return value
    if isinstance(value, list) or type(value) is tuple:
        return [it if type(it) in _PLAIN else data(it) for it in value]
    if isinstance(value, _TYPED):
        return str(value)
    if isinstance(value, bytes):
        return value.hex()
    if isinstance(value, dict):
        return {key: it if type(it) in _PLAIN else data(it) for key, it in value.items()}
    if hasattr(value, "_asdict"):
        return data(value._asdict())
    if attrs.has(type(value)):
        return data(attrs.asdict(value, recurse=False))
    return value


def state_json(state: Battlefield, entry: int) -> Json:
    return {
        "entry": entry,
        "round": state.round,
        "turn": state.turn,
        "question": data(state.question),
        "characters": {name: character_json(state, it) for name, it in state.characters.items()},
        "features": {name: _feature(feature) for name, feature in state.features.items()},
        "order": [name for name in state.order if name in state.characters],
        "acting": list(state.acting),
        "bounds": str(state.bounds) if state.settings.grid else None,
        "zones": data(state.zones),
        "settings": data(state.settings),
        "house": house_tables(state.house),
    }


def character_json(state: Battlefield, who: Character) -> Json:
    return {
        "id": who.sheet.id,
        "at": data(who.at),
        "verticality": who.verticality,
        "life": who.life,
        "ki": who.ki,
        "actions": who.actions,
        "counters": who.counters,
        "conditions": {name: len(stacks) for name, stacks in sorted(who.conditions.items())},
        "status": who.status,
        "environment": environment_of(state, who),
        "team": who.sheet.team,
        "tier": who.tier,
        "max_life": who.max_life,
        "max_ki": who.max_ki,
        "threshold": threshold_of(state, who) or None,
        "capacity_used": who.capacity_used,
        "initiative": who.initiative,
        "charges": who.charges,
        "fleeing": who.fleeing,
        "hidden_from": who.hidden_from,
        "grappled_by": who.grappled_by,
        "grappling": who.grappling,
        "holding": who.carrying.name if who.carrying else who.grappling,
        "forms": [form.name for form in who.forms],
        "resources": dict.fromkeys(vocabulary.resources_of(who.sheet), 0) | who.resources,
        "gear": {it.name: _piece(who.sheet, it) for it in who.sheet.gear},
        "effects": data(who.effects),
        "sheet": data(who.sheet),
    }


def _piece(sheet: Sheet, piece: Gear) -> Json:
    found: Json = {"kind": piece.kind, "equipped": piece.equipped, "count": piece.count}
    if pool := {"weapon": "life", "apparel": "break_value"}.get(piece.kind):
        found[pool], found[f"max_{pool}"] = sheet.soundness(piece)
    return found


def _feature(feature: Feature) -> Json:
    fields = {name: item for name, item in data(feature).items() if name not in ("name", "squares")}
    return {"at": data(feature.squares), **fields, "max_life": feature.max_life}


def event_json(event: Event) -> Json:
    return {"type": type(event).__name__, **event_fields(event)}


def event_fields(event: Event) -> Json:
    """Return an event's fields, blanking a sealed wager until its Clash shows it."""
    sealed = isinstance(event, QuestionAnswered) and event.kind == "wager"
    return {**data(event), "argument": ""} if sealed else dict(data(event))


def entry_json(entry: Entry) -> Json:
    if isinstance(entry, Step):
        return _step(entry)
    assert isinstance(entry, HeadMove | Remark)
    fields = {name: item for name, item in data(entry).items() if name not in _ENVELOPE}
    if not fields.get("standing"):
        fields.pop("standing", None)
    return {"entry": entry.number, "kind": entry.kind, "head": entry.head, **fields}


def _step(step: Step) -> Json:
    return {
        "entry": step.number,
        "kind": "step",
        "parent": step.parent or None,
        "command": command_text(step),
        "author": step.author,
        "time": step.time,
        "round": step.round,
        "turn": step.turn[0] if step.turn else None,
        "why": step.extras.why,
        "copy_of": step.copy_of or None,
        "first_number": step.first_number,
        "revision": step.revision,
        "events": [event_json(event) for event in step.events],
    }
