"""The one table of corrections: each change of the rules that an old fight could notice.

The code holds today's rules alone, and each step records the revision that decided it. Where the
two disagree, a row here is what tells a corrected rule from a forged outcome. So a row should be
as narrow as it can be. Rewording a label or a prompt needs none, nor does a rule that hangs on new
data.
"""

from collections.abc import Callable
from typing import NamedTuple

from eventsrc.model.battlefield import Battlefield
from eventsrc.model.rule import Rule


class Correction(NamedTuple):
    revision: int  # The first that has it.
    change: str  # The rule as it now is, for the ARC.
    # The first outcome that differs cites one of these: itself, in its working, or in a cause.
    rules: tuple[Rule | str, ...]
    # Whether it could matter on a Battlefield, as that was before or after the step.
    where: Callable[[Battlefield], bool] = lambda state: True


def _an_effect_changes(stat: str, state: Battlefield, but: str = "") -> bool:
    return any(
        change.stat == stat
        for who in state.characters.values()
        for effect in who.effects
        if effect.kind != but
        for change in effect.changes
    )


def _haste_is_changed(state: Battlefield) -> bool:
    return (
        _an_effect_changes("haste", state)
        or any(who.stacks("prone") for who in state.characters.values())
        or any(zone.name in ("tornado:2", "tornado:3") for zone in state.zones)
    )


CORRECTIONS: tuple[Correction, ...] = (
    Correction(
        2,
        "Breath in Space goes by Tenacity with every effect but a Transformation.",
        (Rule.SPACE,),
        lambda state: _an_effect_changes("tenacity", state, but="form"),
    ),
    Correction(
        2,
        "A tie for Initiative goes by Haste with its effects, as the roll does.",
        (Rule.INITIATIVE,),
        lambda state: not state.started and _haste_is_changed(state),
    ),
    Correction(
        2,
        "Power Up adds a quarter of Capacity with every effect but Power itself.",
        (Rule.POWER_UP,),
        lambda state: _an_effect_changes("capacity", state, but="power"),
    ),
)

REVISION = max((correction.revision for correction in CORRECTIONS), default=1)
