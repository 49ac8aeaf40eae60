"""Every candidate for one character, in the order in which options are shown."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from cli.table.candidates.answers import answers_to
from cli.table.candidates.attacks import attacks_of, holds
from cli.table.candidates.candidate import Candidate, fixed
from cli.table.candidates.common import declarations, hiding, moves, plain, rolls
from cli.table.candidates.powers import forms_of, gear_of, maneuvers_of, traits_of
from eventsrc import commands as c
from eventsrc.commands.base import DECLARED
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.character import Character
from eventsrc.names import titled
from eventsrc.rules.tables import surroundings
from projections.sentences.scale import Scale

# The other maneuvers are found by their fields.
_LISTED = (
    c.Disarm,
    c.Hide,
    c.Search,
    c.Move,
    c.Attack,
    c.Charge,
    c.Detonate,
    c.Answer,
    c.Thrust,
    c.Lift,
    c.Throw,
)
_ANY_TIME = (c.Check, c.Save, c.Always, c.Intervene)


def candidates(state: Battlefield, who: Character) -> Iterator[Candidate]:
    name = who.name
    if question := state.question:
        if question.who == name:
            yield from answers_to(question, who, grid=state.settings.grid)
        return
    scale = Scale.of(state, who)
    yield from moves(state, name)
    yield from attacks_of(state, who, scale)
    yield from forms_of(who, scale)
    kind: Any  # To mypy, a class cannot be hashed for a cache.
    for kind, declared in DECLARED.items():
        if "who" in (declared.players or ()) and kind not in (*_LISTED, *_ANY_TIME):
            yield from plain(kind, name)
    yield from (it._replace(standard=True) for it in (*holds(state, who), *hiding(state, who)))
    yield from traits_of(state, who)
    yield from maneuvers_of(who, scale)
    yield from gear_of(who, scale)
    for weather in (it.name for it in surroundings.weather_over(state, who)):
        resist = c.Resist(name, weather)
        yield fixed(f"resist:{weather}", f"Resist: {titled(weather)}", "More", resist)
    for condition in who.conditions:
        shake = c.Recover(name, conditions=(condition,))
        yield fixed(f"recover:{condition}", f"Shake off {titled(condition)}", "Power", shake)
    if who.fleeing:
        yield fixed("stop-fleeing", "Stop fleeing", "More", c.Flee(name, cancel=True))
    yield from rolls(who)
    yield from declarations(who)
    yield Candidate("do", "Something else", "More", partial(c.Do, name), "text")
    if name in state.acting:
        several = f" for all {len(state.acting)}" if state.acting[1:] else ""  # Minions share one.
        yield fixed("next", f"End the turn{several}", "Turn", c.Next())
