"""Our `frozen` gives what attrs' own does."""

import attrs
import pytest

from eventsrc.model.frozen import frozen


@pytest.mark.parametrize("make", [frozen, attrs.frozen])
def test_values_compare_hash_and_show_by_their_class_and_fields(make):
    kinds = [
        make(type(name, (), {"a": attrs.field(), "note": attrs.field(default="", eq=False)}))
        for name in ("One", "Other")
    ]
    one, other = kinds
    assert one(1) == one(1, "aside") != one(2)
    assert one(1) != other(1)
    assert len({one(1), one(1, "aside"), one(2), other(1)}) == 3
    assert repr(one("x")) == "One(a='x', note='')"
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        one(1).a = 2
