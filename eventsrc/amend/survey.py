"""Which declarations the rules would act on, found by deciding an action once without them.

With a reaction added, an action goes as it did until a rule acts on that reaction. So one that no
rule would act on needs no dry run of its own.
"""

from collections.abc import Collection
from typing import Any

from attrs import Factory, define

from eventsrc.commands.extras import Call, Reply
from eventsrc.rules.core.scene import Futile, Scene


@define
class Survey:
    unsought: set[Reply]  # Replies leave this as the rules look for them.
    # Whether to believe a rule that calls a reply futile. It cannot tell if that reply would
    # displace another, or be covered by a waiver.
    trusting: bool
    called_for: set[Call] = Factory(set)  # The optional traits whose trigger came.

    def scene(self, *args: Any, **named: Any) -> Scene:
        scene = _Surveyed(*args, **named)
        scene.survey = self
        return scene

    def note(self, who: str, options: Collection[str], futile: Futile | None) -> None:
        sought = [it for it in self.unsought if it.option in options and who in ("", it.who)]
        self.unsought -= {it for it in sought if not (self.trusting and futile and futile(it))}


class _Surveyed(Scene):
    survey: Survey

    def seek(self, who: str, *options: str, futile: Futile | None = None) -> list[Reply]:
        self.survey.note(who, options, futile)
        return super().seek(who, *options)

    def is_declared(self, call: Call) -> bool:
        self.survey.called_for.add(call)
        return super().is_declared(call)
