"""The rows that a character has now: from conditions, forms, gear, the house and their sheet."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from eventsrc.model.character import Character
from eventsrc.model.effects import Effect, Stack
from eventsrc.model.form import Form
from eventsrc.model.memo import by_identities, by_identity
from eventsrc.model.rule import Rule
from eventsrc.model.technique import Technique
from eventsrc.model.trait import Trait
from eventsrc.names import folded
from eventsrc.rules.tables import book, gear_rows
from eventsrc.rules.tables.book import Rulebook
from eventsrc.rules.tables.moment import NO_MOMENT, Held, Moment

_TRAITS = str(Rule.TRAITS)


def held(
    rules: Rulebook, who: Character, when: str | None, moment: Moment = NO_MOMENT
) -> list[Held]:
    """List the traits with this trigger, or all if it is None, in the order that they act."""
    found = passing(rules, who, moment)
    if when is not None and found:
        found = [it for it in found if it.trait.when == when]
    if who.sheet.traits:
        found += own(who.sheet.traits).get(when, ())
    return found


@by_identity
def own(traits: tuple[Trait, ...]) -> Mapping[str | None, tuple[Held, ...]]:
    """Group a sheet's traits by trigger. The key None has all of them."""
    rows = tuple(Held(trait, "traits", _TRAITS) for trait in traits)
    triggers = {trait.when for trait in traits}
    return {None: rows} | {it: tuple(r for r in rows if r.trait.when == it) for it in triggers}


def passing(rules: Rulebook, who: Character, moment: Moment) -> list[Held]:
    """List the traits that do not come from the sheet itself."""
    found: list[Held] = []
    if who.conditions:
        found += _of_conditions(rules, *who.conditions.items())
    forms, marks = _of_effects(rules, *who.effects) if who.effects else ((), ())
    found += forms
    if who.sheet.gear:
        found += gear_rows.held(who, moment)
    found += marks
    if moment.technique and who.name == moment.actor:
        found += moment.technique
    for boons in (moment.for_the_attack, moment.for_the_roll):
        if boons:
            found += (it for (name, _), rows in boons.items() if name == who.name for it in rows)
    found += rules.for_everyone
    return found


@by_identities
def _of_effects(rules: Rulebook, *effects: Effect) -> tuple[tuple[Held, ...], tuple[Held, ...]]:
    """The traits of their forms, and those of their marks."""
    forms = [it.form for it in effects if it.form]
    marks = sorted({it.rule for it in effects if it.kind == "mark"})
    against = (it for rule in marks for it in _against_the_marked(rules, rule))
    return tuple(of_forms(rules, forms)), tuple(against)


@lru_cache(maxsize=1024)
def _of_conditions(rules: Rulebook, *conditions: tuple[str, tuple[Stack, ...]]) -> tuple[Held, ...]:
    known = rules.entries("conditions")
    ordered = sorted((it for it in conditions if it[0] in known), key=lambda it: known[it[0]].place)
    return tuple(
        it for name, by in ordered for it in of_condition(rules, name, len(by), by[-1].source)
    )


def of_condition(rules: Rulebook, name: str, level: int, source: str = "") -> list[Held]:
    return list(_of_an_entry(rules, "conditions", name, level, source))


def of_forms(rules: Rulebook, forms: Iterable[Form]) -> Iterator[Held]:
    """Yield the traits of these forms. A shared Aspect counts once, with its levels added."""
    yield from _of_aspects(rules, *[(form.name, form.aspects) for form in forms])
    for form in forms:
        yield from _of_a_form(form)


@lru_cache(maxsize=1024)
def _of_aspects(rules: Rulebook, *forms: tuple[str, tuple[str, ...]]) -> tuple[Held, ...]:
    aspects: dict[tuple[str, str], tuple[int, str]] = {}
    for form, written in forms:
        for name, named, level in _read_aspects(written):
            had, source = aspects.get((name, named), (0, form))
            aspects[name, named] = had + level, source
    known, found = rules.entries("aspects") if aspects else {}, list[Held]()
    for name, named in sorted(
        (it for it in aspects if it[0] in known), key=lambda it: known[it[0]].place
    ):
        level, source = aspects[name, named]
        found += _of_an_entry(rules, "aspects", name, min(level, known[name].stacks), source, named)
    return tuple(found)


@by_identity
def _of_a_form(form: Form) -> tuple[Held, ...]:
    return tuple(Held(it, "traits", _TRAITS, form.level, form.name) for it in form.traits)


def aspects_of(form: Form) -> Iterator[tuple[str, str, int]]:
    """Yield each Aspect's name, the save or State that it names, and its level."""
    return _read_aspects(form.aspects)


def _read_aspects(aspects: Iterable[str]) -> Iterator[tuple[str, str, int]]:
    for aspect in aspects:
        name, *words = aspect.split()
        if takes_free_text(name):
            words = []  # Free text, which no row reads.
        for word in words or ["1"]:
            yield (name, "", int(word)) if word.isdecimal() else (name, word, 1)


def takes_free_text(aspect: str) -> bool:
    """Whether free text may follow an Aspect's name. Only the book's Aspects take any."""
    entry = book.AS_PRINTED.entries("aspects").get(aspect)
    return entry is not None and entry.names in ("forms", "anything")


def level_of(form: Form, aspect: str) -> int:
    return _level_among(form.aspects, aspect)


@lru_cache(maxsize=1024)
def _level_among(aspects: tuple[str, ...], aspect: str) -> int:
    return sum(level for name, _, level in _read_aspects(aspects) if name == aspect)


def of_maneuver(rules: Rulebook, name: str) -> tuple[Held, ...]:
    return _of_an_entry(rules, "maneuvers", name)


def _against_the_marked(rules: Rulebook, maneuver: str) -> Iterator[Held]:
    for held in of_maneuver(rules, maneuver):
        if any(test.fact == "marked" and not test.negated for test in held.trait.tests):
            yield held


def of_technique(rules: Rulebook, technique: Technique) -> tuple[Held, ...]:
    found = _of_an_entry(rules, "profiles", folded(technique.profile)) if technique.profile else ()
    for name, ranks in technique.modifiers:
        found += _of_an_entry(rules, "modifiers", name, ranks, "", technique.chosen(name))
    return found


@lru_cache(maxsize=1024)
def _of_an_entry(
    rules: Rulebook,
    chapter: book.Chapter,
    name: str,
    level: int = 1,
    source: str = "",
    named: book.Named = "",
) -> tuple[Held, ...]:
    if (entry := rules.entries(chapter).get(name)) is None:
        return ()
    rows, house = rules.rows(chapter, name, named), entry.title if entry.own else ""
    return tuple(Held(it, chapter, entry.rule, level, source, house) for it in rows)
