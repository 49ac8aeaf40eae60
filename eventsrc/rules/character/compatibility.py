"""Which words of a trait go together, and what to write instead of those that do not.

A row that could never act is refused when it is first brought into a fight. A stored step is not
checked again, so a row that a log already holds never stops the log from being replayed.
"""

from collections.abc import Iterable, Iterator

from attrs import evolve

from eventsrc import names
from eventsrc.errors import Malformed
from eventsrc.model.character import Sheet
from eventsrc.model.dice import SKILLS
from eventsrc.model.trait import Test, Trait
from eventsrc.rules.character import trait_durations, trait_effects
from eventsrc.rules.character.trait_timing import (
    BRIEF,
    IN_A_ROLL,
    IN_TIME,
    MOMENTARY,
    OFFERS,
    TOO_SHORT,
    Offer,
    Side,
    Stage,
)
from eventsrc.rules.tables import stat_names

_OF_THE_ATTACKER = ("wager", "extra-targets", "ranks")
_ABOUT_THE_OTHER = ("range", "marked", "adjacent", "ally")
# These act only in the game's own rows.
NEVER = {"fixed-target": 'It names no target. Write give = "compelled".'}


def check_new_rows(sheets: Iterable[Sheet], earlier: Iterable[Sheet] = ()) -> None:
    """Refuse a row that could never act, unless one of the `earlier` sheets already has it."""
    kept = {it for sheet in earlier for it in sheet.every_trait}
    for sheet in sheets:
        for trait, reason in idle_rows(sheet):
            if trait not in kept:
                raise Malformed(f"{sheet.name}'s {trait.name} could never act. {reason}")


def without_idle_rows(sheet: Sheet) -> Sheet:
    """Leave out the rows that would be refused if the sheet were loaded today."""

    def kept(rows: tuple[Trait, ...], *, in_a_form: bool) -> tuple[Trait, ...]:
        return tuple(it for it in rows if not objection(it, in_a_form=in_a_form))

    forms = tuple(evolve(it, traits=kept(it.traits, in_a_form=True)) for it in sheet.forms)
    gear = tuple(evolve(it, traits=kept(it.traits, in_a_form=False)) for it in sheet.gear)
    return evolve(sheet, traits=kept(sheet.traits, in_a_form=False), forms=forms, gear=gear)


def idle_rows(sheet: Sheet) -> Iterator[tuple[Trait, str]]:
    """Yield each row of a sheet that could never act, with the reason."""
    outside = len(sheet.traits) + sum(len(it.traits) for it in sheet.gear)
    for number, trait in enumerate(sheet.every_trait):
        if reason := objection(trait, in_a_form=number >= outside):
            yield trait, reason


def objection(trait: Trait, *, in_a_form: bool) -> str:
    """Say why some part of a row could never act and what to write instead, or return ""."""
    offer = OFFERS[trait.when]
    if offer.needs_a_form and not in_a_form:
        return f'Only a form {trait.when}. Move the row into the form, or use when = "transformed".'
    if trait.needs_another and (trait.optional or trait.grant):  # The player can name a target.
        offer = offer._replace(facts=(*offer.facts, "other"))
    reasons = (
        *(_against_the_test(trait, offer, test) for test in trait.tests),
        _against_the_other(trait, offer),
        _against_the_duration(trait),
        *(_against_the_change(trait, offer, it) for it in (*dict(trait.modify), *trait.switch)),
    )
    return next(filter(None, reasons), "")


def knows(offer: Offer, fact: str) -> bool:
    if fact == "outcome":
        return bool(offer.outcomes)
    fact = "other" if fact in _ABOUT_THE_OTHER else fact
    return fact in offer.facts or fact not in MOMENTARY


def _at(trait: Trait) -> str:
    return f'At when = "{trait.when}"' if trait.when else "With no `when`"


def _instead(triggers: Iterable[str]) -> str:
    found = [f'"{it}"' for it in triggers if it]
    return f"use when = {names.listed(found, 'or')}" if found else "leave out `when`"


def _where_known(fact: str) -> str:
    return _instead(when for when, offer in OFFERS.items() if knows(offer, fact))


def _against_the_test(trait: Trait, offer: Offer, test: Test) -> str:
    fact = test.fact
    if test.of_ally and fact in _ABOUT_THE_OTHER:
        return ""  # These facts then relate the ally to the row's holder, so they are always known.
    if test.of_other and not knows(offer, "other"):
        return f"{_at(trait)} there is no other party. Drop `other`, or {_where_known('other')}."
    if test.negated and fact not in ("range", "marked", "adjacent"):
        return ""  # An unknown fact counts as false, so a negated test of it passes.
    if fact == "outcome" and set(offer.outcomes).isdisjoint(test.words):
        fitting = (when for when, it in OFFERS.items() if set(it.outcomes) & set(test.words))
        wanted = names.listed(test.words, "or")
        return f"{_at(trait)} the outcome is never {wanted}. Drop the test, or {_instead(fitting)}."
    if not knows(offer, fact):
        held = "Write stacks = { charges = 1 } for those held" if fact == "charges" else ""
        way_out = f"{held or 'Drop the test'}, or {_where_known(fact)}"
        return f"{_at(trait)} there is no {fact} to test. {way_out}."
    if fact == "role" and offer.side and _side(offer, test.of_other) not in test.words:
        return f"{_at(trait)} that role is always {_side(offer, test.of_other)}. Drop the test."
    return ""


def _side(offer: Offer, of_other: bool) -> Side:
    return "attacker" if (offer.side == "attacker") != of_other else "target"


def _against_the_other(trait: Trait, offer: Offer) -> str:
    if trait.needs_another and not knows(offer, "other"):
        return (
            f"{_at(trait)} there is nobody to act on. Let the player choose, with optional = true."
        )
    if trait.grant and offer.last and trait.grant not in trait_effects.AT_ONCE:
        return f'{_at(trait)} no turn is left for it. Use when = "fight-start".'
    if (trait.provokes or (trait.move and trait.on == "self")) and offer.last:
        return f"{_at(trait)} you can neither move nor be attacked. Drop `move` and `provokes`."
    if trait.provokes and trait.when not in ("use", "turn-start", "turn-end", "transformed"):
        return f'{_at(trait)} nobody can Exploit. Drop `provokes`, or use when = "use".'
    count, _, ranked = trait.per.partition("/")[0].partition(":")
    count = "" if ranked in SKILLS else count
    if count in _OF_THE_ATTACKER and (offer.side == "target" or not knows(offer, count)):
        return f'{_at(trait)} you have no {count} to count. Drop `per`, or use when = "attack".'
    return ""


def _against_the_duration(trait: Trait) -> str:
    if trait.when == "fight-end" and (trait.modify or trait.switch or trait.give or trait.mark):
        return 'It would end with the fight, at once. Use when = "fight-start".'
    if trait.when == "turn-end" and trait.lasts == "turn":
        return 'At when = "turn-end" the turn is over. Write lasts = "until-turn", or longer.'
    if trait.when == "turn-end" and trait.move and trait.on == "self":
        return 'The move lapses as the turn ends. Use when = "turn-start".'
    if trait.when == "turn-end" and trait.grant and trait.grant not in trait_effects.AT_ONCE:
        return f'A granted {trait.grant} lapses as the turn ends. Use when = "turn-start".'
    return ""


def _against_the_change(trait: Trait, offer: Offer, word: str) -> str:
    """Check that a stat or a switch is read again before the change to it runs out."""
    if word not in (*stat_names.CHANGEABLE, *stat_names.SWITCHES):
        word = "skill"  # One of the character's own.
    if word in NEVER:
        return NEVER[word]
    if word == "initiative" and offer.after_initiative:
        return f"{_at(trait)} Initiative has been rolled. Leave out `when`."
    lasts = trait.lasts or trait_durations.USUAL_DURATIONS.get(trait.when, "")
    # A character who is hurt may already have had this round's turn.
    no_turn_left = word == "skips-turn" and not trait.lasts and trait.when in ("hurt", "ally-hurt")
    if no_turn_left or (trait.when and lasts in TOO_SHORT.get(word, ())):
        now = f", or for this round write gain = {{ {word} = 1 }}" * (word in trait_effects.POOLS)
        return f'It ends before {word} next counts. Write lasts = "1-round" or longer{now}.'
    longer = 'Add a longer `lasts`, like "next-turn"'
    # A row that tests the die's result may affect what follows, like a critical's Damage.
    goes_on = not trait.lasts and any(it.fact in ("natural", "outcome") for it in trait.tests)
    for_one_roll = trait.when == "rolled" and trait.lasts in ("", "roll") and not goes_on
    if for_one_roll and word not in IN_A_ROLL:
        return f"It lasts for one roll, and {word} is no part of a roll. {longer}."
    if not offer.stage or offer.stage == Stage.OVER or trait.lasts not in ("", *BRIEF):
        return ""
    if trait.on == ("self" if offer.of_an_ally else "ally"):
        whose = 'Add on = "ally"' if offer.of_an_ally else 'Use when = "ally-attack"'
        return f"It lasts for one attack, and changes an onlooker. {whose}, or a longer `lasts`."
    side = _side(offer, trait.on == "other")
    stage = Stage.AIMED if trait.reroll else offer.stage  # The Strike is rolled again.
    if (last := IN_TIME[side].get(word)) is None:
        return (
            f"It lasts for one attack, in which the {side}'s {word} does not count after it is "
            f"declared. {longer}, or leave out `when` and test the attack in `if`."
        )
    if last < stage:
        early = (
            when
            for when, it in OFFERS.items()
            if it.side == side
            and it.of_an_ally == offer.of_an_ally
            and it.stage
            and it.stage <= last
        )
        return (
            f"{_at(trait)} it is too late for the attack's {word}. {longer}, or {_instead(early)}."
        )
    return ""
