"""Something that a character might do, with the values that it takes."""

from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from cli.table.inputs import Field
from eventsrc import commands as c

Need = Literal["", "target", "square", "faces", "number", "text", "choice"]
Sought = Literal["foes", "allies", "fallen", "features"]  # The fallen are Defeated allies.
Group = Literal["Answer", "React", "Move", "Attack", "Profiles", "Power", "Traits", "More", "Turn"]
About = str | Callable[[], str]  # A function is called only if the option is offered.
WITH = Field("with", "With", "choice")


class Candidate(NamedTuple):
    key: str  # With the character's name, it makes the option's id.
    title: str
    group: Group
    # Takes the value that it `needs`, or else the chosen way. Other fields follow as keywords.
    make: Callable[..., c.Command]
    needs: Need = ""
    fields: tuple[Field, ...] = ()
    about: About = ""
    least: int = 1  # Of a number.
    aims: bool = False  # It needs a Square, and targets are listed as places to aim at.
    like: str = ""  # The key of an earlier one whose targets and traits it copies, to save trials.
    trying: tuple[str, ...] = ()  # The values to try, where the nearest Square would not do.
    on: tuple[Sought, ...] = ("foes",)  # Where targets are sought.
    ways: tuple[tuple[str, str], ...] = ()  # Choices for `make`, each with its title.
    alike: bool = False  # The rules allow all its ways or targets or none, so one is tried.
    standard: bool = False  # It always takes an Action, so it is not tried on one who has none.

    @property
    def description(self) -> str:
        return self.about if isinstance(self.about, str) else self.about()

    @property
    def inputs(self) -> Iterator[Field]:
        """Every value that it can be given, apart from traits."""
        if self.needs and self.needs != "choice":
            yield Field(self.needs, self.needs, self.needs, required=True)
        if self.ways:
            yield self.way._replace(choices=self.ways)
        yield from self.fields

    @property
    def way(self) -> Field:
        """The field for its `ways`. If it needs a choice, that is the one."""
        needed = Field("choice", self.title, "choice", required=True)
        return needed if self.needs == "choice" else WITH


def fixed(key: str, title: str, group: Group, command: c.Command, about: About = "") -> Candidate:
    return Candidate(key, title, group, lambda _: command, about=about)
