"""A character's numbers from Power Level and Attribute Scores. Core rules: Character numbers."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, NamedTuple

from eventsrc import names
from eventsrc.fields import kinds
from eventsrc.fields.field import unlisted
from eventsrc.model.limits import Between, Count, Side


class Size(NamedTuple):
    side: int
    speed: int
    defense: int  # For each Tier of Power, as is soak.
    soak: int


SIZES = {
    "nano": Size(1, -6, 3, -3),
    "tiny": Size(1, -3, 2, -2),
    "small": Size(1, 0, 1, -1),
    "medium": Size(1, 0, 0, 0),
    "large": Size(1, 0, -1, 1),
    "enormous": Size(2, 3, -2, 2),
    "gigantic": Size(4, 6, -3, 3),
    "colossal": Size(7, 10, -5, 5),
}
RACIAL_LIFE = {"saiyan": 3, "majin": 3, "earthling": 4, "android": 4, "namekian": 5, "arcosian": 5}

_SAVES = {"impulsive": "agility", "cognitive": "insight", "morale": "personality"}
_SKILLS = dict.fromkeys(("acrobatics", "flight", "stealth"), "agility")
_SKILLS |= dict.fromkeys(("perception", "survival", "clairvoyance", "concealment"), "insight")


def _size(value: object) -> object:
    if isinstance(value, str):
        return names.spelled(value, SIZES, "size")
    return kinds.number(Side).read(value)


SCORE_FIELDS = unlisted(
    power_level=kinds.number(Annotated[int, Between(1, 30)]),
    race=kinds.WORD,
    racial_life=kinds.number(Count),
    size=kinds.Kind(_size, kinds.whole),
    **dict.fromkeys(("agility", "scholarship", "insight", "personality"), kinds.number(Count)),
)


def derived(given: Mapping[str, Any]) -> dict[str, int]:
    """Whatever follows from a row and is not in it."""
    found = dict(_from_power_level(given)) if "power_level" in given else {}
    known = found | dict(given)
    base_tier = known.get("base_tier", known.get("tier", 1))
    found |= _from_scores(given, known.get("tier", base_tier), base_tier)
    return {field: value for field, value in found.items() if field not in given}


def racial_life(given: Mapping[str, Any]) -> int | None:
    modifier: int | None = given.get("racial_life")
    return RACIAL_LIFE.get(names.folded(given.get("race", ""))) if modifier is None else modifier


def assumed(given: Mapping[str, Any], found: Mapping[str, int]) -> Iterator[str]:
    """What the formulas needed and the row did not say."""
    if "max_life" in found and racial_life(given) is None:
        yield "racial Life modifier 0"
    by_size = {"defense", "speed", "boosted_speed", "soak"} & found.keys()
    if by_size and given.get("size") not in SIZES:
        yield "Size Medium"


def bonuses(given: Mapping[str, Any]) -> dict[str, int]:
    """Core rules: Checks and Clashes. The engine reads a Corporeal save from Tenacity itself."""
    ranks, learning = dict(given.get("ranks", ())), min(2, given.get("scholarship", 0) // 4)
    saves = {save: given[score] for save, score in _SAVES.items() if score in given}
    return saves | {
        skill: given[score] // 2 + 2 * ranks.get(skill, 0) + learning
        for skill, score in _SKILLS.items()
        if score in given
    }


def _from_power_level(given: Mapping[str, Any]) -> Iterator[tuple[str, int]]:
    level = given["power_level"]
    yield "base_tier", level // 5 + 1
    each_level = (racial_life(given) or 0) + 2 * given.get("tenacity", 0)
    yield "max_life", 60 + 12 * (level - 1) + level * each_level
    yield "max_ki", 50 + 12 * (level - 1)
    yield "capacity", 20 + 4 * (level - 1)


def _from_scores(given: Mapping[str, Any], tier: int, base_tier: int) -> Iterator[tuple[str, int]]:
    size = SIZES.get(given.get("size", ""), SIZES["medium"])
    if (agility := given.get("agility")) is not None:
        yield "speed", _sized(2 + agility // 2, size.speed)
        yield "boosted_speed", _sized(2 + agility, size.speed)
        yield "haste", agility // 2
        yield "defense", _sized(agility, size.defense * tier)
    if "insight" in given:
        yield "awareness", given["insight"]
    if "tenacity" in given:
        yield "soak", max(base_tier, _sized(given["tenacity"], size.soak * tier))
    if powers := [given[score] for score in ("force_score", "magic_score") if score in given]:
        # A sheet has one Wound, so it is that of the attacks which the character is built for.
        yield from (("might", max(powers)), ("wound", max(powers)))
    if "force_score" in given:
        yield "surgency", given["force_score"]


def _sized(value: int, change: int) -> int:
    """A penalty for size takes nothing below 2."""
    return max(value + change, min(value, 2))
