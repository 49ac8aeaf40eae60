"""A stored command as the fields of a form, and the command with new values in them."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin

from attrs import NOTHING, evolve, fields

from cli.table.aiming import WAGER
from cli.table.candidates.candidate import WITH
from cli.table.inputs import Field, Kind
from eventsrc import commands as c
from eventsrc.commands.base import Names
from eventsrc.engine.resolve import names_of
from eventsrc.model.battlefield import Battlefield
from eventsrc.names import titled
from eventsrc.rules.character import maneuvers
from eventsrc.rules.tables import book, techniques, weapons

_LABELS = {
    "who": "Who",
    "what": "Who",
    "targets": "Target",
    "others": "Together with",
    "use": WITH.label,
    "wager": WAGER.label,
    "knock": "Knock them",
    "tn": "Target Number",
    "free": "At no cost",
}
# These are offered even if the step left them alone. Any other field shows only if it was given.
_ALWAYS = ("use", "wager", "boost", "prone", "stacks", "rounds")


class Played(NamedTuple):
    """A field, with the value that it was played with."""

    field: Field
    value: object
    group: Literal["step", "answers", "dice"]


def played_fields(command: c.Command, state: Battlefield) -> Iterator[Played]:
    """The fields come from the command's declaration, so a new command needs nothing here."""
    own = sorted(fields(type(command)), key=lambda it: it.inherited)
    for declared in own:
        name, value = declared.name, getattr(command, declared.name)
        choices = _choices(command, name, declared.type, state)
        offered = name in _ALWAYS or (name == "weapon" and len(choices) > 1)
        if declared.default is not NOTHING and value == declared.default and not offered:
            continue
        label = _LABELS.get(name) or titled(name)
        if isinstance(value, tuple) and names_of(declared.type):
            for number, word in enumerate(value):
                title = f"{label} {number + 1}" if value[1:] else label
                yield _played(f"{name}:{number}", title, word, "text", choices)
        elif kind := _kind(declared.type):
            yield _played(name, label, value, kind, choices, required=declared.default is NOTHING)


def _played(
    name: str,
    label: str,
    value: Any,
    kind: Kind,
    choices: Mapping[str, str],
    required: bool = False,
) -> Played:
    if choices:
        listed = {**choices, value: choices.get(value, value or "None")}
        # The first choice is what an empty value means.
        ordered = tuple(sorted(listed.items(), key=lambda it: bool(it[0])))
        return Played(Field(name, label, "choice", choices=ordered), value, "step")
    needed = required and kind != "toggle" and value != ""
    return Played(Field(name, label, kind, required=needed), value, "step")


def _kind(annotation: Any) -> Kind | None:
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _kind(parts[0])
    if type(None) in parts:
        return "number" if _kind(parts[0]) == "steps" else None
    kinds: dict[Any, Kind] = {bool: "toggle", int: "steps", str: "text", Literal: "text"}
    return kinds.get(origin or annotation)


def _choices(command: c.Command, name: str, annotation: Any, state: Battlefield) -> dict[str, str]:
    if get_origin(annotation) is Literal:
        return {it: titled(it) or "None" for it in get_args(annotation)}
    named = names_of(annotation)
    if named in (Names.ACTOR, Names.CHARACTER):
        return {it: it for it in state.characters}
    if named in (Names.BODY, Names.CHARACTER_FIRST, Names.GROUP):
        return {it: it for it in (*state.characters, *state.features)}
    who = state.characters.get(getattr(command, "who", ""))
    match command, name:
        case c.Attack(), "use" if who:
            known = (it.name for it in techniques.known_to(who).values())
            # The two differ only for one who is charging, where no name means what is charged.
            if who.charges:
                return {"": "What is being charged"} | {it: it for it in known}
            simple = "Simple" if getattr(command, name) == "Simple" else ""
            return {simple: "A Simple attack"} | {it: it for it in known if it != "Simple"}
        case c.Attack(), "weapon" if who:
            return {"": "Unarmed"} | {it.name: it.name for it in who.sheet.equipped("weapon")}
        case c.Attack(targets=targets), "aim":
            foes = (state.characters[it] for it in targets if it in state.characters)
            return {"": "None"} | {it.name: it.name for foe in foes for it in weapons.marks(foe)}
        case c.Transform(changes=(), amounts=()), "name" if who:
            return {it.name: it.name for it in who.sheet.forms}
        case c.Use(), "trait" if who:
            own = {it.name: it.name for it in who.sheet.every_trait if it.when == "use"}
            had = maneuvers.open_to(book.of(state), who).items()
            return own | {key: it.title for key, it in had if key == it.rule}
        case c.Condition(), "name":
            return {word: it.title for word, it in book.of(state).entries("conditions").items()}
    return {}


def with_values(
    command: c.Command, values: Mapping[str, Any], changed: Mapping[str, Any]
) -> c.Command:
    changes = {}
    for declared in fields(type(command)):
        name, old = declared.name, getattr(command, declared.name)
        if name in changed:
            changes[name] = changed[name]
        elif f"{name}:0" in values:
            words = (changed.get(f"{name}:{number}", it) for number, it in enumerate(old))
            changes[name] = tuple(filter(None, words))
    if "amount" in changes and getattr(command, "scaled", None):
        changes["scaled"] = None
    return evolve(command, **changes)
