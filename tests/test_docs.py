"""The manual's examples run, its links lead somewhere, and it names all that is public."""

import ast
import doctest
import re
import shlex
import shutil
from importlib import import_module

import pytest

import wordsearch as ws
import wordsearch_lab
from support import ROOT, run_command
from wordsearch_lab import cli

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def text_of(page):
    return page.read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text_of(page), re.DOTALL | re.MULTILINE)


def commands(page):
    """Return the page's `wordsearch` command lines, except those that start a server."""
    lines = "".join(blocks(page, "sh")).replace("\\\n", " ").splitlines()
    calls = [shlex.split(line, comments=True) for line in lines if line.startswith("wordsearch ")]
    return [call[1:] for call in calls if call[1] != "lab" or "--no-launch" in call]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Work in a folder that holds only the lessons' data."""
    shutil.copytree(ROOT / "notebooks" / "data", tmp_path / "data")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", list(filter(commands, PAGES)), ids=lambda page: page.name)
def test_the_commands_succeed(page, folder):
    for arguments in commands(page):
        run = run_command(*arguments)
        assert run.returncode == 0, (arguments, run.stderr)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "(?:pycon|python)")], ids=lambda p: p.name
)
def test_the_python_examples_hold(page, folder):
    for source in blocks(page, "python"):
        exec(source, {"__name__": "example"})
    session = "\n".join(blocks(page, "pycon"))
    test = doctest.DocTestParser().get_doctest(session, {"ws": ws}, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test).failed == 0


@each_page
def test_the_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", text_of(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", text_of(target).lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name}" not in text_of(PAGES[0])] == []


def test_the_api_page_names_all_that_is_public():
    names = set(wordsearch_lab.__all__)
    for statement in ast.parse(text_of(ROOT / "wordsearch.py")).body:
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            names.add(statement.name)
        elif isinstance(statement, ast.Assign | ast.AnnAssign):
            targets = getattr(statement, "targets", None) or [statement.target]
            names |= {n.id for t in targets for n in ast.walk(t) if isinstance(n, ast.Name)}
    page = text_of(ROOT / "docs" / "api.md")
    assert [n for n in sorted(names) if n[0] != "_" and not re.search(rf"`{n}\b", page)] == []


@pytest.mark.parametrize("name", cli.COMMANDS)
def test_every_option_of_every_command_is_in_the_manual(name):
    parser = cli._Parser(add_help=False)
    import_module(f"wordsearch_lab.commands.{name.replace('-', '_')}").add_arguments(parser)
    manual = "\n".join(map(text_of, PAGES))
    assert f"`wordsearch {name}" in text_of(ROOT / "docs" / "commands.md")
    spellings = [action.option_strings for action in parser._actions if action.option_strings]
    assert [s for s in spellings if not any(re.search(rf"{o}\b", manual) for o in s)] == []
