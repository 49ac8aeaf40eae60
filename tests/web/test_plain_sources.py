"""No sentence in the shell's words is written where it could reach a page."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
PACKAGES = "eventsrc projections cli/table cli/importing cli/exports cli/web cli/page"
SHELL_WORDS = re.compile(r"(^|: |, )dbu [a-z{-]|(?<![\w-])--[a-z]|`|\b[Ee]ntr(y|ies) [\d{]|TOML")

# Where such a sentence needs no second wording. Each is a file, or `file:function`.
EXEMPT = {
    "It is about the text of a file that the user wrote.": """
        eventsrc/scenario/slips.py
    """,
    "The editor puts its keys into the form's labels, in cli/table/editor/wording.py.": """
        eventsrc/rules/character/compatibility.py eventsrc/rules/character/vocabulary.py
        eventsrc/rules/character/house_words.py cli/table/editor/wording.py
    """,
    "It is a stored or suggested command line, or the shell's half of two wordings.": """
        eventsrc/amend/amendment.py:_summary eventsrc/amend/later_steps.py:replaced
        eventsrc/rules/character/maneuvers.py:_check_the_target
        eventsrc/rules/character/traits.py:use eventsrc/rules/character/trait_calls.py:_declare
        eventsrc/rules/core/questions.py:_suppose cli/table/bringing.py:_line
        cli/importing/new_fight.py:make cli/exports/script.py:_lines cli/exports/script.py:_refusal
    """,
    "It is the text of an exported file, or of a message for a chat.": """
        cli/exports/report.py cli/page/recap.py cli/exports/script.py:<module>
    """,
    "Only a shell, a command box or a program can get it.": """
        eventsrc/amend/conflicts.py:__str__ eventsrc/corrections.py eventsrc/errors.py:worded
        eventsrc/engine/decision.py:validate_proposal eventsrc/fields/gear.py:with_entry
        eventsrc/model/reference.py projections/advice.py projections/provenance/inputs.py
        cli/table/campaign/keeping_up.py:_unlisted cli/table/summaries/__init__.py:still_kept
        cli/table/summaries/amendments.py:_by_its_line cli/table/summaries/head_moves.py:account
        cli/importing/any_file.py:_map cli/importing/any_file.py:_picture
        cli/importing/maps/building.py:lay cli/exports/__init__.py cli/exports/animation.py:_shots
        cli/exports/saving.py cli/exports/scenario.py:export cli/exports/script.py:export
        cli/web/server.py cli/table/receipts.py eventsrc/integrity/salvage.py
    """,
}


def sentences(node, function="<module>"):
    """Each string that is not a docstring, a way out, or the shell's half of two wordings."""
    match node:
        case ast.Expr(value=ast.Constant()) | ast.keyword(arg="tip"):
            return
        case ast.Call(func=ast.Name(id="WayOut")):
            children = node.args[2:]
        case ast.Call(func=ast.Name(id="Worded")):
            children = [*node.args[1:], *node.keywords]
        case ast.Call(func=ast.Attribute(attr="damaged" | "_damaged" | "newer")):
            children = node.keywords  # Each adds a wording for the page.
        case ast.Call(func=ast.Name(id="Finding")) if "untyped" in [it.arg for it in node.keywords]:
            children = node.keywords
        case ast.Constant(value=str(text)):
            yield function, text
            return
        case ast.JoinedStr(values=parts):
            yield function, "".join(it.value if type(it) is ast.Constant else "{}" for it in parts)
            children = [it for it in parts if type(it) is not ast.Constant]
        case _:
            children = ast.iter_child_nodes(node)
    for child in children:
        yield from sentences(child, node.name if type(node) is ast.FunctionDef else function)


def in_the_shells_words():
    for package in PACKAGES.split():
        for path in sorted((ROOT / package).rglob("*.py")):
            for function, text in sentences(ast.parse(path.read_text("utf-8"))):
                if " " in text and SHELL_WORDS.search(text):
                    yield f"{path.relative_to(ROOT).as_posix()}:{function}", text


def test_a_sentence_for_the_shell_has_a_second_wording_for_the_page():
    found, exempt = list(in_the_shells_words()), tuple(" ".join(EXEMPT.values()).split())
    bare = [f"{place}: {text}" for place, text in found if not place.startswith(exempt)]
    assert not bare, "Make each a `Worded`:\n" + "\n".join(bare)
    unused = [it for it in exempt if not any(place.startswith(it) for place, _ in found)]
    assert not unused


def test_the_pages_own_text_has_no_shell_words():
    words = re.compile(r"\bdbu [a-z]|\b[Ee]ntr(y|ies) (\d|\$\{)|TOML")
    files = [it for it in (ROOT / "cli/page").rglob("*") if it.suffix in (".js", ".html")]
    found = {
        path.name
        for path in files
        for line in path.read_text("utf-8").splitlines()
        if words.search(line.partition("// ")[0]) and not re.match(r"\s*(/?\*|throw )", line)
    }
    assert not found
