"""How a value is entered in a form. Each Kind has one, and the editor is drawn from them."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class Number(NamedTuple):
    low: int
    high: int


class Text(NamedTuple):
    longest: int = 80


class Flag(NamedTuple):
    pass


class OneOf(NamedTuple):
    choices: tuple[str, ...]


class Word(NamedTuple):
    """A word from a list that depends on the rules in force, which this layer does not know."""

    vocabulary: str
    open: bool = False  # Other text is accepted too.
    phrase: bool = False  # A level or a name may follow the word.


class Amount(NamedTuple):
    dice: bool = True
    signed: bool = True


class Tests(NamedTuple):
    """A trait's `if`, whose keys are the facts that the rules can test."""


class ListOf(NamedTuple):
    each: "Input"
    most: int


class TableOf(NamedTuple):
    key: "Input"
    each: "Input"
    most: int


class Section(NamedTuple):
    id: str
    title: str
    labels: Mapping[str, tuple[str, str]]  # The title and help of each of its fields.
    rare: bool = False
    add: str = ""  # In a clause: the label of the menu that offers its optional fields.
    fits: str = ""  # The draft's list that narrows that menu. Without one, the first field stays.


class Rest(NamedTuple):
    """How a form shows the keys of a row that are not declared fields."""

    title: str
    section: str
    table: TableOf


class Record(NamedTuple):
    """A row of fields. One that no section lists is shown last, under its own name and help."""

    name: str
    fields: Mapping[str, Any]  # Each is a Field, whose module builds on this one.
    sections: tuple[Section, ...] = ()
    required: tuple[str, ...] = ()
    rest: Rest | None = None
    kind_in: str = ""  # The field that says which kind of thing a row is.
    only_for: Mapping[str, tuple[str, ...]] = {}  # The kinds that a field belongs to.
    title: str = ""  # What one of them is called, if not by the record's name.
    name_in: str = ""  # The field that names a row in a list.
    clauses: bool = False  # Its sections read as a sentence, and rows with one name are one thing.
    # For a field of ranked choices: the field that stores the names chosen for them.
    names_in: Mapping[str, str] = {}


Input = Number | Text | Flag | OneOf | Word | Amount | Tests | ListOf | TableOf | Record
