"""A submission's code, read out of its files. It is all that grading needs, so it can be kept."""

import codecs
import hashlib
import io
import json
import re
import tokenize
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Any

import wordsearch as ws
from wordsearch_lab.exercises import TEMPLATE, built_in
from wordsearch_lab.grading import names, trees
from wordsearch_lab.grading.finding import CODE, Submission, upload_number

_DEFINES_TEMPLATE = re.compile(rf"^\s*def ({'|'.join(TEMPLATE)})\b", re.MULTILINE)
_DEFINITION = re.compile(r"^(?:def|class) (\w+)", re.MULTILINE)
_MOST_LISTED = 5
ABSENT = "nothing handed in"


@dataclass(frozen=True)
class Cell:
    """A code cell, or the whole of a .py file."""

    text: str
    exercise: str = ""  # set for an answer cell
    number: int = 0  # among all the notebook's cells, from 1


@dataclass(frozen=True)
class Document:
    """A .py file or a notebook."""

    name: str
    cells: Sequence[Cell] = ()
    is_notebook: bool = False
    lesson: str = ""
    misnamed: bool = False

    def may_answer(self, exercise: str, lesson: str) -> bool:
        """Return whether to look here. An answer that a later lesson restates earns nothing."""
        return self.lesson in ("", lesson) or any(c.exercise == exercise for c in self.cells)


@dataclass(frozen=True)
class Fault:
    """Why a file cannot be graded."""

    mistake: str  # a few words, which the class report counts
    cause: str


@dataclass(frozen=True)
class Work:
    """The documents of a submission, newest first, and what is wrong with its other files."""

    documents: Sequence[Document] = ()
    faults: Sequence[Fault] = ()
    notes: Sequence[str] = ()
    sha256: str = ""  # of the one file; of several, of their hashes in sorted order
    signed: str = ""

    @property
    def handed_in(self) -> bool:
        return all(fault.mistake != ABSENT for fault in self.faults)

    def as_json(self) -> str:
        return json.dumps({"format": 1, **asdict(self)})

    @staticmethod
    def from_json(text: str) -> "Work":
        data = json.loads(text)
        if data["format"] != 1:
            raise ValueError("a later version of wordsearch wrote it")
        documents = [
            Document(**{**document, "cells": [Cell(**cell) for cell in document["cells"]]})
            for document in data["documents"]
        ]
        faults = [Fault(**fault) for fault in data["faults"]]
        return Work(documents, faults, data["notes"], data["sha256"], data["signed"])


NOTHING = Work(faults=[Fault(ABSENT, "Nothing was handed in.")])


class _FaultError(Exception):
    """Raised with the two parts of a Fault."""


def read_work(submission: Submission) -> Work:
    """Return the submission's notebooks and its one script."""
    notebooks: list[Document] = []
    scripts: list[tuple[trees.File, Document]] = []
    faults, hashes, size = [], [], 0
    for file in _worth_reading(submission):
        name = names.tidy(names.as_handed_in(file.name))
        try:
            data = file.read()
            size += len(data)
            if size > trees.MAX_BYTES:
                return Work(faults=[Fault("too big", f"The submission {trees.TOO_BIG}.")])
            hashes.append(hashlib.sha256(data).hexdigest())
            if ".ipynb" in name.lower():
                notebooks.append(_notebook(name, data))
            else:
                free_name = submission.named_for_student
                scripts.append((file, _script(name, data, free_name)))
        except ws.PuzzleError as error:
            faults.append(Fault("unreadable file", f"{name} {error}."))
        except _FaultError as error:
            faults.append(Fault(*error.args))
    notebooks.sort(key=_edition, reverse=True)
    script, notes = _choose_script(scripts, bool(notebooks))
    if not script and not notebooks and not faults:
        faults.append(_no_code(submission))
    joined = hashlib.sha256("".join(sorted(hashes)).encode()).hexdigest()
    sha256 = hashes[0] if len(hashes) == 1 else joined
    return Work([*script, *notebooks], faults, notes, sha256, submission.signed)


def _worth_reading(submission: Submission) -> list[trees.File]:
    """Return the files that may hold answers, newest first. A zip among them is a faulty one."""
    files = [file for file in submission.files if file.suffix in (*CODE, ".zip")]
    if not submission.code_files:  # an editor may have added .txt, or left the extension off
        files += [
            file
            for file in submission.files
            if re.search(r"(\.py|\.ipynb)\.(txt|json)$|word_?search(\.txt)?$", file.name.lower())
        ]
    return sorted(files, key=lambda f: (-upload_number(f), -f.time, len(f.path), f.path))


def _edition(notebook: Document) -> int:
    """Return 0 for a lesson's first copy, and more for each that an update put beside it."""
    match = re.search(r"_new_?([0-9]{0,3})\.ipynb$", notebook.name)
    return int(match[1] or 1) if match else 0


def _choose_script(
    scripts: list[tuple[trees.File, Document]], has_notebooks: bool
) -> tuple[list[Document], list[str]]:
    """Return the newest script with the right name, or else the likeliest, and a note on rivals."""

    def answers(script: Document) -> int:
        return len(set(_DEFINES_TEMPLATE.findall(script.cells[0].text)))

    rivals = [(file, script) for file, script in scripts if not script.misnamed or answers(script)]
    if not rivals and not has_notebooks:
        rivals = scripts[:1]
    if not rivals:
        return [], []
    file, best = max(rivals, key=lambda r: (not r[1].misnamed, r[1].misnamed and answers(r[1])))
    others = [other for other, _ in rivals if other is not file]
    if not others:
        return [best], []
    why = "the latest" if sum(not script.misnamed for _, script in rivals) > 1 else "the one"
    shown = [_short_path(other, file) for other in others]
    return [best], [f"{_short_path(file, others[0])} is {why} that counts, not {_some(shown)}."]


def _short_path(file: trees.File, other: trees.File) -> str:
    """Return the file's name, with its folder where that is needed to tell it from the other."""
    return "/".join(re.split(r"[\\/]", file.path)[-2:]) if file.name == other.name else file.name


def _some(items: Sequence[str]) -> str:
    more = f" and {len(items) - _MOST_LISTED} more" if len(items) > _MOST_LISTED else ""
    return names.tidy(", ".join(items[:_MOST_LISTED])) + more


def _no_code(submission: Submission) -> Fault:
    if not submission.files:
        return Fault(ABSENT, f"The folder is empty: there is no {names.SCRIPT}.")
    found = _some([names.as_handed_in(file.name) for file in submission.files])
    return Fault("wrong file", f"There is no {names.SCRIPT} and no lesson, only {found}.")


def _decode(data: bytes) -> str:
    """Return the text of a file, in the encoding that it declares or else in a usual one."""
    if not data.startswith(codecs.BOM_UTF8):
        with suppress(SyntaxError, UnicodeError, LookupError):
            return data.decode(tokenize.detect_encoding(io.BytesIO(data).readline)[0])
    return ws._decode(data)


def _plain(code: str) -> str:
    """Return the code with one kind of line end, and nothing that UTF-8 cannot hold."""
    return re.sub(r"\r\n?", "\n", code).encode("utf-8", "replace").decode("utf-8")


def _script(name: str, data: bytes, free_name: bool) -> Document:
    text = _plain(_decode(data)).rstrip("\x1a")
    if not text.strip():
        raise _FaultError("empty file", f"{name} is empty.")
    if "\0" in text or text.startswith(("{\\rtf", "%PDF")):
        cause = f"{name} is not plain text. Save it from a code editor, not a word processor."
        raise _FaultError("unreadable file", cause)
    if _is_course_module(text):
        cause = f"{name} is the course's own wordsearch.py. Hand in your own {names.SCRIPT}."
        raise _FaultError("handed in the course's wordsearch.py", cause)
    well_named = names.is_expected(name) or (free_name and name.lower().endswith(".py"))
    return Document(name, [Cell(text)], misnamed=not well_named)


def _is_course_module(text: str) -> bool:
    """Return whether the text has the parts of wordsearch.py that no student is asked to write."""
    defined = set(_DEFINITION.findall(text))
    private = [name for name in defined if name.startswith("_") and hasattr(ws, name)]
    return "PuzzleError" in defined and len(private) >= 5


def _notebook(name: str, data: bytes) -> Document:
    if not data.strip():
        raise _FaultError("empty file", f"{name} is empty.")
    try:
        notebook = json.loads(ws._decode(data))
        cells = [
            Cell(_plain("".join(cell.get("source", ""))), _label(cell, "exercise"), number)
            for number, cell in enumerate(notebook["cells"], 1)
            if cell.get("cell_type") == "code"
        ]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        cause = f"{name} cannot be read as a notebook. Save it again from JupyterLab."
        raise _FaultError("unreadable notebook", cause) from None
    lesson = _label(notebook, "lesson") or _guess_lesson(name, cells)
    return Document(name, cells, is_notebook=True, lesson=lesson)


def _guess_lesson(name: str, cells: Sequence[Cell]) -> str:
    """Return the lesson of a notebook that has lost its metadata, or "" if nothing tells."""
    lessons = {built_in()[cell.exercise].lesson for cell in cells if cell.exercise in built_in()}
    return lessons.pop() if len(lessons) == 1 else names.lesson_of(name)


def _label(part: Any, key: str) -> str:
    """Return what the course wrote in the metadata of a notebook or a cell, if it is there."""
    try:
        label = part["metadata"]["wordsearch"][key]
    except (LookupError, TypeError):
        return ""
    return label if isinstance(label, str) else ""
