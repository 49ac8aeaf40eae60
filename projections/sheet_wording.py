"""Traits, Transformations and techniques, each in a line that a player can read."""

from collections.abc import Iterable, Iterator

from eventsrc.model.amounts import Modifier
from eventsrc.model.form import Form
from eventsrc.model.technique import Technique
from eventsrc.model.trait import Test, Trait
from eventsrc.names import counted, listed, titled
from projections.wording import changes_text, name_of, stacked

_COUNTED = ("actions", "counters", "charges")


def trait_text(trait: Trait) -> str:
    """'when targeted, if defence guard, optional, 1/round, costs 2(bT) Ki: Soak +2(T)'."""
    when = "on demand" if trait.when == "use" else trait.when and f"at {trait.when}"
    terms = [
        when,
        f"if {' and '.join(map(_test_text, trait.tests))}" if trait.tests else "",
        "optional" if trait.optional else "",
        str(trait.limit or ""),
        f"costs {_amounts(trait.cost)}" if trait.cost else "",
        f"on a won {titled(trait.clash)} Clash" if trait.clash else "",
        "to the other" if trait.on == "other" else "",
    ]
    does = ", ".join(_deeds(trait))
    does += f" per {trait.per}" if trait.per else ""
    does += f", up to {trait.most}" if trait.most is not None else ""
    does += f", lasting {trait.lasts}" if trait.lasts else ""
    said = ". ".join(filter(None, (does, trait.note)))
    return ": ".join(filter(None, (", ".join(filter(None, terms)), said)))


def _deeds(trait: Trait) -> Iterator[str]:
    yield from (f"{name_of(stat)} {amount}" for stat, amount in (*trait.modify, *trait.gain))
    yield from (switch.replace("-", " ") for switch in trait.switch)
    yield from (f"{titled(name)} becomes {number}" for name, number in trait.set)
    yield from (f"gives {stacked(*it)}" for it in trait.give)
    yield from (f"ends {name_of(name)}" for name in trait.remove)
    flags = {"marks them": trait.mark, "rolls again": trait.reroll, "a Stress Test": trait.stress}
    yield from (deed for deed, done in flags.items() if done)
    if trait.grant:
        yield f"a free {titled(trait.grant)}"


def _amounts(amounts: Iterable[Modifier]) -> str:
    def price(name: str, amount: str) -> str:
        noun = name_of(name)
        return f"{amount} {noun.removesuffix('s') if name in _COUNTED and amount == '1' else noun}"

    return listed(price(name, amount.bare) for name, amount in amounts)


def _test_text(test: Test) -> str:
    words = listed(test.words, "or") if test.words else ""
    fact = words if test.fact == "stacks" else f"{test.fact} {words}".strip()
    amount = f" {test.compare} {test.amount.bare}" if test.amount else ""
    return ("not " if test.negated else "") + ("their " if test.of_other else "") + fact + amount


def form_text(form: Form) -> str:
    needs = [
        titled(form.kind),
        f"Stress {form.stress}" if form.stress else "",
        f"from tier {form.requires_tier}" if form.requires_tier else "",
    ]
    gives = [changes_text(form), *map(titled, form.aspects)]
    return ": ".join(filter(None, (", ".join(filter(None, it)) for it in (needs, gives))))


def technique_text(technique: Technique) -> str:
    it = technique
    parts = [
        "Ultimate" if it.ultimate else "Signature" if it.signature or it.tp else "",
        it.profile,
        titled(it.foundation),
        titled(it.category),
        f"{it.tp} TP" if it.tp else "",
        f"Strike {it.strike:+}" if it.strike else "",
        f"Wound {it.wound:+}" if it.wound else "",
        f"Wound {it.tier_wound:+}(T)" if it.tier_wound else "",
        *(f"{name_of(stat)} {amount}" for stat, amount in it.amounts),
        counted(it.charges, "Energy Charge") if it.charges else "",
        it.area,
        "Knockback" if it.knockback else "",
        *(stacked(*modifier) for modifier in it.modifiers),
    ]
    return ", ".join(filter(None, parts))
