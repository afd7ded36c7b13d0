"""What the examiner is given, and what it decides."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from wordsearch_lab.drawing.layout import Drawing
from wordsearch_lab.exercises.form import Problem


@dataclass(frozen=True)
class Source:
    """A file or a cell of the student's code."""

    label: str  # how feedback names it, such as "word_search.py"
    text: str  # a statement that is blanked out leaves the line numbers as they were


@dataclass(frozen=True)
class Program:
    """A student's code: sources that run in order in one namespace, or a notebook's live answer."""

    sources: Sequence[Source] = ()
    helpers: Collection[str] = ()  # the exercises whose models may stand in for the student's
    pickled: bytes = b""  # a dict of names, in place of sources


@dataclass(frozen=True)
class Loading:
    """What happened when the sources ran. A statement with a problem is skipped."""

    problems: Sequence[Problem] = ()
    printed: str = ""
    functions: Collection[str] = ()  # the callables that the student defined, not imported from us
    strings: Mapping[str, str] = field(default_factory=dict)  # top-level strings, by name


@dataclass(frozen=True)
class Verdict:
    """The result for one exercise, in words and pictures that are ready to show."""

    name: str
    status: Literal["passed", "failed", "unattempted", "missing"]
    summary: str  # one sentence: what passed, or what went wrong
    mistake: str = ""  # the likely mistake in a few words
    advice: str = ""
    call: str = ""  # the smallest failing case, ready to paste
    expected: str = ""
    actual: str = ""
    where: str = ""  # the student's own line, for a crash or a loop
    pictures: Sequence[Drawing] = ()
    notes: Sequence[str] = ()  # such as which earlier answer to mend
    hidden_case: str = ""  # a secret case that failed, for the instructor's eyes alone
    timed_out: bool = False  # worth running again on an idle machine

    @property
    def passed(self) -> bool:
        return self.status == "passed"
