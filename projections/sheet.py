"""A character's sheet as it stands: each number with its whole working, from the Scores up."""

from collections.abc import Iterator
from typing import NamedTuple

from eventsrc.model import attributes
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.character import STANDING, Character, Sheet
from eventsrc.model.dice import SAVES, SKILLS
from eventsrc.model.form import Form
from eventsrc.model.memo import by_identity
from eventsrc.model.technique import Technique
from eventsrc.model.terms import Working
from eventsrc.model.trait import Trait
from eventsrc.names import listed, titled
from eventsrc.rules.character import maneuvers, trait_limits
from eventsrc.rules.tables import adversaries, stats
from eventsrc.rules.tables.modifiers import HIDDEN
from eventsrc.rules.tables.numbers import Numbers
from eventsrc.rules.tables.stat_names import ON_THE_SHEET
from projections.sentences.effects import effect_sentence
from projections.sentences.forms import form_lines, form_traits
from projections.sentences.gear import gear_lines, gear_status
from projections.sentences.rulebook import entry_text
from projections.sentences.scale import Scale, with_noun
from projections.sentences.techniques import cost_text, technique_lines
from projections.sentences.terms import counted_noun
from projections.sentences.traits import by_name, is_reminder, trait_text
from projections.wording import addends, condition_text, term_text

_MAIN = {"tier": "Tier of Power", "max_life": "Maximum Life", "max_ki": "Maximum Ki"}
_MAIN |= {stat: label for stat, label in ON_THE_SHEET.items() if stat != "tenacity"}
_ROLLS = ("strike", "dodge", "wound", "initiative", "steadfast", "stress", *SAVES)
_CALLED = {"stress": "Stress Bonus"}


class Row(NamedTuple):
    name: str
    value: str
    detail: str = ""  # It may have several lines.
    pool: bool = False  # Life or Ki, which a page may show as a bar instead.


class Section(NamedTuple):
    title: str
    rows: tuple[Row, ...]


def sections(state: Battlefield, who: Character) -> list[Section]:
    sheet, scale = who.sheet, Scale.of(state, who)
    found = {
        "Now": _now(state, who),
        "Scores": (Row(titled(name), str(score)) for name, score in sheet.scores),
        "Numbers": number_rows(state, who).values(),
        "Rolls": roll_rows(state, who).values(),
        "Changing it now": _changes(who, scale),
        "Transformations": (_form(who, it, scale) for it in sheet.forms),
        "Techniques": (_technique(it, scale) for it in sheet.techniques),
        "Traits": _traits(state, who, scale),
        "Gear": (
            Row(it.name, gear_status(it), "\n".join(gear_lines(it, sheet, scale)))
            for it in sheet.gear
        ),
        "Maneuvers": _maneuvers(who, scale),
        "House rules": (
            Row(it.house, _status(state, who, [it.trait]), trait_text([it.trait], scale, 1))
            for it in scale.rules.for_everyone
        ),
    }
    made = (Section(title, tuple(rows)) for title, rows in found.items())
    return [section for section in made if section.rows]


def number_rows(state: Battlefield, who: Character) -> dict[str, Row]:
    now = stats.workings(state, who, filter(_is_worked_out, _MAIN))
    return {stat: _number(who, stat, label, now.get(stat)) for stat, label in _MAIN.items()}


def roll_rows(state: Battlefield, who: Character) -> dict[str, Row]:
    own = [it for it, _ in (*who.sheet.bonuses, *who.sheet.ranks) if it not in stats.STATS]
    every = dict.fromkeys((*_ROLLS, *own, *SKILLS))
    return {
        stat: _roll(state, who, stat, working)
        for stat, working in stats.workings(state, who, every).items()
        if working.total or stat in _ROLLS or stat in own
    }


def _now(state: Battlefield, who: Character) -> Iterator[Row]:
    if level := who.sheet.power_level:
        yield Row("Power Level", str(level), titled(who.sheet.race))
    major = adversaries.is_major(who)
    if who.sheet.adversary:
        yield Row("Adversary", titled(who.sheet.adversary), _of_a_major(who) if major else "")
    yield Row("Life", f"{who.life}/{who.max_life}", pool=True)
    yield Row("Ki", f"{who.ki}/{who.max_ki}", pool=True)
    if state.started:
        most = stats.value(state, who, "capacity")
        if not major:
            yield Row("Capacity left", f"{max(0, most - who.capacity_used)}/{most}")
        yield Row("Actions", str(who.actions))
        yield Row("Adversary Actions" if major else "Counter Actions", str(who.counters))
    yield from (Row(titled(name), str(left)) for name, left in who.resources.items())


def _of_a_major(who: Character) -> str:
    traits = "2 Villainous Traits" if who.sheet.adversary == "villain" else "1 Villainous Trait"
    return (
        f"Built to face {who.sheet.faces}: {adversaries.stamina_a_round(who)} Stamina a round, "
        f"{adversaries.karma_a_fight(who)} Karma a fight and {traits}.\n"
        "Two Adversary Actions buy a maneuver worth 1 Action, on anyone's turn.\n"
        "In a declared one-on-one duel, the ARC takes away Stamina and Adversary Actions."
    )


def _number(who: Character, stat: str, label: str, now: Working | None) -> Row:
    working = _expanded(who, stat, now)
    total = working.total if working.terms else getattr(who, stat, 0)
    return Row(label, str(total), _sum_text(working, stat))


def _roll(state: Battlefield, who: Character, stat: str, working: Working) -> Row:
    dice = Numbers(state, who, roll=stat).dice(stat)
    more = "".join(f" {amount} ({label})" for label, amount in dice)
    return Row(
        _CALLED.get(stat) or titled(stat),
        f"{working.total:+}",
        (_sum_text(working) + more).strip(),
    )


def _form(who: Character, form: Form, scale: Scale) -> Row:
    status = "active" if any(it.name == form.name for it in who.effects_of("form")) else ""
    if form.grades:
        status = next((f"at Grade {it.level}" for it in who.forms if it.name == form.name), status)
    return Row(form.name, status, "\n".join(form_lines(form, scale, who)))


def _technique(technique: Technique, scale: Scale) -> Row:
    lines = technique_lines(technique, scale)
    return Row(technique.name, cost_text(technique, scale), "\n".join(lines))


def _sum_text(working: Working, stat: str = "") -> str:
    """Format a sum, or return nothing if it would only repeat the number."""
    terms = [term for term in working.terms if term.amount]
    if not terms or (len(terms) == 1 and stat in ON_THE_SHEET and terms[0].stat == stat):
        return ""
    return term_text(terms[0]) + addends(tuple(terms[1:]))


def _changes(who: Character, scale: Scale) -> Iterator[Row]:
    for name, stacks in who.conditions.items():
        does = entry_text("conditions", name, scale, len(stacks))
        yield Row(condition_text(name, stacks), "", does)
    if who.hidden_from:
        bonus = scale.change(*HIDDEN.mods[0])
        does = f"They cannot target you. Against them, {bonus}."
        yield Row(f"Hidden from {listed(who.hidden_from)}", "", does)
    for effect in who.effects:
        if not effect.idle and effect.kind != "hiding":
            yield Row(effect.name, "", effect_sentence(effect, scale))
    yield from (Row(f"{titled(it)} penalty", "") for it in who.failed)


def _traits(state: Battlefield, who: Character, scale: Scale) -> Iterator[Row]:
    for name, rows in by_name(who.sheet.traits).items():
        yield Row(name, _status(state, who, rows), trait_text(rows, scale, 1))
    active = {form.name: form for form in who.forms}
    for form in (active.get(it.name, it) for it in who.sheet.forms):
        for rows, text in form_traits(form, scale):
            yield Row(rows[0].name, _status(state, who, rows), text)


def _maneuvers(who: Character, scale: Scale) -> Iterator[Row]:
    for key, entry in maneuvers.open_to(scale.rules, who).items():
        price = " and ".join(
            with_noun(scale.bare(amount, cost=name == "ki"), counted_noun(name, scale))
            for name, amount in maneuvers.main_row(scale.rules, key).cost
        )
        yield Row(entry.title, price, entry_text("maneuvers", key, scale))


def _status(state: Battlefield, who: Character, rows: list[Trait]) -> str:
    """The uses left of each limited row, or else whether the trait is only a reminder."""
    uses = (trait_limits.uses_left(state.started, who, row) for row in rows)
    if left := [str(it) for it in uses if it is not None]:
        return f"{' and '.join(left)} left"
    return "reminder" if all(map(is_reminder, rows)) else ""


def in_full(state: Battlefield, who: Character, stat: str) -> Working:
    """Return a stat's working, with derived totals expanded. It is empty if not a sum."""
    return _expanded(who, stat, stats.working(state, who, stat) if _is_worked_out(stat) else None)


def _is_worked_out(stat: str) -> bool:
    return stat in stats.STATS or stat in STANDING


def _expanded(who: Character, stat: str, now: Working | None) -> Working:
    if stat == "tier":
        now = Working.of(who.sheet.tier, "on the sheet", who.name)
        for effect in who.effects:
            now = now.plus(dict(effect.changes).get("tier", 0), effect.name, who.name, effect.rule)
        now = now.plus(who.tier - now.total, "held at 1", who.name)
    elif now is None:
        if stat not in who.sheet.derived:
            return Working()
        now = Working.of(getattr(who.sheet, stat), "on the sheet", who.name)
    if stat in who.sheet.derived and stat != "wound":
        source = _derivations(who.sheet)[stat]
        if source.total == now.terms[0].amount:
            return Working(source.terms + now.terms[1:])
    return now if len(now.terms) > 1 or stat in stats.STATS else Working()


@by_identity
def _derivations(sheet: Sheet) -> dict[str, Working]:
    return dict(attributes.workings(sheet))
