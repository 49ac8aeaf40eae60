"""Attacks, and what else is done by hand to somebody or something."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from cli.table import armed
from cli.table.aiming import WAGER, aimed
from cli.table.candidates.candidate import About, Candidate, Need, fixed
from cli.table.inputs import Field
from eventsrc import commands as c
from eventsrc.model.battlefield import Battlefield
from eventsrc.model.character import Character
from eventsrc.model.squares import COMPASS
from eventsrc.model.technique import Technique
from eventsrc.rules.tables import holdings, techniques
from projections.sentences.buttons import technique_text
from projections.sentences.scale import Scale

_ALL_LIFE = Field("all_life", "Final Chance: wager all Life", "toggle")
_KNOCKS = (("", "Knock them away"), *((it, f"Knock them {it}") for it in COMPASS))
_KNOCK = Field("knock", "Knockback", "choice", choices=_KNOCKS)


def attacks_of(state: Battlefield, who: Character, scale: Scale) -> Iterator[Candidate]:
    def attack(key: str, title: str, technique: Technique, about: About = "") -> Candidate:
        area, arms = technique.area, armed.weapon_field(who, technique)
        usual = str(arms.default) if arms else ""
        how: dict[str, Any] = {"use": technique.name}
        if not technique.name:
            how = {"foundation": technique.foundation}

        def make(
            at: str,
            wager: int = 0,
            knock: str = "",
            weapon: str = usual,
            aim: str = "",
            *,
            called: bool = False,
            all_life: bool = False,
        ) -> c.Attack:
            where = aimed(area, at) if grid and area else {"targets": (at,)}
            where = (where if at else {}) | {"life_wager": max(0, who.life) if all_life else 0}
            where |= armed.chosen(weapon, aim, called=called)
            return c.Attack(name, wager=wager, knock=knock, knockback=bool(knock), **where, **how)

        needs: Need = "square" if grid and area else "target"
        asked = (WAGER, technique.knockback and _KNOCK, arms)
        shown = tuple(it for it in asked if isinstance(it, Field))
        shown += () if area else calling
        return Candidate(key, title, "Attack", make, needs, shown, about, aims=True, standard=True)

    name, grid = who.name, state.settings.grid
    foes = (it.name for it in state.standing() if not who.is_ally(it))
    calling = (armed.CALLED, *armed.aim_fields(state, foes))
    wielded = (it.foundation for it in who.sheet.equipped("weapon"))
    magical = who.sheet.magic_score or "magic" in wielded
    yield attack("attack", "Attack", Technique(""))._replace(on=("foes", "features"))
    yield attack("energy", "Energy attack", Technique("", foundation="energy"))
    if magical:
        yield attack("magic", "Magic attack", Technique("", foundation="magic"))
    for it in techniques.known_to(who).values():
        own = it in who.sheet.techniques
        unlearnt = it.foundation == "magic" and not magical
        if own or not (it.name == "Simple" or unlearnt or techniques.too_weak(who, it.foundation)):
            about = partial(technique_text, it, scale)
            made = attack(f"attack:{it.name}", it.name, it, about)
            switches = {
                word for row in holdings.of_technique(scale.rules, it) for word in row.trait.switch
            }
            if "final-chance" in switches:
                made = made._replace(fields=(*made.fields, _ALL_LIFE))
            if "self-centred" in switches and grid and it.area.startswith("sphere"):
                made = made._replace(needs="", aims=False)
            like = "energy" if it.foundation in ("energy", "magic") else "attack"
            yield made if own else made._replace(group="Profiles", like=like)
    for stored in (it.about for it in who.effects_of("delayed")):
        yield fixed(f"detonate:{stored}", f"Detonate {stored}", "Attack", c.Detonate(name, stored))
    own_ways = [(it.name, it.name) for it in who.sheet.techniques]
    ways = (("", "Any attack"), *own_ways) if own_ways else ()
    yield Candidate("charge", "Charge", "Attack", partial(c.Charge, name), ways=ways, standard=True)
    yield fixed("cancel-charge", "Cancel the charge", "Attack", c.Charge(name, cancel=True))


def holds(state: Battlefield, who: Character) -> Iterator[Candidate]:
    """What is done by hand to somebody or something."""
    name, prone = who.name, Field("prone", "Knock them Prone", "toggle")
    thrust, launch = partial(c.Thrust, name), partial(c.Launch, name)
    yield Candidate("thrust", "Thrust", "Attack", thrust, "target", (prone,))
    yield Candidate("feature-thrust", "Feature Thrust", "More", thrust, "target", on=("features",))
    yield fixed("escape-pin", "Escape the pin", "Attack", c.Escape(name, pin=True))
    yield Candidate("launch", "Launch", "Attack", launch, "square", trying=tuple(COMPASS))
    yield Candidate("lift", "Lift", "More", partial(c.Lift, name), "target", on=("features",))
    yield fixed("lift-ground", "Tear up the ground", "More", c.Lift(name, ground=True))
    yield Candidate("throw", "Throw", "Attack", partial(c.Throw, name), "target", (WAGER,))
    yield from _with_gear(state, who)
    actions = Field("actions", "Actions", "steps", least=1)
    for ally in (it.name for it in state.standing() if it is not who and who.is_ally(it)):
        give, about = partial(c.Empower, name, ally), "Ki to give them."
        title = f"Empower {ally}"
        yield Candidate(f"empower:{ally}", title, "Power", give, "number", (actions,), about)


def _with_gear(state: Battlefield, who: Character) -> Iterator[Candidate]:
    disarm, which = partial(c.Disarm, who.name), armed.disarm_fields(state, who)
    about = "Your Strike against their Strike or Dodge. Win, and they drop a Weapon."
    yield Candidate("disarm", "Disarm", "Attack", disarm, "target", which, about)
    if pieces := armed.throwable(who):
        throw = partial(c.Throw, who.name, weapon=pieces[0][0])
        what = Field("weapon", "What to throw", "choice", choices=pieces)
        yield Candidate("throw-gear", "Throw gear", "More", throw, "target", (what, WAGER))
