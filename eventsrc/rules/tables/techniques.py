"""Core Rules: Profiles and Signature Techniques."""

from typing import Any

from attrs import evolve, fields

from eventsrc import names
from eventsrc.model.character import Character
from eventsrc.model.technique import Category, Foundation, Technique, Traits


def _profile(
    name: str, foundation: Foundation, cost: int, category: Category = "", **traits: Any
) -> Technique:
    return Technique(name, foundation=foundation, tier_cost=cost, category=category, **traits)


_THRESHOLD = "the condition for crossing a threshold, and what it does to the Squares"
# Each Profile, with the part of it that no trait can say and that is left to the ARC.
_PROFILES = (
    (_profile("Simple", "", 0), ""),
    (_profile("Launching", "", 3, knockback=True, double=True), ""),
    (_profile("Blitz", "physical", 4, assault=True), "the Wound bonus past Normal Speed"),
    (_profile("Crushing", "physical", 6, "lethal"), "halving the Haste in its Strike"),
    (_profile("Powered", "physical", 8, charges=1), "counting the damage attribute twice"),
    (_profile("Soaring", "physical", 5, "direct", area="line"), ""),
    (
        _profile("Sweeping", "physical", 4, area="sphere:minor", spare_allies=True),
        "doubling the Diminishing Defense of those it damages",
    ),
    (_profile("Beam", "energy", 8, "direct", charges=1), ""),
    (_profile("Blast", "energy", 5, "direct", area="cone"), ""),
    (_profile("Clearing", "energy", 6, area="sphere"), "raising the Strike's natural to 5"),
    (_profile("Concentrated", "energy", 10, "lethal", area="line"), "halving Damage Reduction"),
    (_profile("Wave", "energy", 6, "direct", area="line"), "starting the Line on another Square"),
    *(
        (_profile(element, "magic", 8, "direct"), _THRESHOLD)
        for element in ("Fire", "Ice", "Lightning", "Poison", "Water")
    ),
    (_profile("Wind", "magic", 4, "direct", tier_wound=2), "its early Diminishing Defense"),
)
PROFILES = {profile.name: profile for profile, _ in _PROFILES}
LEFT_TO_THE_ARC = {profile.name: rest for profile, rest in _PROFILES if rest}

_ADDED = ("charges", "strike", "wound", "tier_wound")
_FOUNDATION_SCORE = 3


def known_to(who: Character) -> dict[str, Technique]:
    return PROFILES | {technique.name: technique for technique in who.sheet.techniques}


def find(who: Character, word: str) -> Technique:
    """A character's own technique comes before a Profile that is spelt like it."""
    known, own = known_to(who), [technique.name for technique in who.sheet.techniques]
    among = own if names.candidates(word, own) and names.titled(word) not in PROFILES else known
    return known[names.resolve(word, among, "technique or Profile", scope="Profile", own=own)]


def too_weak(who: Character, foundation: Foundation) -> str:
    """Why a character cannot attack that way; empty if they can, or their Score is not known."""
    scores = {"energy": ("Force", who.sheet.force_score), "magic": ("Magic", who.sheet.magic_score)}
    attribute, score = scores.get(foundation, ("", 0))
    if not 0 < score < _FOUNDATION_SCORE:
        return ""
    return f"That needs a {attribute} Score of {_FOUNDATION_SCORE}, and {who.name} has {score}."


def is_an_area_of(who: Character, word: str) -> bool:
    known, own = known_to(who), [technique.name for technique in who.sheet.techniques]
    return any(known[name].area for name in names.candidates(word, known, "Profile", own))


def laid_over(base: Technique, traits: Traits) -> Technique:
    """Bonuses and charges add up; any other stated trait takes the place of the technique's."""
    stated = {f.name: value for f in fields(Traits) if (value := getattr(traits, f.name))}
    if "cost" in stated or "tier_cost" in stated:
        base = evolve(base, cost=0, tier_cost=0)
    sums = {name: getattr(base, name) + stated.get(name, 0) for name in _ADDED}
    return evolve(base, **(stated | sums))
