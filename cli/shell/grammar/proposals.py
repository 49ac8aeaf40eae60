"""Parse the command in an amendment, given either whole or as options to add to the old one."""

from collections.abc import Sequence

import click
from attrs import evolve, frozen

from cli.shell import grammar
from cli.shell.grammar import catalog
from cli.shell.grammar.unparse import unparse
from cli.table.bringing import Bring
from cli.table.entry_names import entry_in_play
from cli.table.requests import Amend, DeferredRequest, Play
from eventsrc.commands import AddCharacters, EditCharacter, LayMap, Next
from eventsrc.commands.extras import Proposal
from eventsrc.encounter import Encounter
from eventsrc.errors import Malformed
from eventsrc.log.entries import Step


def proposal(words: list[str]) -> Proposal:
    return _proposal(grammar.parse(words), words)


def amending(request: Amend, words: list[str]) -> "Amend | AmendByBringing":
    """Return the request, with its command parsed from the words."""
    parsed = grammar.parse(words)
    if isinstance(parsed, Bring):
        return AmendByBringing(request, parsed)
    return _proposing(request, _proposal(parsed, words))


def _proposing(request: Amend, new: Proposal) -> Amend:
    return evolve(request, amendment=evolve(request.amendment, proposal=new))


@frozen
class AmendByBringing(DeferredRequest):
    request: Amend
    bring: Bring

    def to_request(self, fight: Encounter) -> Amend:
        step = fight.step(entry_in_play(fight, self.request.entry))
        before = step.number if self.request.amendment.how == "insert" else step.parent
        play = self.bring.after(fight, before or step.number)
        return _proposing(self.request, _proposal(play, ["bring"]))


def _proposal(play: object, words: list[str]) -> Proposal:
    if not isinstance(play, Play):
        raise Malformed(f"`{words[0]}` writes no step, so it cannot be part of an amendment.")
    if play.dry_run:
        raise Malformed("For a what-if, put --dry-run before the --.")
    return play.proposal


@frozen
class AmendWith(DeferredRequest):
    request: Amend
    options: tuple[str, ...]

    def to_request(self, fight: Encounter) -> Amend:
        step = fight.entry(entry_in_play(fight, self.request.entry))
        if not isinstance(step, Step):
            return self.request  # The table service will explain the refusal.
        # A map, an edit or a group cannot be written as one line, so parse the options that suit
        # any command on a stand-in.
        brought = isinstance(step.command, AddCharacters) and step.command.homebound
        unsayable = (
            brought
            or isinstance(step.command, LayMap | EditCharacter)
            or "\n" in unparse(step.command, step.extras)
        )
        said = unparse(Next() if unsayable else step.command, step.extras)
        new = proposal(_with(grammar.split(said), self.options))
        if unsayable:
            new = Proposal(step.command, new.extras, step.line)
        return _proposing(self.request, new)


def _with(old: list[str], added: Sequence[str]) -> list[str]:
    """Add options to a command line. One that cannot repeat replaces the old value."""
    verb = catalog.load(old[0])
    known = {flag: it for it in verb.params if isinstance(it, click.Option) for flag in it.opts}
    (options, arguments), (more, stray) = verb.sort(old[1:]), verb.sort(list(added))
    if stray:
        raise Malformed(f"--with adds options, and '{stray[0][:80]}' is none. Leave out --with.")
    params = {word: known.get(word.partition("=")[0]) for word in (*options, *more)}
    replaced = {it.name for word in more if (it := params[word]) and not it.multiple}
    kept = [word for word in options if (it := params[word]) and it.name not in replaced]
    spaced = [part for word in (*kept, *more) for part in _spaced(word)]
    return [old[0], *spaced, "--", *arguments] if "--" in old else [old[0], *arguments, *spaced]


def _spaced(option: str) -> list[str]:
    """Split --flag=value into two words, unless the value would then look like an option."""
    flag, equals, value = option.partition("=")
    return [flag, value] if equals and not value.startswith("-") else [option]
