"""A later release of dbu: a copy of today's source, really edited, and run in its own process."""

import ast
import inspect
import os
import shutil
import subprocess
import sys
from pathlib import Path
from textwrap import dedent, indent

ROOT = Path(__file__).parents[2]
RELEASE_1 = ROOT / "fixtures" / "corpus" / "release-1"

_IMPORTS = "import attrs\nfrom eventsrc.model.tags import replaces, since\n"
_PRELUDE = f"""
from eventsrc import Encounter, commands, events
from projections import fold
from tests.log.shapes import broken
RELEASE_1 = {str(RELEASE_1)!r}
"""


class Later:
    def __init__(self, folder):
        self.folder = folder
        shutil.copytree(ROOT / "eventsrc", folder / "eventsrc")

    def rewrite(self, kind, change):
        """`change` is given the class's decorators and its body, and gives their replacement."""
        path = self.folder / Path(inspect.getfile(kind)).resolve().relative_to(ROOT.resolve())
        lines = path.read_text(encoding="utf-8").splitlines(keepends=True)
        [node] = [
            it
            for it in ast.parse("".join(lines)).body
            if isinstance(it, ast.ClassDef) and it.name == kind.__name__
        ]
        first, start = min(it.lineno for it in (node, *node.decorator_list)) - 1, node.lineno - 1
        new = change("".join(lines[first:start]), "".join(lines[start : node.end_lineno]))
        lines[first : node.end_lineno] = [_IMPORTS, new]
        path.write_text("".join(lines), encoding="utf-8")

    def extend(self, kind, field):
        self.rewrite(kind, lambda above, body: above + body + indent(field, "    ") + "\n")

    def run(self, script):
        """In the copy's folder, which comes first on the path. The script does the asserting."""
        ran = subprocess.run(
            [sys.executable, "-c", _PRELUDE + dedent(script)],
            cwd=self.folder,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (self.folder, ROOT)))},
            capture_output=True,
            text=True,
        )
        assert not ran.returncode, ran.stderr
        return ran.stdout
