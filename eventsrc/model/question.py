"""A choice that a rule leaves to a player."""

from typing import Literal

from attrs import frozen

Kind = Literal["defence", "collision", "exploit", "ice", "roll", "bounce"]

# The first option of each kind is what happens when nobody is asked.
OPTIONS: dict[Kind, tuple[str, ...]] = {
    "defence": ("dodge", "parry", "direct-hit", "guard"),
    "collision": ("none", "move", "clash"),
    "exploit": ("none", "exploit"),
    "ice": ("ahead", "slide"),
    "bounce": ("none", "bounce"),
    "roll": ("faces", "total"),
}


@frozen
class Question:
    who: str
    kind: Kind
    options: tuple[str, ...]
    prompt: str
    about: str = ""  # The other character in it, or the purpose of the roll.

    @property
    def topic(self) -> str:
        """With `who`, what matches an answer to its question when a command is decided again."""
        return f"roll:{self.about}" if self.kind == "roll" else self.kind
