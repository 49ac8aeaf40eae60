"""The rules reference, searched and laid out for a terminal or as Markdown."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby

import click

from cli.shell.terminal import house_on_a_rule
from cli.shell.terminal.standing import draw_in_force, draw_with_history
from cli.text import plain
from eventsrc import names
from eventsrc.corrections import CORRECTIONS, REVISION
from eventsrc.model import reference
from eventsrc.model.house import House
from eventsrc.model.reference import Article
from eventsrc.model.rule import RULES, Rule
from eventsrc.rules.tables.modifiers import ENVIRONMENTS, LIGHTS
from eventsrc.rules.tables.weathers import TIERED_KINDS, WEATHERS
from projections.history.standing import Standing

LEFT = names.folded(reference.LEFT_TO_THE_ARC)
CORRECTED = "corrections"
Rulings = Mapping[str, Standing]


def about(topic: str) -> list[Article]:
    """The rules that go by that name, or else those that mention it."""
    everything, wanted = [*RULES.values(), *reference.unplayed()], names.folded(topic)
    if named := [a for a in everything if wanted in map(names.folded, _titles(a))]:
        return named
    word = re.compile(rf"\b{re.escape(wanted)}")

    def is_in(*texts: str) -> bool:
        return bool(word.search(names.folded(" ".join(texts))))

    found = [a for a in everything if is_in(*_titles(a), a.text, *a.notes.values())]
    if not found:
        titles = [title for article in everything for title in _titles(article)]
        raise names.unknown(topic, [*titles, CORRECTED], "rule about")
    return sorted(found, key=lambda article: not is_in(*_titles(article)))


def contents(width: int, rulings: Rulings) -> Iterator[str]:
    for page, articles in groupby(RULES.values(), lambda article: article.page):
        ids = "  ".join(article.id for article in articles)
        yield from (click.style(page, bold=True), *_wrapped(ids, width), "")
    if in_force := [it for it in rulings.values() if it.text]:
        yield from (*draw_in_force(in_force), "")
    yield "Read one with `dbu rules TOPIC`: an id, a page or any word."
    yield f"What dbu does not decide: `dbu rules {LEFT}`."
    yield f"The maneuvers that it does not play: `dbu rules {names.folded(reference.UNPLAYED)}`."
    yield f"What has changed: `dbu rules {CORRECTED}`."


def left_to_the_arc(width: int) -> Iterator[str]:
    yield click.style(reference.LEFT_TO_THE_ARC, bold=True)
    for matter in reference.left_to_the_arc():
        yield from _bullet(matter, width)


def corrections(width: int) -> Iterator[str]:
    yield f"The rules are at revision {REVISION}. A step keeps the outcome that it was given."
    for revision, changes in CORRECTIONS.items():
        yield from ("", click.style(f"Revision {revision}", bold=True))
        for change in changes:
            yield from _bullet(change, width)


def corrections_as_markdown() -> Iterator[str]:
    yield from ("| Revision | Correction |", "| --- | --- |")
    for revision, changes in CORRECTIONS.items():
        yield from (f"| {revision} | {change} |" for change in changes)


def whole_page() -> list[str]:
    return reference.source().splitlines()


def for_a_terminal(
    found: Iterable[Article], width: int, rulings: Rulings, house: House
) -> Iterator[str]:
    for number, article in enumerate(found):
        if number:
            yield ""
        yield f"{click.style(f'{article.page}: {article.heading}', bold=True)}  [{article.id}]"
        yield from _wrapped(article.text, width)
        for label, note in article.notes.items():
            yield from _wrapped(f"{label}: {note}", width)
        yield from (click.style(f"  dbu {line}", dim=True) for line in article.examples)
        yield from _section("A house may change", house_on_a_rule.numbers(article.id, house), width)
        yield from _section("House rules", house_on_a_rule.house_rules(article.id, house), width)
        if article.id in rulings:
            yield from (f"  {line}" for line in draw_with_history(rulings[article.id]))


def as_markdown(found: Iterable[Article], rulings: Rulings, house: House) -> list[str]:
    parts = []
    for page, articles in groupby(found, lambda article: article.page):
        parts.append(f"## {page}")
        for article in articles:
            parts.append(article.markdown)
            if own := [f"    {plain(it)}" for it in house_on_a_rule.house_rules(article.id, house)]:
                parts += ["**House rules**", "\n".join(own)]
            if article.id in rulings:  # Indented as code, so that the ARC's text stays text.
                told = map(click.unstyle, draw_with_history(rulings[article.id]))
                parts += ["**At this table**", "\n".join(f"    {line}" for line in told)]
    return "\n\n".join(parts).splitlines()


def _titles(article: Article) -> list[str]:
    """List the names that a rule can be found by: its id, page, heading and what it paints."""
    painted = [(name, row.label, row.rule) for name, row in (ENVIRONMENTS | LIGHTS).items()]
    painted += [(name, weather.title, weather.rule) for name, weather in WEATHERS.items()]
    painted += [(kind, kind, Rule.WEATHER_TIERS) for kind in TIERED_KINDS]
    own = [word for *words, under in painted if under == article.id for word in words]
    return [article.id, article.page, article.heading, *article.heading.split(", "), *own]


def _section(heading: str, items: Iterable[str], width: int) -> list[str]:
    lines = [line for item in items for line in _bullet(plain(item), width)]
    return [click.style(f"  {heading}", bold=True), *lines] if lines else []


def _bullet(text: str, width: int) -> list[str]:
    return textwrap.wrap(
        text, width, initial_indent="  - ", subsequent_indent="    ", break_on_hyphens=False
    )


def _wrapped(text: str, width: int) -> list[str]:
    return [f"  {line}" for line in textwrap.wrap(text, width - 2, break_on_hyphens=False)]
