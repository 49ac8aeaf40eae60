"""Our `frozen` and `evolve` give what attrs' own do."""

import copy
import inspect
import pickle

import attrs
import pytest

from eventsrc import events
from eventsrc.log import codec
from eventsrc.model.character import Sheet
from eventsrc.model.frozen import evolve, fields, frozen
from eventsrc.model.tags import TAGS
from eventsrc.model.technique import Technique

either = pytest.mark.parametrize("make", [frozen, attrs.frozen])


def family(make):
    @make(kw_only=True)
    class Base:
        rule: str = ""

    @make
    class One(Base):
        a: int
        note: str = attrs.field(default="", eq=False)
        marks: tuple = attrs.Factory(tuple)

    @make
    class Other(Base):
        a: int

    return One, Other


@either
def test_values_compare_hash_and_show_by_their_class_and_fields(make):
    one, other = family(make)
    assert one(1) == one(1, "aside") != one(2)
    assert one(1) != other(1)
    assert one(1) != one(1, rule="cover")
    assert len({one(1), one(1, "aside"), one(2), other(1)}) == 3
    assert repr(one("x")) == "One(rule='', a='x', note='', marks=())"


@either
def test_attrs_knows_the_class_before_any_value_is_made(make):
    one, _ = family(make)
    assert [it.name for it in attrs.fields(one)] == ["rule", "a", "note", "marks"]
    assert list(inspect.signature(one).parameters) == ["a", "note", "marks", "rule"]
    assert one.__match_args__ == ("a", "note", "marks")
    changed = attrs.evolve(one(1), rule="cover")
    assert attrs.asdict(changed) == {"rule": "cover", "a": 1, "note": "", "marks": ()}
    with pytest.raises(TypeError, match="missing 1 required"):
        one()


@either
@pytest.mark.parametrize("declare", [attrs.frozen, lambda kind: kind])
def test_a_program_may_extend_one(make, declare):
    @declare
    class Mine(family(make)[0]):
        def twice(self):
            return 2 * self.a

    assert (type(Mine(2)), evolve(Mine(2), a=3).twice()) == (Mine, 6)


@pytest.mark.parametrize(
    "remake",
    [
        lambda it: it,
        lambda it: evolve(it, rule=""),
        lambda it: codec.checked(it, events.Event),
        lambda it: pickle.loads(pickle.dumps(it)),
        copy.deepcopy,
    ],
)
def test_however_a_value_is_made_it_cannot_be_changed(remake):
    made = remake(events.Defeated("Okra", cause=2))
    assert (type(made), made) == (events.Defeated, events.Defeated("Okra", cause=2))
    for name, value in (("who", "Daikon"), ("other", 1), ("__class__", events.Fled)):
        with pytest.raises(attrs.exceptions.FrozenInstanceError):
            setattr(made, name, value)
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        del made.who


def test_evolving_leaves_the_original_as_it_was():
    first = events.Defeated("Okra")
    assert (evolve(first, who="Daikon").who, first.who) == ("Daikon", "Okra")


def test_our_fields_are_those_that_attrs_finds():
    def facts(found):
        return [(it.name, it.type, it.default, it.kw_only, it.eq, it.metadata) for it in found]

    for kind in (*TAGS, Sheet, Technique):
        assert facts(fields(kind)) == facts(attrs.fields(kind)), kind
