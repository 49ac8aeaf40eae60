"""The Heartbeat Aspect: hold a Transformation, or a higher Grade, for one maneuver."""

from collections.abc import Collection

from attrs import evolve

from eventsrc import names
from eventsrc.errors import Refused
from eventsrc.events import EffectBegan, EffectEnded, LifeLost, ManeuverUsed, Rolled
from eventsrc.model.character import Character
from eventsrc.model.effects import Effect
from eventsrc.model.form import Form
from eventsrc.model.rule import Rule
from eventsrc.rules.character import actions, effects, form_effects, stress
from eventsrc.rules.core.scene import Scene
from eventsrc.rules.tables import forms, holdings, stats

_RULE = Rule.ASPECTS
_MANEUVER = "heartbeat"
_LEEWAY = 4  # How far the Stress Bonus may fall short of the requirement.


def hold(scene: Scene, who: Character, form: Form) -> None:
    """Take up the Transformation as an Instant, with no Stress Test."""
    old = form_effects.in_the_slot(who, form)
    under = old.form if old else None
    _check(scene, who, form, under)
    form = evolve(form, aspects=tuple(it for it in form.aspects if it != "weakening"))
    with scene.following(actions.spend(scene, who, _MANEUVER, _RULE, 0)):
        # Only the Transformation Maneuver gives a Ki Multiplier, but that of a displaced Form still
        # applies.
        effect = form_effects.effect_of(scene, who, form, multiplied=bool(under))
        effect = evolve(effect, heartbeat=True, under=under, until=old.until if old else None)
        if under and under.name == form.name:
            form_effects.change(scene, who, under, effect)
            return
        if old:
            # Only suspended, so its rows for leaving do not act.
            scene.emit(EffectEnded(who.name, old), _RULE)
        form_effects.begin(scene, who, effect)
        form_effects.announce(scene, who, form)


def release(scene: Scene, who: Character) -> None:
    """End what they hold by Heartbeat, and bring back what it displaced."""
    for effect in [it for it in who.effects if it.heartbeat]:
        under = effect.under
        if under and effect.form and under.name == effect.name:
            form_effects.change(scene, who, effect.form, _displaced(scene, who, effect, under))
            continue
        effects.end(scene, who, [effect], _RULE)
        if under:
            scene.emit(EffectBegan(who.name, _displaced(scene, who, effect, under)), _RULE)


def after_a_command(scene: Scene, named: Collection[str]) -> None:
    """End each Heartbeat whose maneuver has come. `named` is whom the command names."""
    events = list(scene.events)
    for event in events:
        # Whatever knocks them out of a Heartbeat also ends the Transformation under it.
        if isinstance(event, EffectEnded) and (under := event.effect.under):
            who = scene.state.characters.get(event.who)
            if who and event.rule != _RULE and under.name != event.effect.name:
                effect = _displaced(scene, who, event.effect, under)
                scene.emit(EffectBegan(who.name, effect), _RULE)
                effects.end(scene, who, [effect], event.rule)
    used = [it.maneuver for it in events if isinstance(it, ManeuverUsed)]
    if used and _MANEUVER not in used:
        touched = {it.who for it in events if isinstance(it, ManeuverUsed | LifeLost)}
        touched |= {it.key.roller for it in events if isinstance(it, Rolled)}
        for who in scene.state.characters.values():
            if who.name in touched or who.name in named:
                release(scene, who)


def _displaced(scene: Scene, who: Character, held: Effect, under: Form) -> Effect:
    return evolve(form_effects.effect_of(scene, who, under), until=held.until)


def _check(scene: Scene, who: Character, form: Form, under: Form | None) -> None:
    name, kept = who.name, [it for it in stress.held(who) if it.kind != form.kind]
    if not form.has("heartbeat"):
        raise Refused(f"{form.name} does not have the Heartbeat Aspect.", rule=_RULE)
    quick = not forms.shared_level(scene.rules, [form], "long-transformation")
    scene.require(quick, _RULE, f"{form.name} is a Long Transformation, so it has no Heartbeat.")
    if under and not _is_a_lower_stage(under, form):
        raise Refused(
            f"A Heartbeat displaces only a lower Stage or Grade, and {name} is in {under.name}.",
            rule=_RULE,
        )
    most = min(3, holdings.level_of(form, "heartbeat"))
    spent = scene.state.started and who.this_round.get(_MANEUVER, 0) >= most
    used_up = f"{name} has used Heartbeat {names.counted(most, 'time')} this round."
    scene.require(not spent, _RULE, used_up)
    needed = stress.requirement([form, *kept]) - _LEEWAY
    bonus = stats.value(scene.state, who, "stress")
    short = f"That Heartbeat needs a Stress Bonus of {needed}, and {name} has {bonus}."
    scene.require(bonus >= needed, _RULE, short)


def _is_a_lower_stage(under: Form, form: Form) -> bool:
    if under.name == form.name:
        return under.level < form.level
    one_line = bool(form.line) and names.folded(under.line) == names.folded(form.line)
    return one_line and (under.requires_tier, under.level) < (form.requires_tier, form.level)
