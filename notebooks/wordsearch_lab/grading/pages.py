"""Filling in the HTML templates. Whatever is not Markup is escaped."""

from collections.abc import Iterator
from functools import cache, lru_cache
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape
from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Name, Operator, String, _TokenType, is_token_subtype

from wordsearch import __version__
from wordsearch_lab.checking.feedback import as_html
from wordsearch_lab.drawing.scene import printable
from wordsearch_lab.grading import questions, tables
from wordsearch_lab.grading.statements import Excerpt

_MOST_SHOWN = 100_000  # characters of one file or cell
_MOST_LINES = 1500
_TAGS = ((Comment, "i"), (String, "q"), (Keyword, "b"), (Operator.Word, "b"), (Name.Function, "u"))


def render(template: str, **values: object) -> Iterator[str]:
    """Yield the page a piece at a time."""
    stream = _environment().get_template(template).stream(values)
    stream.enable_buffering(200)
    return stream


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(version=__version__, question_key=list(questions.KEY.values()))
    environment.filters.update(
        points=tables.points,
        verdict=lambda verdict: Markup(as_html(verdict)),
        lines=_lines,
        url=lambda name: quote(name, safe=""),
        ticks=_with_code,
    )
    return environment


def _with_code(text: str) -> Markup:
    """Return a sentence with its `quoted` parts set as code."""
    parts = text.split("`")
    if len(parts) % 2 == 0:
        return escape(text)
    code = Markup("<code>{}</code>")
    return Markup().join(code.format(p) if at % 2 else p for at, p in enumerate(parts))


def _lines(excerpt: Excerpt) -> list[Markup]:
    """Return the excerpt's lines, coloured."""
    if len(excerpt.source) <= _MOST_SHOWN:
        lines = _highlighted(excerpt.source)[excerpt.first - 1 : excerpt.last]
    else:
        lines = _highlighted(excerpt.text[:_MOST_SHOWN])
    is_cut = len(lines) > _MOST_LINES or len(excerpt.text) > _MOST_SHOWN
    return lines[:_MOST_LINES] + [Markup("<i>… the rest is too long to show</i>")] * is_cut


@lru_cache(maxsize=8)
def _highlighted(source: str) -> list[Markup]:
    """Return each line as HTML. Few tokens get a tag, which keeps a whole class's page light."""
    lines = [""]
    for _, token, text in PythonLexer().get_tokens_unprocessed(source + "\n"):
        tag = _tag(token)
        for number, part in enumerate(text.split("\n")):
            if number:
                lines.append("")
            safe = str(escape(printable(part.replace("\t", "    "))))
            lines[-1] += f"<{tag}>{safe}</{tag}>" if tag and part else safe
    return [Markup(line) for line in lines]


@cache
def _tag(token: _TokenType) -> str:
    return next((tag for kind, tag in _TAGS if is_token_subtype(token, kind)), "")
