"""What the tests of flight, weather, environments and sight share."""

import json

from eventsrc.events import Rolled
from eventsrc.rules.tables import stats
from tests.rules.sparring import found, pair

FLYER = "set Okra abilities soar,flight"


def given(table, lines, reactions="decline"):
    """Okra on C4 and Daikon on B4, then these lines, set apart by semicolons."""
    pair(table, *(line.strip() for line in lines.split(";")), reactions=reactions)


def stat(table, name, stat):
    state = table.state
    return stats.value(state, state.characters[name], stat)


def purposes(table):
    """Who rolled for what in the last step."""
    return [f"{e.key.roller}.{e.key.purpose}" for e in found(table, Rolled)]


def sides(rolled):
    return [die.sides for die in rolled.dice]


def environment(table, name):
    return json.loads(table.when("state --json"))["characters"][name]["environment"]
