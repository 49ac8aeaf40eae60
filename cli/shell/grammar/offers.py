"""The table's options as words."""

from functools import lru_cache

from cli.shell.grammar import catalog, words
from cli.shell.grammar.unparse import unparse
from cli.table.candidates.powers import TRAIT
from cli.table.inputs import Field
from cli.table.karma_toggles import KARMA
from cli.table.options import Option
from eventsrc.commands import Always, Answer, Command
from eventsrc.commands.extras import Extras, Reaction

_FLAGS = {"with": "--use", "climb": "--up"}  # Any other field has the flag of its own name.


def line_of(command: Command | Reaction, extras: Extras | None = None) -> str:
    if isinstance(command, Reaction):
        force = "--force" if extras and extras.force else ""
        optional = filter(None, [command.argument, force])
        return words.join(["react", command.who, command.choice, *optional])
    return unparse(command, extras)


def words_of(option: Option) -> list[str]:
    """Ordered so that the value that the option needs can be added at the end."""
    return list(_words(option.command, option.needs))


@lru_cache(maxsize=2048)  # Much the same options are offered after every step.
def _words(command: Command | Reaction, needs: str) -> list[str]:
    found = words.split(line_of(command))
    if not needs:
        return found
    at = len(found) - 1 - found[::-1].index(needs.upper())
    first = at - (found[at - 1] in catalog.load(found[0]).valued_flags)
    return found[:first] + found[at + 1 :] + found[first:at]


def field_words(option: Option, field: Field) -> dict[str, list[str] | None]:
    """The `words` before a field's value, and those to use instead if it is `below` 0."""
    if field.name.startswith(TRAIT):
        before = ["--trait", f"{option.who}={field.name.removeprefix(TRAIT)}"]
    elif field.name.startswith(KARMA):
        before = ["--answer", f"{option.who}={field.name.removeprefix(KARMA)}"]
    elif isinstance(option.command, Answer | Always) or field.name == option.needs:
        before = []
    else:
        before = [_FLAGS.get(field.name, f"--{field.name}")]
    return {"words": before, "below": ["--down"] if field.name == "climb" else None}
