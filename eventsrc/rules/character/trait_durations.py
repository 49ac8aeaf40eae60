"""How long the effects of a trait last."""

from eventsrc.model.character import Character
from eventsrc.model.effects import Until
from eventsrc.model.trait import Trait
from eventsrc.rules.character import durations
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.tables import stat_names
from eventsrc.rules.tables.moment import Boons, Held

DURATIONS = (
    *("roll", "attack", "turn", "round", "until-turn", "next-turn", "until-their-turn"),
    *("their-next-turn", "form", "fight", "3-rounds"),
)
USUAL_DURATIONS = {
    "fight-start": "fight",
    "defeated": "fight",
    "threshold": "fight",
    "round-start": "round",
    "turn-end": "until-turn",
    "transformed": "form",
    "begins": "fight",
    "attacked": "turn",
    # A character is usually hurt on someone else's turn, so a change for that turn would go unused.
    "hurt": "round",
    "ally-hurt": "round",
}
_PARTS_OF_ROLLS = (*stat_names.MODIFIERS, "natural", "haste", "awareness", "defense", "tenacity")


def _outlasts_the_roll(scene: Scene, trait: Trait) -> bool:
    """Whether a row that tests the die's result affects a later roll, like a critical's Wound."""
    if trait.lasts or trait.when != "rolled" or "natural" not in scene.moment.numbers:
        return False
    [roll] = scene.moment.words["rolling"]
    joining = (roll, *stat_names.kinds_of(roll), *_PARTS_OF_ROLLS)
    return not any(it.stat in joining for it in trait.modify)


def of(held: Held) -> str:
    trait = held.trait
    of_a_form = trait.when == "begins" and held.origin != "conditions"
    return trait.lasts or ("form" if of_a_form else USUAL_DURATIONS.get(trait.when, ""))


def boons(scene: Scene, trait: Trait, lasts: str) -> Boons | None:
    """Return the store for effects that last one roll or attack, or None if longer."""
    moment = scene.moment
    if trait.when in ("attacked", "hurt", "ally-hurt", "defeated") and lasts:
        return None  # This attack has already dealt its Damage, so the effect is for the next one.
    for_this_roll = lasts in ("", "roll") and not _outlasts_the_roll(scene, trait)
    if for_this_roll and moment.for_the_roll is not None:
        return moment.for_the_roll
    return moment.for_the_attack if lasts in ("", "roll", "attack") else None


def form_for(who: Character, held: Held, lasts: str) -> str:
    """The Transformation that an effect ends with."""
    if lasts != "form":
        return ""
    return held.source or next((form.name for form in reversed(who.forms)), "")


def until(scene: Scene, who: Character, whom: Character, lasts: str) -> Until | None:
    state = scene.state
    other = whom
    if whom is who:
        other = state.characters.get(scene.moment.other(who.name), who)
    match lasts:
        case "form" | "fight":
            return None
        case "round":
            return Until(state.round, "", "end")
        case "until-turn" | "until-their-turn":
            return durations.start_of_next_turn(state, other if "their" in lasts else who)
        case "next-turn" | "their-next-turn":
            return durations.end_of_next_turn(state, other if "their" in lasts else who)
    rounds, _, unit = lasts.partition("-")
    return durations.for_rounds(state, int(rounds) if unit == "rounds" else 0)
