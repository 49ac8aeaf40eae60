"""What a character takes from one fight into the next, and what stays behind."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from eventsrc import names
from eventsrc.errors import Refused
from eventsrc.fields.character import keeping_team
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.character import Character, Recruit
from eventsrc.model.effects import Change
from eventsrc.rules.character import compatibility, conditions, resources
from eventsrc.rules.character.vitals import CHARGING
from eventsrc.rules.geometry import occupancy
from eventsrc.rules.tables import book


def recruit(who: Character, company: Sequence[str], *, rested: bool) -> Recruit:
    sheet = who.sheet if who.sheet.minion_of in company else evolve(who.sheet, minion_of="")
    sheet = compatibility.without_idle_rows(sheet)
    kept = resources.after_the_fight(who).items()
    declared = dict(sheet.resources)
    sheet = evolve(sheet, resources=tuple(Change(*it) for it in kept if it[1] or it[0] in declared))
    # With no effects, this gives their maxima outside a fight.
    bare = Character(sheet, who.at, who.verticality, 0, 0)
    if rested:
        return Recruit(sheet, who.at, who.verticality, bare.max_life, bare.max_ki)
    held_by = {conditions.GRAPPLE, CHARGING, *(it.form.name for it in who.effects if it.form)}
    lasting = (
        Change(name, sum(not (it.until or it.source in held_by) for it in stacks))
        for name, stacks in who.conditions.items()
    )
    life, ki = max(0, min(who.life, bare.max_life)), min(who.ki, bare.max_ki)
    return Recruit(sheet, who.at, who.verticality, life, ki, tuple(c for c in lasting if c.amount))


def for_a_party(rules: book.Rulebook, new: Recruit, *, in_a_fight: bool) -> Recruit:
    """Drop what belongs to a fight: States always, and during one, every condition."""
    kept = (it for it in new.conditions if not in_a_fight and it.stat not in rules.states())
    return evolve(new, at=None, verticality=0, conditions=tuple(kept))


def with_teams(recruits: Sequence[Recruit]) -> list[Recruit]:
    """Keep a Minion's team where it differs from their Master's."""
    sheets = {new.sheet.name: new.sheet for new in recruits}
    return [keeping_team(new, sheets.get(new.sheet.minion_of)) for new in recruits]


def left_behind(who: Character, new: Recruit, *, rested: bool) -> Iterator[str]:
    if who.sheet.minion_of != new.sheet.minion_of:
        yield f"being a Minion of {who.sheet.minion_of}"
    if who.sheet.former_names:
        yield "former names"  # Not spelled out, as a rename may be a disguise.
    if new.at and (new.at, new.verticality) != (who.at, who.verticality):
        yield f"their place on {who.at}, which another fills (now {new.at})"
    for trait, _ in compatibility.idle_rows(who.sheet):
        yield f"a row of {trait.name} that could never act"
    if rested:
        return
    yield from (effect.name for effect in who.effects)
    carried = dict(new.conditions)
    for name, stacks in who.conditions.items():
        if len(stacks) > carried.get(name, 0):
            yield names.titled(name) + (" (timed)" if any(it.until for it in stacks) else "")
    others = {
        "Life above the sheet's maximum": who.life > new.life,
        "Ki above the sheet's maximum": who.ki > new.ki,
        "what traits gathered in this fight": who.resources != resources.after_the_fight(who),
        "failed Steadfast Checks": who.failed,
        "Energy Charges": who.charges,
        "the Grapple": who.partner,
        f"{who.carrying and who.carrying.name}, in their hands": who.carrying,
        "held breath": who.breath,
        "the attempt to flee": who.fleeing,
        f"the environment {who.environment}": who.environment,
    }
    yield from (what for what, had in others.items() if had)


def with_room(state: Battlefield, recruits: Sequence[Recruit]) -> list[Recruit]:
    """Move a Defeated character who shares a Square, which a scenario does not allow."""
    plan = evolve(state, characters={})
    placed = {}
    for new in sorted(recruits, key=lambda new: not state.characters[new.sheet.name].active):
        body = Character(new.sheet, new.at, new.verticality, new.life, new.ki)
        if body.at:
            try:
                occupancy.check_room(plan, body.name, body.squares, body.verticality)
            except Refused:
                body.at = occupancy.nearest_free(plan, body.at, new.sheet.size)
                body.verticality = 0
        plan.characters[body.name] = body
        placed[body.name] = evolve(new, at=body.at, verticality=body.verticality)
    return [placed[new.sheet.name] for new in recruits]
