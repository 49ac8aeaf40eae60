"""A character, a foe who is their match and two allies, who play scenes in memory."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import attrs
from attrs import evolve

from cli.shell import grammar
from cli.trials import scenes
from eventsrc import scenario
from eventsrc.commands.extras import Extras, Proposal
from eventsrc.engine.decision import Decider, Submission, validate_proposal
from eventsrc.errors import DbuError
from eventsrc.events import Event
from eventsrc.fields.traits import trait
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.character import Character, Recruit, Sheet
from eventsrc.model.form import Form
from eventsrc.model.house import House
from eventsrc.model.squares import Square
from eventsrc.model.trait import Trait
from eventsrc.rules.tables.numbers import Numbers
from projections import fold

# In a dry run, a die that is not given shows its middle face.
_DECIDER = Decider(fold, b"scratch", dry_run=True)
_PROPS = tuple(map(trait, scenes.PROPS))
_EXTRAS = {"Daikon": "Foe", "Leek": "Ally", "Kale": "Friend"}
_PRACTICE = Form("Practice Form", kind="form", stress=1, requires_tier=1)
_HIGHER = Form("Higher Form", kind="form", stress=1)

Steps = list[Sequence[Event | str]]  # Each line's events. A refusal stands for the last step.


class Place(NamedTuple):
    """Where a trait is kept: on the sheet, in a form or one of its Grades, or on gear."""

    form: str = ""
    grade: int = 0
    gear: str = ""

    def rows(self, sheet: Sheet) -> tuple[Trait, ...]:
        if self.gear:
            return next((it.traits for it in sheet.gear if it.name == self.gear), ())
        form = next((it for it in sheet.forms if it.name == self.form), None)
        if form is None:
            return sheet.traits
        return (form.grades[self.grade - 1].traits or ()) if self.grade else form.traits

    def holding(self, sheet: Sheet, rows: tuple[Trait, ...]) -> Sheet:
        def changed(form: Form) -> Form:
            if not self.grade:  # A Grade's own traits would take their place.
                grades = tuple(evolve(it, traits=None) for it in form.grades)
                return evolve(form, traits=rows, grades=grades)
            numbered = enumerate(form.grades, 1)
            grades = tuple(evolve(it, traits=rows) if n == self.grade else it for n, it in numbered)
            return evolve(form, grades=grades)

        if self.gear:  # On the sheet, its rows act as they would if it were equipped.
            gear = (evolve(it, traits=()) if it.name == self.gear else it for it in sheet.gear)
            return evolve(sheet, traits=(*sheet.traits, *rows), gear=tuple(gear))
        if not self.form:
            return evolve(sheet, traits=rows)
        forms = (changed(it) if it.name == self.form else it for it in sheet.forms)
        return evolve(sheet, forms=tuple(forms))


class ScratchFight:
    def __init__(self, sheet: Sheet, house: House, place: Place, name: str) -> None:
        """Set up a fight to try the trait called `name`. Only `house` comes from the real one."""
        self.place, self.name, self.hero = place, name, sheet.name
        taken = sheet.name.casefold()
        extras = {it: to + " 2" * (to.casefold() == taken) for it, to in _EXTRAS.items()}
        own = place.form or next((it.name for it in sheet.forms), _PRACTICE.name)
        self.cast = extras | {"Okra": sheet.name, "Knack": name, "Own": own, "Big": own}
        self.cast["Bigger"] = _HIGHER.name
        self._field = _field(sheet, house, self.cast)
        self.sheet = self._field.characters[self.hero].sheet

    def with_row(self, row: Trait) -> Battlefield:
        """The field, with this as the trait's only row."""
        state = self._field.copy()
        others = (it for it in self.place.rows(self.sheet) if it.name != self.name)
        state.characters[self.hero].sheet = self.place.holding(self.sheet, (*others, row))
        return state

    def play(self, state: Battlefield, scene: str) -> Steps:
        steps: Steps = []
        for line in scenes.lines(scene, state.characters[self.hero].max_life):
            try:
                proposal = _recast(_parsed(line), self.cast)
                steps.append(_DECIDER.decide(state, [validate_proposal(proposal, state)]).events)
            except DbuError as refusal:
                return [*steps, [refusal.reason]]
        return steps


def refusal(steps: Steps) -> str:
    return next((it for step in steps[-1:] for it in step if isinstance(it, str)), "")


def _field(sheet: Sheet, house: House, cast: Mapping[str, str]) -> Battlefield:
    known = {it.name for it in sheet.forms}
    higher = evolve(_HIGHER, requires_tier=1 + max((1, *(it.requires_tier for it in sheet.forms))))
    hero = evolve(
        sheet,
        team="Heroes",
        minion_of="",
        hidden=False,
        secret=False,
        bench=False,
        dice="engine",
        reactions="",
        always=(),
        former_names=(),
        forms=(*sheet.forms, *(it for it in (_PRACTICE, higher) if it.name not in known)),
    )
    alone = Character(hero, None, 0, hero.max_life, hero.max_ki)
    match = _match_for(Numbers(Battlefield(house=house), alone))
    sheets = {"Okra": hero} | {
        it: evolve(match, name=cast[it], team="Foes" if it == "Daikon" else "Heroes")
        for it in _EXTRAS
    }
    # Nobody begins full, so that whatever they regain shows.
    recruits = tuple(
        Recruit(it, Square.parse(scenes.PLACES[part]), 0, _most(it.max_life), _most(it.max_ki))
        for part, it in sheets.items()
    )
    blank = scenario.blank()
    settings = evolve(blank.settings, reactions="decline")
    state = Battlefield()
    create = evolve(blank, settings=settings, recruits=recruits, house=house)
    _DECIDER.decide(state, [Submission(create, Extras(force=True))])
    for who in state.characters.values():
        who.sheet = evolve(who.sheet, traits=(*who.sheet.traits, *_PROPS))
    return state


def _most(full: int) -> int:
    return full - full // 5


def _match_for(hero: Numbers) -> Sheet:
    """Build a foe against whom the dice alone decide a hit, and who deals a little Damage."""
    who, wound = hero.who, max(0, hero.value("wound"))
    return Sheet(
        "",
        tier=who.tier,
        base_tier=who.base_tier,
        max_life=who.max_life,
        max_ki=who.max_ki,
        capacity=who.sheet.capacity,
        might=who.sheet.might,
        haste=max(0, hero.value("dodge")),
        defense=max(0, hero.value("strike")),
        soak=wound // 2,
        damage_reduction=2,
        wound=hero.value("soak") + hero.value("damage_reduction") + who.max_life // 20,
        forms=(_PRACTICE,),
    )


@lru_cache(maxsize=1024)
def _parsed(line: str) -> Proposal:
    play = grammar.parse(grammar.split(line))
    assert isinstance(play, grammar.Play)
    return play.proposal


def _recast(value: Any, cast: Mapping[str, str]) -> Any:
    """Put the real names into a parsed command, so that no name has to survive being parsed."""
    if type(value) is str:
        return "=".join(cast.get(it, it) for it in value.split("="))
    if attrs.has(kind := type(value)):
        parts = (it.name for it in attrs.fields(kind))
        return evolve(value, **{it: _recast(getattr(value, it), cast) for it in parts})
    if isinstance(value, tuple):
        return getattr(kind, "_make", tuple)(_recast(it, cast) for it in value)
    return value
