"""Python 3.14 reads annotations once the class is complete, so a member can hide a name in one."""

import ast
from pathlib import Path

ROOT = Path(__file__).parents[1]


def shadowed(kind):
    members, annotations = set(), []
    for it in kind.body:
        if isinstance(it, ast.FunctionDef | ast.AsyncFunctionDef):
            members.add(it.name)
            given = (arg.annotation for arg in ast.walk(it.args) if isinstance(arg, ast.arg))
            annotations += [it.returns, *given]
        elif isinstance(it, ast.AnnAssign):
            members |= {it.target.id} if it.value else set()
            annotations.append(it.annotation)
        elif isinstance(it, ast.Assign):
            members |= names(it.targets)
    return members & names(filter(None, annotations))


def names(trees):
    return {it.id for tree in trees for it in ast.walk(tree) if isinstance(it, ast.Name)}


def test_no_annotation_uses_the_name_of_a_member_of_its_class():
    found = [
        (path.name, kind.name, name)
        for package in ("eventsrc", "projections", "cli")
        for path in (ROOT / package).rglob("*.py")
        for kind in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(kind, ast.ClassDef)
        for name in shadowed(kind)
    ]
    assert found == []
