"""How sums, timers and the things on a Battlefield are put into words."""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from eventsrc.commands import Answer, EditCharacter
from eventsrc.events import QuestionAsked, Rolled
from eventsrc.log.entries import Remark, Step
from eventsrc.model.amounts import TIMES, Quantity, as_modifiers
from eventsrc.model.effects import Effect, Stack, Until
from eventsrc.model.feature import Feature
from eventsrc.model.form import Form
from eventsrc.model.squares import Square, area_text, as_blocks
from eventsrc.model.tags import TAGS
from eventsrc.model.terms import Term, Terms
from eventsrc.model.zone import Zone
from eventsrc.names import listed, titled
from eventsrc.worded import Worded

_WAGER_AHEAD = re.compile(r"(?i)(?<![-\w])(w[ager]{0,4}) +[0-9]+")
_FACTORS = {Fraction(1, 2): "halved", Fraction(2): "doubled", Fraction(3): "tripled"}
_NAMES = {"dot": "Damage Over Time", "at": "Square", "counters": "Counter Actions"}


def name_of(word: str) -> str:
    """A condition, field or weather as the rulebook prints it."""
    return _NAMES.get(word) or titled(word).replace(":", " ")


@lru_cache(maxsize=4096)
def addends(terms: Terms) -> str:
    """Format terms like ' + 4 Haste - 2 (halved by Guard)', bracketing unclear labels."""
    shown = (t for t in terms if t.amount or t.house)
    return "".join(f" {'-' if t.amount < 0 else '+'} {abs(t.amount)} {_label(t)}" for t in shown)


def term_text(term: Term) -> str:
    return f"{term.amount} {_label(term)}"


def _label(term: Term) -> str:
    bare = term.label[:1].isupper() and not any(c.isdigit() or c == "," for c in term.label)
    return term.label if bare else f"({term.label})"


@lru_cache(maxsize=4096)
def arithmetic(terms: Terms) -> str:
    """Format a sum like '9 = 14 Wound Roll - 5 Soak', or '8 = label' for a single term."""
    if len(terms) < 2:
        return "".join(f"{term.amount} = {term.label}" for term in terms)
    return f"{sum(t.amount for t in terms)} = {term_text(terms[0])}{addends(terms[1:])}"


def until_text(until: Until) -> str:
    if not until.who:
        return f"until round {until.round} ends"
    edge = "starts" if until.edge == "start" else "ends"
    return f"until {until.who}'s turn {edge} in round {until.round}"


def stacked(condition: str, stacks: int) -> str:
    return f"{name_of(condition)} x{stacks}" if stacks > 1 else name_of(condition)


def condition_text(condition: str, stacks: tuple[Stack, ...]) -> str:
    """Format a condition like 'Broken x3 (2 until round 2 ends)'."""
    timers = [stack.until for stack in stacks if stack.until]
    name = stacked(condition, len(stacks))
    if timers and timers.count(timers[0]) == len(stacks):
        return f"{name} {until_text(timers[0])}"
    each = [f"{timers.count(until)} {until_text(until)}" for until in dict.fromkeys(timers)]
    return f"{name} ({', '.join(each)})" if each else name


def changes_text(effect: Effect | Form) -> str:
    changes = (*as_modifiers(effect.changes), *effect.amounts)
    return ", ".join(f"{name_of(stat)} {_amount_text(amount)}" for stat, amount in changes)


def _amount_text(amount: Quantity) -> str:
    """A multiplier is said in words, and not as a file spells it."""
    if amount.unit != TIMES:
        return str(amount)
    factor = Fraction(amount.number, amount.over)
    if factor in _FACTORS:
        return _FACTORS[factor]
    return f"times {float(factor):g}" if 100 % factor.denominator == 0 else f"times {factor}"


def effect_text(effect: Effect) -> str:
    return effect.name + effect_details(effect)


def effect_details(effect: Effect) -> str:
    if effect.kind == "hiding":
        return f" from {effect.about}"
    # Power's effect lists only its Capacity change, which would misrepresent it.
    listing = (effect.changes or effect.amounts) and effect.kind != "power"
    changes = f" ({changes_text(effect)})" if listing else ""
    return changes + (f" {until_text(effect.until)}" if effect.until else "")


def squares_text(squares: Iterable[Square]) -> str:
    return listed(area_text([block]) for block in as_blocks(squares))


def place_text(at: Square | None, verticality: int) -> str:
    """Format a place like ' at C4, Verticality 2', leaving out any missing part."""
    height = [f"Verticality {verticality}"] if verticality else []
    parts = [str(at), *height] if at else height
    return f" at {', '.join(parts)}" if parts else ""


def levels_text(lowest: int, height: int) -> str:
    return f"level {lowest}" if height == 1 else f"levels {lowest} to {lowest + height - 1}"


def feature_text(feature: Feature) -> str:
    """Describe a Feature like 'stone, Hardness 2, Life 1/2, Fragile'."""
    low = (feature.verticality, feature.height) == (0, 1)
    parts = [
        feature.material,
        f"Hardness {feature.hardness}",
        f"Life {feature.life}/{feature.max_life}",
        "" if low else levels_text(feature.verticality, feature.height),
        *map(titled, feature.qualities),
    ]
    return ", ".join(filter(None, parts))


def zone_text(zone: Zone) -> str:
    if zone.layer != "ground":
        return name_of(zone.name)
    return f"{zone.name} (Hardness {zone.hardness})" if zone.name else f"Hardness {zone.hardness}"


def spots_name(zone: Zone) -> str:
    return "epicentre" if zone.name.startswith("tornado") else "magma"


def seals_a_wager(step: Step) -> bool:
    """Whether a step states a wager whose Clash has not been rolled yet."""
    command = step.command
    if not (step.events and isinstance(step.events[-1], QuestionAsked)):
        return False
    if isinstance(command, Answer) and command.topic == "wager":
        return not any(isinstance(event, Rolled) for event in step.events)
    return any(reply.option == "wager" for reply in step.extras.answers)


def command_text(step: Step) -> str:
    """Return the command as typed, hiding a sealed wager. An API command has only its kind."""
    if seals_a_wager(step):
        if isinstance(step.command, Answer) and step.command.topic == "wager":
            return "answer wager (sealed)"
        return _WAGER_AHEAD.sub(r"\1 (sealed)", step.line) or TAGS[type(step.command)]
    return step.line or TAGS[type(step.command)]


def edit_line(edit: EditCharacter) -> str:
    """Describe an edit in place of a command line, since edits come from the editor."""
    return f"(edit {edit.who})"


def request_text(request: Remark) -> str:
    """Say what a seat asks the ARC for. It may name a secret, so it is for the ARC alone."""
    if request.edit:
        return f"{request.seat} asks to edit {request.edit.who}"
    if not (late := request.reaction):
        asks = f"{request.seat} asks to take back{' a late reaction to' if request.late else ''}"
        number = request.about_number
        return Worded(f"{asks} entry {number}", plain=f"{asks} step {number}")
    choice = f"{late.who}, {titled(late.choice)} {late.argument}".strip()
    return Worded(
        f"{request.seat} asks for a late reaction to entry {request.about_number}: {choice}",
        plain=f"{request.seat} asks for a late reaction to step {request.about_number}: {choice}",
    )
