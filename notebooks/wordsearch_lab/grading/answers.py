"""The answers in one document: the program to run, and the code to show for each exercise."""

import ast
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property

import wordsearch as ws
from wordsearch_lab.checking.verdict import Program, Source
from wordsearch_lab.exercises import TEMPLATE
from wordsearch_lab.exercises.cells import stub_of
from wordsearch_lab.exercises.form import Exercise
from wordsearch_lab.grading.statements import (
    ASSIGNMENTS,
    DEFINITIONS,
    IMPORTS,
    Block,
    Excerpt,
    Statement,
    parse,
    root_name,
)
from wordsearch_lab.grading.work import Document

_TAKEN = (*IMPORTS, *DEFINITIONS, *ASSIGNMENTS)


class Answers:
    """A .py file, all of which runs."""

    def __init__(self, document: Document, exercises: Mapping[str, Exercise]) -> None:
        self.document = document
        self.exercises = exercises
        self.blocks = parse(document)

    @cached_property
    def statements(self) -> list[Statement]:
        """The statements that run, in order."""
        return self.blocks[0].statements

    def program(self) -> Program:
        return Program([Source(self.blocks[0].label, self.blocks[0].text)], TEMPLATE)

    def blocks_for(self, name: str) -> list[Block]:
        """Return the blocks where the answer of this name is, or should be."""
        return self.blocks

    def broken(self, name: str) -> Block | None:
        """Return the block whose syntax error costs this answer."""
        return next((block for block in self.blocks_for(name)[-1:] if block.error), None)

    def effort(self, name: str) -> int:
        """Return 2 if the answer was attempted here, 1 if it is a stub, and 0 if it is absent."""
        if self.broken(name):
            return 2
        found = [statement for statement in self.statements if name in statement.binds]
        return 0 if not found else 1 if self._is_untouched(found[-1], name) else 2

    def _is_untouched(self, statement: Statement, name: str) -> bool:
        if statement.is_stub:
            return True
        exercise = self.exercises.get(name)
        if exercise and exercise.stub:  # one with a bug to mend, or a skeleton to fill in
            stub = map(_shape, ast.parse(stub_of(exercise)).body)
            return {_shape(other.node) for other in statement.block.statements} >= set(stub)
        return False

    def code_of(self, *names: str) -> list[Excerpt]:
        """Return the code that binds the names, then the student's own helpers that it uses."""
        if block := self.broken(names[0]):
            return _guess_code(block, names)
        shown = [s for s in self.statements if s.binds & set(names)]
        for statement in shown:  # which grows, as helpers are found
            own = {n for n in statement.needs if n not in self.exercises and not hasattr(ws, n)}
            shown += [
                other
                for other in self.statements
                if other.binds & own
                and isinstance(other.node, (*DEFINITIONS, *ASSIGNMENTS))
                and other not in shown
            ]
        return list(dict.fromkeys(statement.excerpt for statement in shown))

    def all_code(self) -> list[Excerpt]:
        return [self.blocks[0].whole]

    def left_out(self, name: str) -> list[str]:
        """Return notes on code that the student may think is part of the answer, and is not."""
        return []


class NotebookAnswers(Answers):
    """A lesson, of which only the answer cells run, and what they need from other cells.

    Of those, only imports, definitions and assignments are taken.
    """

    @cached_property
    def _everything(self) -> list[Statement]:
        return [statement for block in self.blocks for statement in block.statements]

    @cached_property
    def _answer_blocks(self) -> dict[str, list[Block]]:
        names = [block.cell.exercise for block in self.blocks if block.cell.exercise]
        names += [
            name
            for name, exercise in self.exercises.items()
            if self.document.lesson in ("", exercise.lesson)
        ]
        return {name: self._find_answer(name) for name in dict.fromkeys(names)}

    def _find_answer(self, name: str) -> list[Block]:
        """Return the answer's own cell or, if that is gone or untouched, one that stands in."""
        own = [block for block in self.blocks if block.cell.exercise == name]
        attempted = [block for block in own if self._attempts(block, name)]
        if attempted:
            return attempted[-1:]
        start = self.blocks.index(own[0]) if own else 0  # what comes before is the lesson's
        others = [block for block in self.blocks[start:] if self._attempts(block, name)]
        return others[-1:] or own[-1:]

    def _attempts(self, block: Block, name: str) -> bool:
        if block.error:
            return block.cell.exercise == name or bool(_find_line(block, name))
        found = [s for s in block.statements if name in s.binds and isinstance(s.node, _TAKEN)]
        if block.cell.exercise != name:
            found = [s for s in found if not isinstance(s.node, IMPORTS)]
        return bool(found) and not self._is_untouched(found[-1], name)

    def blocks_for(self, name: str) -> list[Block]:
        if name in self._answer_blocks:
            return self._answer_blocks[name]
        answers = [block for blocks in self._answer_blocks.values() for block in blocks]
        return [block for block in answers if _find_line(block, name)]

    @cached_property
    def statements(self) -> list[Statement]:
        takeable = [s for s in self._everything if isinstance(s.node, _TAKEN)]
        taken = {s for s in takeable if _affects_everything(s.node)}
        answers = {block for blocks in self._answer_blocks.values() for block in blocks}
        answered = {name for name, blocks in self._answer_blocks.items() if blocks}
        for name, blocks in self._answer_blocks.items():
            for block in blocks:
                checked_at = self._place_of_check(name, block)
                wanted = [statement for statement in takeable if statement.block is block]
                for statement in wanted:  # which grows, as needs are found
                    is_deferred = isinstance(statement.node, DEFINITIONS)
                    place = checked_at if is_deferred else self._everything.index(statement)
                    for need in sorted(statement.needs - answered):
                        source = self._binding(need, place)
                        wanted += [source] if source and source not in wanted else []
                taken.update(wanted)
        # An answer's own cell counts, so a stray copy of it in another answer's cell does not.
        return [
            statement
            for statement in takeable
            if statement in taken
            and not (statement.block in answers and self._is_rival(statement, answered))
        ]

    def _is_rival(self, statement: Statement, answered: Collection[str]) -> bool:
        return bool(statement.binds) and all(
            name in answered and statement.block not in self._answer_blocks[name]
            for name in statement.binds
        )

    def _place_of_check(self, name: str, answer: Block) -> int:
        """Return how many statements come before the check of this answer."""
        call = re.compile(rf"check\(\s*{re.escape(name)}\b")
        for place, statement in enumerate(self._everything):
            block = statement.block
            if block.cell.number >= answer.cell.number:
                if call.match(block.lines[statement.first - 1]):
                    return place
        return len(self._everything)

    def _binding(self, name: str, place: int) -> Statement | None:
        """Return the last statement to bind the name before this place, or else the last of all."""
        for candidates in (self._everything[:place], self._everything[place:]):
            for statement in reversed(candidates):
                if name in statement.binds and isinstance(statement.node, _TAKEN):
                    return statement
        return None

    def program(self) -> Program:
        sources = []
        for block in self.blocks:
            if taken := [statement for statement in self.statements if statement.block is block]:
                sources.append(Source(block.label, _keeping_only(taken, block)))
        lessons = {self.exercises[n].lesson for n in self._answered() if n in self.exercises}
        beside = [name for name, other in self.exercises.items() if other.lesson in lessons]
        return Program(sources, tuple(dict.fromkeys([*TEMPLATE, *beside])))

    def _answered(self) -> list[str]:
        return [name for name, blocks in self._answer_blocks.items() if blocks]

    def all_code(self) -> list[Excerpt]:
        used = {statement.block for statement in self.statements}
        answers = {block for blocks in self._answer_blocks.values() for block in blocks}
        return [
            block.whole
            for block in self.blocks
            if block in answers or (block in used and not _only_imports(block))
        ]

    def left_out(self, name: str) -> list[str]:
        return list(self._left_out(name))

    def _left_out(self, name: str) -> Iterator[str]:
        answer = [statement for statement in self.statements if name in statement.binds]
        used = {name}.union(*(statement.needs for statement in answer))
        blocks = {statement.block for statement in self.statements if statement.binds & used}
        for statement in self._everything:
            where = f"line {statement.first} of {statement.block.label}"
            if statement in self.statements:
                continue
            if isinstance(statement.node, ast.FunctionDef) and statement.node.name == name:
                if not statement.is_stub:
                    yield f"{name} is also defined on {where}, but the answer cell is what counts."
            elif statement.block in blocks and not isinstance(statement.node, _TAKEN):
                if _changes(statement) & used:
                    yield (
                        f"The grader skipped {where}: from a notebook it takes only imports,"
                        " definitions and assignments. Move that code into a function."
                    )


def read_answers(document: Document, exercises: Mapping[str, Exercise]) -> Answers:
    """Return the answers in a .py file or a notebook."""
    return (NotebookAnswers if document.is_notebook else Answers)(document, exercises)


def _shape(node: ast.stmt) -> str:
    try:
        return ast.dump(node)
    except RecursionError:
        return ""


def _only_imports(block: Block) -> bool:
    return all(isinstance(statement.node, IMPORTS) for statement in block.statements)


def _affects_everything(node: ast.stmt) -> bool:
    return isinstance(node, ast.ImportFrom) and node.names[0].name == "*"


def _changes(statement: Statement) -> set[str]:
    """Return the names that a statement binds, or calls a method of."""
    calls = (part.func for part in ast.walk(statement.node) if isinstance(part, ast.Call))
    methods = {root_name(call) for call in calls if isinstance(call, ast.Attribute)}
    return statement.binds | (methods - {"ws", "wordsearch", "random"})


def _keeping_only(taken: Sequence[Statement], block: Block) -> str:
    """Return the block's text with every other statement blanked out."""
    lines = [""] * len(block.lines)
    for statement in taken:
        first, last = statement.first, statement.last
        others = (other for other in block.statements if other is not statement)
        if any(other.first <= last and first <= other.last for other in others):
            lines[first - 1] += f"{ast.unparse(statement.node)}; "  # it shares a line
        else:
            lines[first - 1 : last] = block.lines[first - 1 : last]
    return "\n".join(lines)


def _find_line(block: Block, name: str) -> int:
    """Return the number of the line that seems to define the name, or 0, without parsing."""
    start = re.compile(rf"(def\s+{re.escape(name)}\b|{re.escape(name)}\s*(:[^=]*)?=(?!=))")
    return next((number for number, line in enumerate(block.lines, 1) if start.match(line)), 0)


def _guess_code(block: Block, names: Sequence[str]) -> list[Excerpt]:
    """Return the answers' lines in a block that does not parse, so that they can be marked."""
    if block.cell.exercise:
        return [block.whole]
    excerpts = []
    for first in filter(None, (_find_line(block, name) for name in names)):
        last = first
        for number, line in enumerate(block.lines[first:], first + 1):
            if re.match(r"(def|class|if|import|from)\b|\w+\s*=", line):
                break
            last = number if line.strip() and not line.startswith("#") else last
        excerpts.append(Excerpt(block.label, block.text, first, last))
    return excerpts
