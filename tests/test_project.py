"""The public API, the documents' examples, and the direction of imports."""

import ast
import doctest
import functools
import graphlib
import re
import subprocess
import sys
import warnings

import pytest

import camel_tui
from camel_tui.bots.arena import Tournament, play_game
from tests.support import OPENING, ROOT

LAYERS = [
    {"compiling", "errors", "folders", "intervals", "signals"},
    {"parallel"},
    {"rules"},
    {"engine", "notation"},
    {"rivals"},
    {"expert"},
    {"analysis"},
    {"coach"},
    {"bots"},
    {"game"},
    {"storage"},
    {"archive"},
    {"room"},
    {"karuba", "api"},
    {"web", "lab"},
    {"ui"},
    {"cli"},
]
ONLY_IN = {"numba": "engine", "llvmlite": "engine", "textual": "ui", "aiohttp": "web"}


@functools.cache
def import_statements():
    """The import statements of each module, by its dotted name."""
    return {
        ".".join(path.relative_to(ROOT).with_suffix("").parts): [
            node
            for node in ast.walk(ast.parse(path.read_text("utf-8")))
            if isinstance(node, ast.Import | ast.ImportFrom)
        ]
        for path in (ROOT / "camel_tui").rglob("*.py")
    }


def imports():
    for module, nodes in import_statements().items():
        for node in nodes:
            is_from = isinstance(node, ast.ImportFrom)
            for name in [node.module] if is_from else [alias.name for alias in node.names]:
                yield module.split(".")[1], name.split(".")


def test_imports_run_one_way():
    level = {name: index for index, layer in enumerate(LAYERS) for name in layer}
    for package, (library, *rest) in imports():
        assert ONLY_IN.get(library, package) == package
        if library == "camel_tui" and rest and package in level and rest[0] != package:
            assert level[rest[0]] < level[package], f"{package} imports {rest[0]}"


def test_front_ends_cannot_name_the_whole_table():
    whole = re.compile(
        r"import .*\b(State|Step|History)\b|(?<!camel_tui\.)game\.(history|latest)\b"
    )
    package = ROOT / "camel_tui"
    folders = (package / name for name in ("ui", "cli", "room", "web"))
    for path in [*(path for it in folders for path in it.rglob("*.py")), package / "api.py"]:
        assert not whole.search(path.read_text("utf-8")), path


def test_no_modules_import_each_other_in_a_circle():
    graph = {
        module: {
            name
            for node in nodes
            if isinstance(node, ast.ImportFrom)
            for name in (node.module, *(f"{node.module}.{it.name}" for it in node.names))
        }
        for module, nodes in import_statements().items()
    }
    assert set(graph) <= set(graphlib.TopologicalSorter(graph).static_order())


@pytest.mark.parametrize(
    ("code", "absent"),
    [
        ("from camel_tui import *", "textual"),
        ("import camel_tui.cli.dashboard", "numpy"),
        ("import camel_tui.cli.dashboard, camel_tui.cli.play", "camel_tui.web.address"),
        ("import camel_tui.web.hosting", "aiohttp"),
        ("import camel_tui.web.server", "numpy"),
    ],
)
def test_heavy_libraries_load_only_where_needed(code, absent):
    check = f"{code}; import sys; print({absent!r} in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "False"


def test_every_link_in_the_manual_leads_somewhere():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]:
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            text = (page.parent / (file or page.name)).read_text("utf-8", "replace")
            headings = re.findall(r"^#+ (.*)", text.lower(), re.MULTILINE)
            anchors = [re.sub(r"[^\w -]", "", it).replace(" ", "-") for it in headings]
            assert anchor in ["", *anchors], f"{page.name}: {file}#{anchor}"


def test_the_manuals_python_example():
    page = (ROOT / "docs/python.md").read_text("utf-8")
    (example,) = re.findall(r"```pycon\n(.*?)```", page, re.S)
    test = doctest.DocTestParser().get_doctest(example, {}, "python.md", None, 0)
    assert doctest.DocTestRunner().run(test) == (0, example.count(">>>"))


def test_the_manuals_bot(tmp_path):
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"), re.S)
    (tmp_path / "mine.py").write_text(code)
    assert play_game(Tournament((f"{tmp_path}/mine.py:play", "roller"), 1), 0)[-1].after.over


def test_a_game_through_the_api(tmp_path):
    game = camel_tui.Game(["Ann", "Bo"], camel_tui.parse_position(OPENING), seed=1)
    game.play("winner red")
    assert game.view.cards == [(0, "winner", None)]
    with pytest.raises(camel_tui.CamelError, match="no tile 40"):
        game.play("+40")
    while not game.view.over:
        game.play("roll")
    (tmp_path / "game.camel").write_text(game.text)
    assert camel_tui.Game.load(tmp_path / "game.camel").view.players == game.view.players
    assert camel_tui.advise(game).moves == []


def test_a_deprecated_call_from_our_own_code_fails_the_tests():
    with pytest.raises(DeprecationWarning):
        warnings.warn_explicit("old", DeprecationWarning, "files.py", 1, "camel_tui.storage.files")
