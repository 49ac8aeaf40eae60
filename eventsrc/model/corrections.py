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


CORRECTIONS: tuple[Correction, ...] = ()

REVISION = max((correction.revision for correction in CORRECTIONS), default=1)
