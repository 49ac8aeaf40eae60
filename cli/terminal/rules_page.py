"""The rules reference: data/rules.toml, searched and laid out for a terminal or as Markdown."""

import re
import textwrap
import tomllib
from collections.abc import Iterable, Iterator
from importlib.resources import files
from typing import Any

import click
from attrs import frozen

from eventsrc import names
from eventsrc.model.rule import RULES, Rule
from eventsrc.rules.tables.modifiers import ENVIRONMENTS, LIGHTS
from eventsrc.rules.tables.weathers import TIERED_KINDS, WEATHERS

_PREFACE = """\
# Rules reference

Every rule that dbu applies, under the id that the log and `dbu why` cite. `dbu rules TOPIC` prints
the same text. Rules are filed by the page and heading of the rulebook that they come from; those
under Rulings have no page there.

- **Our ruling** settles what the book leaves open, and **House value** supplies a number or a
  mechanic that it lacks. The audit flags an outcome that cites either.
- **Our reading** is the order and procedure that we chose, where the numbers remain the book's.
- x(T) is x times the Tier of Power, and x(bT) is x times the base tier.

This page is made from `cli/data/rules.toml` by `dbu rules --markdown > docs/rules.md`."""
LEFT = "left-to-the-arc"
_LEFT_TITLE = "Left to the ARC"


@frozen
class Article:
    rule: Rule
    text: str
    use: list[str]
    ruling: str = ""
    reading: str = ""

    @property
    def notes(self) -> list[tuple[str, str]]:
        decided = "House value" if self.rule.basis == "house" else "Our ruling"
        notes = [(decided, self.ruling), ("Our reading", self.reading)]
        return [(label, note) for label, note in notes if note]

    @property
    def titles(self) -> list[str]:
        """All that it goes by: its id, page and heading, and what can be painted under it."""
        rule = self.rule
        painted = [(name, row.label, row.rule) for name, row in (ENVIRONMENTS | LIGHTS).items()]
        painted += [(name, weather.title, weather.rule) for name, weather in WEATHERS.items()]
        painted += [(kind, kind, Rule.WEATHER_TIERS) for kind in TIERED_KINDS]
        own = [word for *words, under in painted if under == rule for word in words]
        return [rule.value, rule.page, rule.heading, *rule.heading.split(", "), *own]


def articles() -> list[Article]:
    """Page by page."""
    pages = [rule.page for rule in Rule]
    found = [Article(RULES[rule], **table) for rule, table in _source().items() if rule != LEFT]
    return sorted(found, key=lambda article: pages.index(article.rule.page))


def about(topic: str) -> list[Article]:
    """The rules that go by that name, or else those that mention it."""
    everything, wanted = articles(), names.folded(topic)
    if named := [a for a in everything if wanted in map(names.folded, a.titles)]:
        return named
    word = re.compile(rf"\b{re.escape(wanted)}")
    found = [
        article
        for article in everything
        if word.search(
            names.folded(" ".join([*article.titles, article.text, article.ruling, article.reading]))
        )
    ]
    if not found:
        raise names.unknown(topic, [t for a in everything for t in a.titles], "rule about")
    return sorted(found, key=lambda a: not word.search(names.folded(" ".join(a.titles))))


def contents(width: int) -> Iterator[str]:
    everything = articles()
    for page in dict.fromkeys(article.rule.page for article in everything):
        ids = "  ".join(a.rule.value for a in everything if a.rule.page == page)
        yield from (click.style(page, bold=True), *_wrapped(ids, width), "")
    yield "Read one with `dbu rules TOPIC`: an id, a page or any word."
    yield f"What dbu does not decide: `dbu rules {LEFT}`."


def left_to_the_arc(width: int) -> Iterator[str]:
    yield click.style(_LEFT_TITLE, bold=True)
    for matter in _source()[LEFT]:
        yield from textwrap.wrap(
            matter, width, initial_indent="  - ", subsequent_indent="    ", break_on_hyphens=False
        )


def whole_page() -> Iterator[str]:
    """docs/rules.md."""
    yield from (*_PREFACE.splitlines(), "", f"## {_LEFT_TITLE}", "")
    yield from (f"- {matter}" for matter in _source()[LEFT])
    yield ""
    yield from as_markdown(articles())


def for_a_terminal(found: Iterable[Article], width: int) -> Iterator[str]:
    for number, article in enumerate(found):
        rule = article.rule
        if number:
            yield ""
        yield f"{click.style(f'{rule.page}: {rule.heading}', bold=True)}  [{rule.value}]"
        yield from _wrapped(article.text, width)
        for label, note in article.notes:
            yield from _wrapped(f"{label}: {note}", width)
        yield from (click.style(f"  dbu {line}", dim=True) for line in article.use)


def as_markdown(found: Iterable[Article]) -> Iterator[str]:
    page = ""
    for article in found:
        rule = article.rule
        if rule.page != page:
            if page:
                yield ""
            page = rule.page
            yield f"## {page}"
        yield from ("", f"### {rule.heading} (`{rule.value}`)", "", article.text)
        for label, note in article.notes:
            yield from ("", f"**{label}.** {note}")
        yield from ("", *(f"    dbu {line}" for line in article.use))


def _source() -> dict[str, Any]:
    return tomllib.loads((files("cli") / "data" / "rules.toml").read_text(encoding="utf-8"))


def _wrapped(text: str, width: int) -> list[str]:
    return [f"  {line}" for line in textwrap.wrap(text, width - 2, break_on_hyphens=False)]
