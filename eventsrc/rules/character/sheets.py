"""The words on a sheet that name something of the rules. A slip in one would do nothing."""

from collections.abc import Mapping

from attrs import evolve

from eventsrc import names
from eventsrc.errors import Refused
from eventsrc.fields.field import about
from eventsrc.model.character import Character, Sheet
from eventsrc.model.rule import Rule
from eventsrc.model.technique import Form, Technique
from eventsrc.model.zone import QUALITIES
from eventsrc.rules.character import effects
from eventsrc.rules.geometry.areas import Area
from eventsrc.rules.geometry.height import OUTER_SPACE
from eventsrc.rules.tables.modifiers import ENVIRONMENTS, LIGHTS
from eventsrc.rules.tables.weathers import WEATHERS

_FAMILIES = [weather.family.rstrip(":") for weather in WEATHERS.values() if weather.family]
_HAZARDS = (*ENVIRONMENTS, *QUALITIES, *OUTER_SPACE, *LIGHTS, *WEATHERS, *_FAMILIES)


def spelled_out(sheet: Sheet) -> Sheet:
    with about("immune"):
        immune = [names.spelled(word, _HAZARDS, "weather or environment") for word in sheet.immune]
    return evolve(
        sheet,
        immune=tuple(immune),
        techniques=tuple(map(_technique, sheet.techniques)),
        forms=tuple(_form(sheet, form) for form in sheet.forms),
    )


def with_master(sheet: Sheet, sheets: Mapping[str, Sheet]) -> Sheet:
    """With its Master's name in full, and its Master's team."""
    if not sheet.minion_of:
        return sheet
    master = sheets[names.resolve(sheet.minion_of, sheets, "character")]
    if master.name == sheet.name:
        raise Refused("Nobody is their own Minion. Name another Master.", rule=Rule.MINIONS)
    if master.minion_of or any(other.minion_of == sheet.name for other in sheets.values()):
        middle = master if master.minion_of else sheet
        raise Refused(
            f"{middle.name} cannot be both a Minion and a Master. Choose one.", rule=Rule.MINIONS
        )
    return evolve(sheet, minion_of=master.name, team=master.team)


def _technique(technique: Technique) -> Technique:
    with about(technique.name):
        return evolve(technique, area=technique.area and str(Area.parse(technique.area)))


def _form(sheet: Sheet, form: Form) -> Form:
    with about(form.name):
        wearer = Character(sheet, at=None, verticality=0, life=0, ki=0)
        return evolve(form, changes=effects.spelled_out(wearer, form.changes))
