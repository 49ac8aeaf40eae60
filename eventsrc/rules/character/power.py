"""Core Rules: Power Up and Transformation."""

from attrs import evolve

from eventsrc import names
from eventsrc.commands import PowerUp, Revert, Transform
from eventsrc.errors import Malformed, Refused, WayOut
from eventsrc.events import EffectBegan, SheetChanged
from eventsrc.model import limits
from eventsrc.model.character import Character
from eventsrc.model.effects import Change, Effect
from eventsrc.model.rule import Rule
from eventsrc.model.technique import Form
from eventsrc.rules.character import actions, durations, effects, reminders
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.tables import stats

_MOST_POWER = 2


def power_up(scene: Scene, command: PowerUp) -> None:
    state, rule = scene.state, Rule.POWER_UP
    who = actions.able(scene, command.who)
    with scene.following(actions.spend(scene, who, "power-up", rule, per_round=2)):
        while len(stacks := who.effects_of("power")) >= _MOST_POWER:
            oldest = stacks[0]
            effects.end(scene, who, [oldest], rule)
        # Stacks of Power add up: the second takes no quarter of the first.
        capacity = (Change("capacity", stats.without(state, who, "capacity", "power") // 4),)
        power = Effect(
            "Power", "power", str(rule), durations.end_of_next_turn(state, who), capacity
        )
        scene.emit(EffectBegan(who.name, power), rule)
        if any(zone.name == "no-sight" for zone in state.zones):
            until, lit = durations.end_of_this_turn(state), str(Rule.ILLUMINATING_AURA)
            effects.begin(scene, who, Effect("Illuminating Aura", "aura", lit, until))


def transform(scene: Scene, command: Transform) -> None:
    state, rule = scene.state, Rule.TRANSFORMATION
    who = actions.able(scene, command.who)
    cost = 0 if command.free else 1
    with scene.following(actions.spend(scene, who, "transformation", rule, cost)):
        form = _form(scene, who, command)
        effects.end(scene, who, who.effects_of("form"), rule)
        changes = effects.spelled_out(who, form.changes)
        effects.begin(
            scene, who, Effect(form.name, "form", str(rule), None, changes, "", form.glows)
        )
        until = durations.end_of_next_turn(state, who)
        effects.begin(
            scene, who, Effect("respite from the weather", "respite", str(Rule.RESPITE), until)
        )
    reminders.transformed(scene, who)


def revert(scene: Scene, command: Revert) -> None:
    who, rule = actions.able(scene, command.who), Rule.TRANSFORMATION
    if not who.effects_of("form"):
        raise Refused(f"{who.name} is not in a Transformation.", rule=rule)
    with scene.following(actions.spend(scene, who, "revert", rule, 0 if command.free else 1)):
        effects.end(scene, who, who.effects_of("form"), rule)


def _form(scene: Scene, who: Character, command: Transform) -> Form:
    """A form given with its changes is saved, so that its name is enough from then on."""
    known = {form.name: form for form in who.sheet.forms}
    if not command.changes and names.candidates(command.name, known):
        form = known[names.resolve(command.name, known, "Transformation")]
        return evolve(form, glows=form.glows or command.glow)
    if not command.name.strip() or not (command.changes or command.glow):
        if known:
            raise names.unknown(command.name, known, "Transformation")
        raise Malformed(
            "Say what it changes.",
            way_out=WayOut("For example", 'transform Okra "Super Saiyan" tier=+1 --glow'),
        )
    form = Form(command.name, effects.spelled_out(who, command.changes), command.glow)
    others = [f for f in known.values() if names.folded(f.name) != names.folded(form.name)]
    sheet = evolve(who.sheet, forms=(*others, form)[-limits.EFFECTS :])
    if sheet != who.sheet:
        was, now = (", ".join(f.name for f in s.forms) for s in (who.sheet, sheet))
        scene.emit(SheetChanged(who.name, "forms", was, now, sheet), Rule.TRANSFORMATION)
    return form
