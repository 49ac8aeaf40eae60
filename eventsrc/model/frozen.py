"""attrs' `frozen`, for the classes that every command must import.

attrs compiles `==`, `hash` and `repr` anew for each class, which took a quarter of our start-up.
These do the same with no compiling.
"""

from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING, Any

import attrs

__all__ = ["frozen"]


def _frozen(kind: Any = None, **options: Any) -> Any:
    if kind is None:
        return partial(_frozen, **options)
    made = attrs.frozen(kind, eq=False, repr=False, **options)
    parts = attrgetter("__class__", *(it.name for it in attrs.fields(made) if it.eq))
    methods: dict[str, Callable[..., Any]] = {
        "__eq__": lambda it, other: (
            (it is other or parts(it) == parts(other))
            if type(other) is type(it)
            else NotImplemented
        ),
        "__hash__": lambda it: hash(parts(it)),
        "__repr__": _shown,
    }
    for name, method in methods.items():
        if name not in vars(made):
            setattr(made, name, method)
    return made


def _shown(value: Any) -> str:
    shown = (it.name for it in attrs.fields(type(value)) if it.repr)
    parts = (f"{name}={getattr(value, name)!r}" for name in shown)
    return f"{type(value).__name__}({', '.join(parts)})"


if TYPE_CHECKING:
    from attrs import frozen
else:
    frozen = _frozen
