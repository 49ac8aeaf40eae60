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
    rank, reasons = _CATEGORIES.index(category or "standard"), ""
    if who.stacks("prone"):
        rank, reasons = rank + 1, f"{reasons}, Prone"
    if defence == "guard":
        rank, reasons = rank - 1, f"{reasons}, Guard"
    category = _CATEGORIES[min(2, max(0, rank))]
    kept = {"standard": soak.total, "direct": soak.total // 2, "lethal": 0}[category]
    label = f"Soak ignored by {category.title()} Damage{reasons}"
    soak = soak.plus(kept - soak.total, label, who.name, Rule.DAMAGE)
    # Broken comes last, and what it takes beyond the Soak that is left adds to the Damage.
    soak += per_base_tier(-2 * who.stacks("broken"), who, "Broken", Rule.CONDITIONS)
    return wound - stats.working(state, who, "damage_reduction") - soak
