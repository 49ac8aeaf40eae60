"""An attack that a trait or a maneuver has granted, and the limits that come with it."""

from eventsrc.commands import Attack
from eventsrc.events import ManeuverUsed
from eventsrc.model.character import Character
from eventsrc.model.rule import Rule
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.tables import holdings
from eventsrc.rules.tables.moment import Moment
from eventsrc.rules.tables.numbers import Numbers

UNDIMINISHED = "undiminished-attack"  # The tally of attacks outside Diminishing Offense.


def with_the_grant(scene: Scene, who: Character, command: Attack, moment: Moment) -> Moment:
    """Add to an attack's moment the grant that it will use up, and that maneuver's rows."""
    waiting = (it for it in who.effects_of("grant") if it.about == "attack")
    if command.free or (grant := next(waiting, None)) is None:
        return moment
    rows = [it for it in holdings.of_maneuver(scene.rules, grant.rule) if not it.trait.when]
    moment = moment.also("kind", "granted").knowing(granted_by=grant.name)
    return moment._replace(technique=(*moment.technique, *rows))


def check(scene: Scene, numbers: Numbers) -> None:
    """Refuse an attack that is not of the kind that the maneuver gives."""
    for held in numbers.moment.technique:
        row = held.trait
        if held.origin == "maneuvers" and "no-attacks" in row.switch and numbers.times(held):
            next_up = f"{numbers.who.name}'s next attack is the one from {row.name}"
            scene.require(False, held.rule, f"{next_up}, which is {row.note}.")


def counted_for_offense(scene: Scene, numbers: Numbers) -> int:
    """Count the round's attacks up to this one, or return 0 if it is outside that count."""
    who = numbers.who
    if not scene.state.started:
        return 0
    if numbers.switched("no-diminishing-offense"):
        scene.emit(ManeuverUsed(who.name, UNDIMINISHED), Rule.DIMINISHING_OFFENSE)
        return 0
    return who.this_round["attack"] - who.this_round.get(UNDIMINISHED, 0)
