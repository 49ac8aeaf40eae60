"""Core Rules: Damage. From a Wound to the Life that is lost."""

from eventsrc.model.battlefield import Battlefield
from eventsrc.model.character import Character
from eventsrc.model.rule import Rule
from eventsrc.model.terms import Working
from eventsrc.rules.tables import weapons
from eventsrc.rules.tables.moment import NO_MOMENT, Moment
from eventsrc.rules.tables.numbers import Numbers

_CATEGORIES = ("standard", "direct", "lethal")
# The defences that add half to the Soak, with 1 where that is rounded up.
_BRACED = {
    "direct-hit": ("Direct Hit", Rule.DIRECT_HIT, 0),
    "wall": ("Defense Wall", Rule.INTERVENE, 1),
}


def dealt(
    state: Battlefield,
    who: Character,
    wound: Working,
    category: str,
    defence: str = "",
    moment: Moment = NO_MOMENT,
) -> Working:
    own = Numbers(state, who, moment)
    attacker = state.characters.get(moment.actor)
    theirs = Numbers(state, attacker, moment) if attacker else None
    shift = _shift(state, who, moment)
    if defence == "deflect":
        shift = shift.plus(1, "a failed Deflect")
    if defence == "guard":
        wound, shift = wound.halved("Guard", Rule.GUARD), shift.plus(-1, "Guard")
    soak = own.working("soak")
    if defence in _BRACED:
        title, rule, up = _BRACED[defence]
        soak = soak.plus(
            (soak.total + up) // 2, f"half as much Soak again for {title}", who.name, rule
        )
    unreduced = soak.total
    soak, reduction = _by_category(soak, category, shift, who), own.working("damage_reduction")
    if theirs:
        soak = weapons.pierced(soak, unreduced, who, moment)
        pierce = theirs.working("pierce")
        if pierced := max(0, min(soak.total, pierce.total)):
            label = f"Soak bypassed by {theirs.contributions('pierce')[0].label}"
            soak = soak.plus(
                -pierced, label, who.name, pierce.terms[0].rule, house=pierce.terms[0].house
            )
        armor = theirs.working("pierce_reduction")
        if bypassed := max(0, min(reduction.total, armor.total)):
            source = theirs.contributions("pierce_reduction")[0]
            label = f"Damage Reduction bypassed by {source.label}"
            reduction = reduction.plus(-bypassed, label, who.name, source.rule, house=source.house)
        if halver := theirs.switched("half-reduction"):
            label = f"Damage Reduction bypassed by {halver.label}"
            reduction = reduction.plus(
                -(reduction.total // 2), label, who.name, halver.rule, house=halver.house
            )
    # Broken applies last, since whatever it takes beyond the remaining Soak adds to the Damage.
    return own.adjusted(wound - reduction - soak, "damage_taken")


def category_against(state: Battlefield, who: Character, category: str, moment: Moment) -> str:
    """An attack's Damage Category against one target, before their defence changes it."""
    return _shifted(category, _shift(state, who, moment))


def _shift(state: Battlefield, who: Character, moment: Moment) -> Working:
    attacker = state.characters.get(moment.actor)
    theirs = Numbers(state, attacker, moment).working("category") if attacker else Working()
    return Numbers(state, who, moment).working("category_taken") + theirs


def _shifted(category: str, shift: Working) -> str:
    return _CATEGORIES[min(2, max(0, _CATEGORIES.index(category or "standard") + shift.total))]


def _by_category(soak: Working, category: str, shift: Working, who: Character) -> Working:
    """Reduce Soak by the Damage Category, after summing all shifts and clamping the result."""
    category = _shifted(category, shift)
    kept = {"standard": soak.total, "direct": soak.total // 2, "lethal": 0}[category]
    reasons = "".join(f", {term.label}" for term in shift.terms)
    label = f"Soak ignored by {category.title()} Damage{reasons}"
    found = soak.plus(kept - soak.total, label, who.name, Rule.DAMAGE)
    # A shift that spares the Soak adds no term, so name its trait in the Soak's label.
    if shift.total < 0 and kept == soak.total and found.terms:
        first, *rest = found.terms
        if any(term.rule == Rule.TRAITS or term.rule == Rule.ASPECTS for term in shift.terms):
            return Working((first._replace(label=f"{first.label}, Standard{reasons}"), *rest))
    return found
