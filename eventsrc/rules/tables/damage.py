"""Core Rules: Damage. From a Wound to the Life that is lost."""

from eventsrc.model.battlefield import Battlefield
from eventsrc.model.character import Character
from eventsrc.model.rule import Rule
from eventsrc.model.terms import Working
from eventsrc.rules.tables import stats
from eventsrc.rules.tables.modifiers import per_base_tier

_CATEGORIES = ("standard", "direct", "lethal")


def dealt(
    state: Battlefield, who: Character, wound: Working, category: str, defence: str = ""
) -> Working:
    if defence == "guard":
        wound = wound.halved("Guard", Rule.GUARD)
    soak = stats.working(state, who, "soak")
    if defence == "direct-hit":
        more = soak.total // 2
        soak = soak.plus(more, "half as much Soak again for Direct Hit", who.name, Rule.DIRECT_HIT)
    shifts = {"Prone": who.stacks("prone"), "Guard": -(defence == "guard")}
    rank = min(2, max(0, _CATEGORIES.index(category or "standard") + sum(shifts.values())))
    reasons = "".join(f", {name}" for name, shift in shifts.items() if shift)
    ignored = (0, soak.total - soak.total // 2, soak.total)[rank]
    label = f"Soak ignored by {_CATEGORIES[rank].title()} Damage{reasons}"
    soak = soak.plus(-ignored, label, who.name, Rule.DAMAGE)
    # Broken comes last, and what it takes beyond the Soak that is left adds to the Damage.
    soak += per_base_tier(-2 * who.stacks("broken"), who, "Broken", Rule.CONDITIONS)
    return wound - stats.working(state, who, "damage_reduction") - soak
