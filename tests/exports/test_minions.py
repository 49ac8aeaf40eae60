from pathlib import Path

import pytest

from tests.exports.conftest import state_of

SCENARIO = """character = [
  { name = "Spy", minion_of = "Kale", team = "heroes" },
  { name = "Stray", minion_of = "Kale", team = "" },
  { name = "Kale", team = "foes" },
  { name = "Imp", minion_of = "Kale", count = 2 },
]"""
PLAY = "set Imp2 team rebels\nadd Imp K2 --count 2 --minion-of Kale --team wild\nstart\n"
TEAMS = {"Spy": "heroes", "Stray": "", "Kale": "foes", "Imp1": "foes", "Imp2": "rebels"}
TEAMS |= {"Imp3": "wild", "Imp4": "wild"}


@pytest.mark.parametrize(
    ("export", "loading"),
    [
        ("out.toml", ["new next.dbu out.toml"]),
        ("out.toml --party", ["new next.dbu", "-f next.dbu import out.toml"]),
        ("out.txt", ["new next.dbu", "-f next.dbu run out.txt"]),
    ],
)
def test_a_minion_keeps_its_number_and_its_own_team(dbu, export, loading):
    Path("start.toml").write_text(SCENARIO)
    dbu("new fight.dbu start.toml")
    dbu("run -", stdin=PLAY)
    for line in (f"export {export}", *loading):
        ran = dbu(line)
        assert ran.status == 0, ran.err
    arrived = state_of("next.dbu").characters
    assert {name: who.sheet.team for name, who in arrived.items()} == TEAMS
    assert arrived["Spy"].sheet.minion_of == "Kale"
