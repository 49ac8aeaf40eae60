from pathlib import Path

import pytest

from cli import grammar
from cli.terminal import rules_page
from eventsrc.model.rule import Rule

DOCS = Path(__file__).parents[2] / "docs" / "rules.md"


def ids(output):
    return [line.rpartition("[")[2].rstrip("]") for line in output.splitlines() if line[-1:] == "]"]


def test_every_rule_has_one_article_with_a_ruling_where_it_rests_on_one():
    articles = rules_page.articles()
    assert sorted(article.rule for article in articles) == sorted(Rule)
    assert [a.rule for a in articles if bool(a.ruling) != (a.rule.basis != "book")] == []


def test_every_example_is_a_command():
    for article in rules_page.articles():
        for line in article.use:
            assert line.startswith("new ") or grammar.parse(grammar.split(line))


def test_the_docs_are_current(dbu):
    remedy = "Run: dbu rules --markdown > docs/rules.md"
    assert dbu("rules --markdown").out == DOCS.read_text(encoding="utf-8"), remedy


def test_with_no_topic_and_no_file_every_id_is_listed(dbu):
    assert set(dbu("rules").out.split()) >= set(Rule)


def test_a_rule_comes_with_its_page_id_and_ruling(dbu):
    out = dbu("rules cover").out
    assert out.startswith("Battlefields: Cover  [cover]\n")
    assert "Our ruling: " in out


@pytest.mark.parametrize(
    ("topic", "found"),
    [
        ("Thick Fog", ["fog"]),
        ("tornado:2", ["weather-tiers"]),
        ("PITCH-BLACK", ["light-levels"]),
        ("katchin", ["hardness"]),
        ("storm", ["rain", "lightning", "weather-tiers"]),
    ],
)
def test_a_topic_is_a_name_or_any_word(dbu, topic, found):
    assert ids(dbu(f"rules {topic}").out) == found


def test_what_is_left_to_the_arc_is_listed(dbu):
    assert "TP costs" in dbu("rules left to the ARC").out


def test_an_unknown_topic_names_the_nearest(dbu):
    ran = dbu("rules colision")
    assert ran.status == 2
    assert "Did you mean Collision?" in ran.err
