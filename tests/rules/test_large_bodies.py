"""A body is on every Square that it covers."""

import pytest

from eventsrc.events import Rolled
from eventsrc.model.squares import Block
from eventsrc.rules.tables import stats
from tests.rules.skies import stat
from tests.rules.sparring import conditions, each

BODY = "C4:D5"
OKRA = "add Okra C4 --size 2 --life 200 --defense 8 --awareness 8 --soak 8"
ROUND = "start --order Okra; next"
FALL = "set Okra verticality 4; push Okra down 4"
HAZARDS = [
    *(
        (f"environment {name} --in {{}}", ROUND)
        for name in [
            "underwater",
            "space",
            "bog",
            "lava",
            "magma",
            "aflame",
            "electrified",
            "frozen",
            "poisonous",
        ]
    ),
    *(
        (f"weather {name} --in {{}}", ROUND)
        for name in [
            "hurricane",
            "storm",
            "snow",
            "freezing",
            "hot:3",
            "cold:3",
            "storm:3",
            "earthquake:3",
        ]
    ),
    *((f"light {name} --in {{}}", ROUND) for name in ("dark", "no-sight", "blinding")),
    ("environment obscured --in {}", ROUND),
    ("weather volcanic --in {0} --at {0}", ROUND),
    ("environment upper-atmosphere --in {}", "do Okra blasts --cost 3"),
    ("weather ice --in {}", "set Okra at B4; move Okra C4 --roll Okra.skill=2"),
    ("ground katchin --in {}", FALL),
    *((f"environment {name} --in {{}}", FALL) for name in ("soft", "dangerous", "glass")),
]


def outcome(table, paint, play):
    """All that became of Okra. The lines are taken back afterwards."""
    before = table.fight.step().number
    table.given(*each(paint), *each(play))
    state = table.state
    okra = state.characters["Okra"]
    numbers = [stats.value(state, okra, name) for name in stats.STATS]
    rolls = [
        event.key.purpose
        for step in table.fight.timeline()
        for event in step.events
        if isinstance(event, Rolled)
    ]
    table.when(f"rewind {before}")
    return okra.life, okra.ki, conditions(okra), okra.breath, numbers, rolls


@pytest.mark.parametrize(("paint", "play"), HAZARDS)
def test_a_hazard_under_any_square_of_a_body_reaches_it_once(table, paint, play):
    table.given("option reactions decline", OKRA)
    whole = outcome(table, paint.format(BODY), play)
    assert whole != outcome(table, paint.format("K9"), play)
    for square in Block.parse(BODY).squares():
        found = outcome(table, paint.format(square), play)
        # The harder ground beside a Soft Square decides the damage.
        if "soft" in paint:
            assert found[2] == whole[2] == {"prone": 1}
        else:
            assert found == whole, square


@pytest.mark.parametrize(
    ("lines", "name", "value"),
    [
        ("weather hurricane --in C4; weather gale --in D5", "defense", 6),
        ("weather tornado:1 --in C4; weather tornado:3 --in D5", "defense", 2),
        ("light dark --in C4; light pitch-black --in D5", "defense", 4),
        ("set Okra defense 2; light dark --in D5; light pitch-black --in C4", "defense", 0),
        ("environment bog --in C4; environment underwater --in D5", "speed", 3),
        ("environment bog --in C4; environment underwater --in D5", "wound", -1),
        ("environment space --in C4; weather gale", "defense", 7),
    ],
)
def test_where_its_squares_differ_the_worst_counts(table, lines, name, value):
    table.given(OKRA, *each(lines))
    assert stat(table, "Okra", name) == value


def test_a_large_body_keeps_all_of_its_squares_off_a_hazard(table):
    table.given(OKRA, "environment lava --in F5", "move Okra G4")
    assert table.events[-1].path[1:3] == ((5, 3), (6, 3))
