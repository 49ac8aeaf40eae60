"""Items that are used up: by their owner, or fed to a neighbour."""

from attrs import evolve

from eventsrc import names
from eventsrc.errors import Refused
from eventsrc.events import GearSpent
from eventsrc.model.character import Character
from eventsrc.model.gear import Gear
from eventsrc.model.rule import Rule
from eventsrc.rules.character import gear, trait_costs, trait_use, vitals
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.geometry import occupancy
from eventsrc.rules.tables import gear_rows, holdings
from eventsrc.rules.tables.book import Rulebook
from eventsrc.rules.tables.moment import Held, Moment


def named(rules: Rulebook, who: Character, word: str) -> Gear | None:
    """Return the item that a word means, unless it means a trait."""
    own = {it.name: it for it in who.sheet.gear if it.is_consumable}
    if not (own and names.candidates(word, list(own))):
        return None
    traits = (it.trait.name for it in holdings.held(rules, who, "use"))
    return own.get(names.resolve(word, dict.fromkeys((*own, *traits)), "item"))


def rows(item: Gear) -> list[Held]:
    return [it for it in gear_rows.of_piece(item) if it.trait.when == "use"]


def is_aimed(item: Gear) -> bool:
    """Whether it is used against or for a target, as a grenade is, and so cannot be fed."""
    return any(it.trait.needs_a_target or it.trait.area for it in rows(item))


def _heals(item: Gear) -> bool:
    gains = (gain for it in rows(item) for gain in it.trait.gain)
    return any(name == "life" and amount.number >= 0 for name, amount in gains)


def spend(scene: Scene, who: Character, item: Gear, on: str = "") -> None:
    """Take one from the count. It never goes below 0, even if the ARC waives having one."""
    scene.require(item.count, Rule.ITEMS, f"{who.name} has no {item.name} left.")
    with scene.because(GearSpent(who.name, item.name, max(0, item.count - 1), on), Rule.ITEMS):
        if item.equipped and item.count == 1:
            gear.take_off(scene, who, item, Rule.ITEMS)


def feed(scene: Scene, who: Character, item: Gear, eater: Character) -> None:
    """The owner pays, and the rows then act as if they were the eater's own."""
    if eater.status == "fled":
        raise Refused(f"{eater.name} has left the fight.", rule=Rule.ITEMS)
    near = occupancy.apart(scene.state, who, eater) <= 1
    scene.require(near, Rule.ITEMS, f"{eater.name} is not next to {who.name}.")
    if _heals(item) and vitals.stays_down(scene, eater):
        wasted = f"{eater.name} has got up once this fight, so {item.name} would be wasted."
        scene.require(False, Rule.DEFEATED, wasted)
    spend(scene, who, item, eater.name)
    with scene.following(len(scene.events) - 1):
        for held in rows(item):
            lack = trait_costs.shortfall(scene, who, held)
            scene.require(not lack, Rule.ITEMS, lack)
            trait_costs.pay(scene, who, held)
        free = [it._replace(trait=evolve(it.trait, cost=())) for it in rows(item)]
        trait_use.use(scene, eater, free, Moment(eater.name))
