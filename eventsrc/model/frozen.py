"""attrs' `frozen` and `evolve`, for the values of which a long fight makes millions.

They mean what attrs' own do, and the classes are attrs classes. Two things make them quicker:

- Nothing is compiled for a class until it is used, and attrs describes it only when attrs is asked.
  A command imports some 170 classes, and uses 55.
- A new value is filled in as a draft, whose class allows plain assignment, and then takes its own
  class. attrs calls a function for each field instead, which takes up to four times as long.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple

import attrs

from eventsrc.model.memo import Made

__all__ = ["COPIERS", "DRAFTS", "compiled", "evolve", "fields", "frozen", "has_fields"]

_SPECIAL = (type(attrs.field()), attrs.Factory)


class _Plain(NamedTuple):
    """What we need of an `attrs.Attribute`, for a field that is only a type and a default."""

    name: str
    type: Any
    default: Any
    kw_only: bool
    eq: bool = True
    metadata: Mapping[str, Any] = {}


_FIELDS: dict[type, Sequence[Any]] = {}


def fields(kind: type) -> Sequence[Any]:
    return _FIELDS[kind] if kind in _FIELDS else attrs.fields(kind)


def has_fields(kind: type) -> bool:
    return kind in _FIELDS or attrs.has(kind)


def compiled(lines: Iterable[str], scope: dict[str, Any]) -> Any:
    """The function that the lines define. They come from our own classes, never from a file."""
    exec("\n".join(lines), scope, defined := dict[str, Any]())
    return defined.popitem()[1]


def _draft_of(kind: type) -> Any:
    plain = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    return type(kind.__name__, (kind,), {"__slots__": (), **plain})


def _copier(kind: type) -> Callable[[Any], Any]:
    fill = (f" made.{it.name} = value.{it.name}" for it in fields(kind))
    lines = ["def copy(value):", " made = draft()", *fill, " return made"]
    copy: Callable[[Any], Any] = compiled(lines, {"draft": DRAFTS[kind]})
    return copy


# Whoever makes a draft sets its `__class__` before anybody else sees it.
DRAFTS = Made(_draft_of)
COPIERS = Made(_copier)


def _evolve(value: Any, /, **changes: Any) -> Any:
    made = COPIERS[kind := type(value)](value)
    for name in changes:
        setattr(made, name, changes[name])
    made.__class__ = kind
    return made


@attrs.frozen(eq=False, repr=False, getstate_setstate=False)
class _Frozen:
    def __repr__(self) -> str:
        shown = (it.name for it in attrs.fields(type(self)) if it.repr)
        parts = (f"{name}={getattr(self, name)!r}" for name in shown)
        return f"{type(self).__name__}({', '.join(parts)})"

    def __getstate__(self) -> dict[str, Any]:
        return {it.name: getattr(self, it.name) for it in fields(type(self))}

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name, value in state.items():
            object.__setattr__(self, name, value)


_FIELDS[_Frozen] = ()


class _OnFirstUse:
    """An attribute of a class, which puts what it stands for in its own place."""

    def __init__(self, make: Callable[[Any], Any]) -> None:
        self._make = make

    def __set_name__(self, kind: type, name: str) -> None:
        self._kind, self._name = kind, name

    def __get__(self, value: object, owner: type) -> Any:
        setattr(self._kind, self._name, made := self._make(self._kind))
        return made.__get__(value, owner) if callable(made) else made


def _frozen(written: Any = None, *, kw_only: bool = False) -> Any:
    if written is None:
        return partial(_frozen, kw_only=kw_only)
    name, types = written.__name__, written.__annotations__
    bases = (_Frozen,) if written.__base__ is object else written.__bases__
    body = {key: it for key, it in vars(written).items() if key not in ("__dict__", "__weakref__")}
    body["__qualname__"] = written.__qualname__

    def described(_: type) -> object:
        bare: Any = dict.fromkeys(("init", "eq", "repr", "slots", "match_args"), False)
        return attrs.fields(attrs.frozen(type(name, bases, body), kw_only=kw_only, **bare))

    later = {"__attrs_attrs__": described, **_METHODS}
    own = {key: it for key, it in body.items() if key not in types} | {"__slots__": tuple(types)}
    kind = type(name, bases, {key: _OnFirstUse(make) for key, make in later.items()} | own)
    if _FIELDS.keys() >= set(bases) and not any(type(it) in _SPECIAL for it in body.values()):
        inherited = (it for base in reversed(bases) for it in _FIELDS[base] if it.name not in types)
        added = (_Plain(n, of, body.get(n, attrs.NOTHING), kw_only) for n, of in types.items())
        _FIELDS[kind] = (*inherited, *added)
    return kind


def _positional(kind: type) -> tuple[str, ...]:
    return tuple(it.name for it in fields(kind) if not it.kw_only)


def _init(kind: type) -> Any:
    parts = {it.name: it for it in fields(kind)}
    defaults = {name: it.default for name, it in parts.items() if it.default is not attrs.NOTHING}
    named = [name for name, it in parts.items() if it.kw_only]
    taken = [*_positional(kind), *(["*", *named] if named else [])]
    taken = [f"{name}=_defaults[{name!r}]" if name in defaults else name for name in taken]
    fresh = (name for name, it in defaults.items() if hasattr(it, "factory"))
    lines = [
        f"def __init__(self, {', '.join(taken)}):",
        *(f" if {name} is _defaults[{name!r}]: {name} = {name}.factory()" for name in fresh),
        " _become(self, _drafts[_kind := _type(self)])",
        *(f" self.{name} = {name}" for name in parts),
        " self.__class__ = _kind",
    ]
    scope = {"_defaults": defaults, "_drafts": DRAFTS, "_type": type}
    made = compiled(lines, scope | {"_become": vars(object)["__class__"].__set__})
    made.__qualname__ = f"{kind.__qualname__}.__init__"
    made.__annotations__ = {name: it.type for name, it in parts.items()} | {"return": None}
    return made


def _compared(kind: type) -> Callable[[object], object]:
    return attrgetter("__class__", *(it.name for it in fields(kind) if it.eq))


def _eq(kind: type) -> Any:
    parts = _compared(kind)
    return lambda it, other: (
        (it is other or parts(it) == parts(other)) if type(other) is type(it) else NotImplemented
    )


def _hash(kind: type) -> Any:
    parts = _compared(kind)
    return lambda it: hash(parts(it))


_METHODS = {"__init__": _init, "__match_args__": _positional, "__eq__": _eq, "__hash__": _hash}

if TYPE_CHECKING:
    from attrs import evolve, frozen
else:
    evolve, frozen = _evolve, _frozen
