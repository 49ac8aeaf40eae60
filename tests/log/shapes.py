"""The shape of every stored type. A release records its own: python -m tests.log.shapes FOLDER"""

import json
import sys
import types
import typing
from pathlib import Path

from eventsrc.log.layout import defaults_of, fields_of, is_record, versions_of
from eventsrc.model.limits import Between
from eventsrc.model.tags import TAGS


def shape(kind):
    """By structure and never by class name, since a class may be renamed."""
    origin, args = typing.get_origin(kind), typing.get_args(kind)
    if is_record(kind):
        return ["record", *map(_fields, versions_of(kind))]
    if origin is typing.Annotated:
        bounds = next((list(mark) for mark in args if isinstance(mark, Between)), None)
        return ["between", shape(args[0]), *bounds] if bounds else shape(args[0])
    if origin is typing.Literal:
        return ["one of", *args]
    if origin in (typing.Union, types.UnionType):
        return ["maybe", shape(args[0])]
    if origin is tuple:
        return ["list", shape(args[0])] if ... in args else ["tuple", *map(shape, args)]
    return kind.__name__


def _fields(kind):
    """Each is its name, its shape, and its default if it has one."""
    defaults = defaults_of(kind)
    return [
        [name, shape(of), _plain(defaults[name])] if name in defaults else [name, shape(of)]
        for name, of in fields_of(kind).items()
    ]


def _plain(value):
    if is_record(kind := type(value)):  # Without its own defaults, so that it may gain a field.
        given = {name: getattr(value, name) for name in fields_of(kind)}
        usual = defaults_of(kind).items()
        return {name: _plain(it) for name, it in given.items() if (name, it) not in usual}
    if isinstance(value, tuple):
        return [*map(_plain, value)]
    return value.hex() if isinstance(value, bytes) else value


def shapes():
    return {tag: shape(kind) for kind, tag in TAGS.items()}


def still_reads(old, new):
    """Whether all that was stored as `old` is read, with the same meaning, as `new`."""
    match old, new:
        case ["record", *versions], ["record", *later]:
            return len(versions) <= len(later) and all(map(_only_extended, versions, later))
        case ["between", kind, low, high], ["between", other, lower, higher]:
            return kind == other and lower <= low and high <= higher
        case ["one of", *words], ["one of", *more]:
            return set(words) <= set(more)
        case [form, *parts], [other, *later] if form in ("maybe", "list", "tuple"):
            return (
                form == other and len(parts) == len(later) and all(map(still_reads, parts, later))
            )
    return old == new


def _only_extended(fields, later):
    added = later[len(fields) :]
    kept = len(fields) <= len(later) and all(map(_same_field, fields, later))
    return kept and all(default for _, _, *default in added)


def _same_field(old, new):
    (name, kind, *default), (new_name, new_kind, *new_default) = old, new
    return name == new_name and still_reads(kind, new_kind) and default in ([], new_default)


def recorded(release):
    return json.loads(Path(release, "shapes.json").read_text(encoding="utf-8"))


def broken(release):
    """The tags whose rows, as that release wrote them, would not be read as they were."""
    now = shapes()
    return [tag for tag, old in recorded(release).items() if not still_reads(old, now.get(tag))]


def record(release):
    lines = (f"{json.dumps(tag)}: {json.dumps(it)}" for tag, it in sorted(shapes().items()))
    with Path(release, "shapes.json").open("x", encoding="utf-8") as file:
        file.write("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    record(sys.argv[1])
