"""Adopting and dropping house rules. No change may leave a character with a word that is gone."""

from collections.abc import Iterable

from attrs import evolve

from eventsrc import names
from eventsrc.commands import ChangeHouse
from eventsrc.errors import Malformed, Refused, WayOut
from eventsrc.events import HouseChanged
from eventsrc.model.character import Character, Sheet
from eventsrc.model.house import House
from eventsrc.model.rule import Rule
from eventsrc.model.trait import Trait
from eventsrc.rules.character import house_words, sheets
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.tables import book
from eventsrc.rules.tables.book import Rulebook


def change_house(scene: Scene, command: ChangeHouse) -> None:
    was, new = scene.rules, command.adopt
    if not (new or command.drop):
        raise Malformed("There is no house rule to adopt or to drop.")
    dropped = tuple(dict.fromkeys(_named(was.house, word) for word in command.drop))
    now = book.under(house_words.spelled_out(was.house.without(*dropped).adopting(new)))
    gone = was.entries("conditions").keys() - now.entries("conditions").keys()
    _check_rows(now.house.every_row, gone, "The house rule")
    for who in scene.state.characters.values():
        _check_conditions(who, was, now)
        _check_sheet(who, was, now)
        _check_rows(_all_that_they_have(who).every_trait, gone, f"{who.name}'s")
    scene.emit(HouseChanged(now.house, new.names, dropped), Rule.SET_UP)


def _named(house: House, word: str) -> str:
    titles = {it.title: it.name for it in house.entries}
    found = names.spelled(word, [*house.names, *titles], "house rule")
    return found if found in house.names else titles[found]


def _check_conditions(who: Character, was: Rulebook, now: Rulebook) -> None:
    for name, stacks in who.conditions.items():
        old, new = (it.entries("conditions").get(name) for it in (was, now))
        if old != new and (not new or len(stacks) > new.stacks):
            more = ", which is more than it would allow" if new else ""
            raise Refused(
                f"{who.name} has {names.counted(len(stacks), 'stack')} of {name}{more}.",
                way_out=WayOut(
                    "First",
                    f"condition {names.quoted(who.name)} {name} --remove",
                    f"Remove it from {who.name}",
                ),
                rule=Rule.CONDITIONS,
            )


def _check_sheet(who: Character, was: Rulebook, now: Rulebook) -> None:
    sheet = _all_that_they_have(who)
    # A sheet from an older release may have a fault already, which is not this change's doing.
    if (fault := _fault(now, sheet)) and not _fault(was, sheet):
        raise Refused(
            f"{who.name} would be left with what the rules no longer have. {fault}\n"
            "Change their sheet first.",
            rule=Rule.SET_UP,
        )


def _all_that_they_have(who: Character) -> Sheet:
    """Return their sheet, plus the forms and techniques that their effects hold copies of."""
    held = (form for it in who.effects for form in (it.form, it.under) if form)
    delayed = (it.wound.technique for it in who.effects if it.wound)
    sheet = who.sheet
    return evolve(sheet, forms=(*sheet.forms, *held), techniques=(*sheet.techniques, *delayed))


def _fault(rules: Rulebook, sheet: Sheet) -> str:
    try:
        sheets.spelled_out(rules, sheet)
    except (Malformed, Refused) as error:
        return error.reason
    return ""


def _check_rows(rows: Iterable[Trait], gone: set[str], whose: str) -> None:
    for row in rows:
        if named := sorted(gone.intersection(house_words.conditions_in(row))):
            raise Refused(
                f"{whose} {row.name} names {named[0]}. Change or remove that first.",
                rule=Rule.TRAITS,
            )
