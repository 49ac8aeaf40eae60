"""Whom a trait is about: the ally of its trigger, or a target that the player chose."""

from collections.abc import Iterator, Sequence

from eventsrc import names
from eventsrc.errors import Malformed, Refused
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.character import Character
from eventsrc.model.rule import Rule
from eventsrc.model.trait import Trait
from eventsrc.rules.geometry import occupancy
from eventsrc.rules.tables import book, holdings
from eventsrc.rules.tables.moment import Moment

OF_AN_ALLY = ("ally-attack", "ally-targeted", "ally-hurt")
_FOR_EACH_TARGET = ("hit", "miss", "attacked")
_ALONE = (  # The triggers that may bring no other party.
    *("fight-start", "round-start", "turn-start", "turn-end", "maneuver", "threshold"),
    *("transformed", "begins", "ends", "equipped", "unequipped", "fight-end"),
)
_MOST_OFFERED = 8


def watchers(state: Battlefield, ally: Character, moment: Moment) -> Iterator[Character]:
    """Yield those who may answer what an ally does or suffers.

    Nobody answers a hidden ally in the open, which would give them away.
    """
    other, house = moment.other(ally.name), bool(state.house)
    for who in state.characters.values():
        if not (who.sheet.traits or who.sheet.gear or who.effects or house):
            continue
        aware = who.sheet.hidden or not ally.sheet.hidden
        if who.active and aware and who.name not in (ally.name, other) and who.is_ally(ally):
            yield who


def beside(ally: Character, moment: Moment) -> Moment:
    """Return the moment as seen by a watching ally. Self-inflicted harm has no other party."""
    alone = moment.actor == moment.target == ally.name
    return (moment.on("") if alone else moment)._replace(ally=ally.name)


def named(state: Battlefield, who: Character, word: str) -> str:
    """Resolve a chosen target among those whom they know of."""
    known = [it.name for it in _known(state, who)]
    return names.resolve(word, known, "target")


def check(state: Battlefield, who: Character, trait: Trait, target: str) -> None:
    """Refuse a target for a row that is about an ally, unless it is one."""
    ally = state.characters.get(target)
    if trait.needs_an_ally and not (ally and ally is not who and who.is_ally(ally)):
        raise Refused(
            f"{trait.name} is for an ally of {who.name}'s, and {target} is not one.",
            rule=Rule.TRAITS,
        )


def check_the_aim(rows: Sequence[Trait], toward: str) -> None:
    if toward and not any(it.is_aimed for it in rows):
        raise Malformed(f"{rows[0].name} has no area and moves nobody else, so it is not aimed.")


def aimed(who: Character, trait: Trait, moment: Moment, targets: list[str]) -> Moment | None:
    """Put a chosen target into the moment. Return None if it is about none of the targets."""
    if not targets:
        return moment
    if trait.when in OF_AN_ALLY:
        return moment if {moment.ally, moment.other(who.name)} & set(targets) else None
    if trait.needs_an_ally:
        return moment._replace(ally=targets[0])
    if moment.other(who.name) in targets:
        return moment
    if trait.when in _FOR_EACH_TARGET:
        return None
    if not trait.needs_another:
        return None if trait.when not in _ALONE else moment.on(targets[0])
    if moment.actor == who.name:
        return moment.on(targets[0])
    return moment._replace(actor=targets[0], target=who.name, technique=())


def is_oblivious(state: Battlefield, who: Character, trait: Trait, moment: Moment) -> bool:
    """Whether a row would target someone Hidden. An area's effects still reach them."""
    other = state.characters.get(moment.other(who.name))
    rides = moment.for_the_attack is not None and moment.actor == who.name
    return bool(trait.needs_another and other and other.hides_from(who) and not rides)


def must_choose(trait: Trait) -> bool:
    """Whether a row is about an ally whom its trigger does not supply."""
    return trait.needs_an_ally and trait.when not in OF_AN_ALLY


def offered(state: Battlefield, who: Character, name: str) -> list[str]:
    """List the nearest targets to offer for an optional trait, or none if it leaves no choice."""
    of_the_house = (it.trait for it in holdings.held(book.of(state), who, None) if it.house)
    every = (*who.sheet.every_trait, *of_the_house)
    rows = [it for it in every if it.name == name and it.when not in ("", "use")]
    others = [it for it in _known(state, who) if it is not who and it.status != "fled"]
    others = [it for it in others if not it.hides_from(who)]
    if any(must_choose(it) or it.when in ("ally-targeted", "ally-hurt") for it in rows):
        others = [it for it in others if who.is_ally(it)]
    elif not any(it.needs_another and it.when in _ALONE for it in rows):
        return []
    others.sort(key=lambda it: occupancy.apart(state, who, it))
    return [it.name for it in others[:_MOST_OFFERED]]


def _known(state: Battlefield, who: Character) -> list[Character]:
    return [it for it in state.characters.values() if who.sheet.hidden or not it.sheet.hidden]
