"""A campaign's characters as recruits for a fight that has begun without them."""

from attrs import evolve

from eventsrc.errors import Refused, WayOut
from eventsrc.fields import kinds
from eventsrc.fields.character import CHARACTER_FIELDS, NUMBERED
from eventsrc.fields.field import Field
from eventsrc.model import limits
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.character import Character, Recruit
from eventsrc.model.rule import Rule
from eventsrc.model.squares import Square
from eventsrc.names import quoted
from eventsrc.rules.character import carry_over, homecoming
from eventsrc.rules.tables import book

_COUNT = Field("count", "", kinds.number(limits.Several))


def called_up(
    campaign: Battlefield, who: Character, fight: Battlefield, at: Square | None
) -> tuple[Recruit, ...]:
    """The character, and those of their Minions who are not in the fight."""
    here = {it.sheet.id: it for it in fight.characters.values()}
    if present := here.get(who.sheet.id):
        raise Refused(
            f"{present.name} is in this fight already.",
            way_out=WayOut("For a copy", f"bring {quoted(who.name)} --count 1", "Bring a copy"),
            rule=Rule.SET_UP,
        )
    minions = [
        homecoming.setting_out(it, [who.name], book.of(campaign))
        for it in campaign.characters.values()
        if it.sheet.minion_of == who.name and it.sheet.id not in here
    ]
    return tuple(carry_over.with_teams([evolve(_alone(campaign, who, fight), at=at), *minions]))


def copies(
    campaign: Battlefield, who: Character, fight: Battlefield, at: Square | None, count: int
) -> tuple[Recruit, ...]:
    """Numbered copies of the character, with full Life and Ki and no Minions."""
    one = _alone(campaign, who, fight)
    whole = Character(one.sheet, None, 0, 0, 0)
    one = Recruit(one.sheet, at, 0, whole.max_life, whole.max_ki, defaults=("at", NUMBERED))
    numbered = (f"{who.name}{n + 1}" for n in range(_COUNT.read(count)))
    return tuple(
        evolve(one, sheet=evolve(one.sheet, name=name, former_names=()))
        for name in map(CHARACTER_FIELDS["name"].read, numbered)
    )


def _alone(campaign: Battlefield, who: Character, fight: Battlefield) -> Recruit:
    """Recruit one character.

    A Minion keeps their Master if the Master is in the fight, even under another name.
    """
    new = homecoming.setting_out(who, (), book.of(campaign))
    master = campaign.characters.get(who.sheet.minion_of)
    for it in fight.characters.values():
        if master and it.sheet.id == master.sheet.id:
            return evolve(new, sheet=evolve(new.sheet, minion_of=it.name))
    return new
