"""Scoring one submission against a rubric."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from wordsearch_lab.checking.examiner import Examiner
from wordsearch_lab.checking.reporting import what_happened, where
from wordsearch_lab.checking.verdict import Loading, Verdict
from wordsearch_lab.exercises import TEMPLATE
from wordsearch_lab.exercises.cells import parameters_of
from wordsearch_lab.exercises.form import Problem
from wordsearch_lab.grading import names, questions, style
from wordsearch_lab.grading.answers import Answers, read_answers
from wordsearch_lab.grading.finding import as_one
from wordsearch_lab.grading.results import Result, Scored
from wordsearch_lab.grading.rubric import FILES, PRIVATE, QUESTIONS, STYLE, Row, Rubric
from wordsearch_lab.grading.statements import Block
from wordsearch_lab.grading.trees import open_tree
from wordsearch_lab.grading.work import ABSENT, Fault, Work, read_work

_QUESTIONS_EXERCISE = "big_o"  # in the lessons, its answer cell holds the four questions
_USE_A_GUARD = 'Put code that tries out your functions under `if __name__ == "__main__":`.'
_DEFINED_TWICE = "It is defined more than once, and the last one counts. Delete the empty one."


def grade_path(path: Path, rubric: Rubric, student: str = "") -> Result:
    """Grade everything at the path as one submission. Faulty work gets 0 and the reason."""
    with ExitStack() as stack:
        submission = as_one(open_tree(Path(path), stack))
        work = read_work(submission)
    if not os.path.exists(path):
        work = Work(faults=[Fault(ABSENT, f"There is no file or folder at {path}.")])
    return grade_alone(work, rubric, student or submission.student)


def grade_alone(work: Work, rubric: Rubric, student: str) -> Result:
    """Score work when no other is being graded, so that a time-out is tried again at once."""
    result = grade(work, rubric, student)
    return grade(work, rubric, student, earlier=result) if result.timed_out else result


def grade(work: Work, rubric: Rubric, student: str, earlier: Result | None = None) -> Result:
    """Score the work. Given an earlier result, run only what may have suffered from a time-out."""
    seed = work.signed or student
    with ExitStack() as stack:
        scorer = _Scorer(work, rubric, seed, stack)
        settled = _settled(earlier) if earlier else {}
        rows = {row.name: settled.get(row.name) or scorer.score(row) for row in rubric.rows}
    notes = [*(fault.cause for fault in work.faults), *work.notes, *scorer.notes()]
    return Result(student, seed, work.sha256, rows, notes)


def _settled(result: Result) -> dict[str, Scored]:
    return {name: scored for name, scored in result.rows.items() if not scored.verdict.timed_out}


@dataclass(frozen=True)
class _Running:
    """A document's program, loaded in its child process."""

    examiner: Examiner
    loading: Loading

    @property
    def timed_out(self) -> bool:
        return any(problem.kind == "timeout" for problem in self.loading.problems)


class _Scorer:
    """Finds each row's answer among the documents, and runs each document at most once."""

    def __init__(self, work: Work, rubric: Rubric, seed: str, stack: ExitStack) -> None:
        self._work, self._rubric, self._seed, self._stack = work, rubric, seed, stack
        self._read: dict[int, Answers] = {}
        self._running: dict[Answers, _Running] = {}
        self._homes = {
            name: self._find_home(name)
            for name in rubric.names
            if name in rubric.exercises or name == QUESTIONS
        }
        self._used = list(dict.fromkeys(filter(None, self._homes.values())))

    def score(self, row: Row) -> Scored:
        if row.name == FILES:
            return Scored(row, self._files(), [c for a in self._used for c in a.all_code()])
        if row.name == QUESTIONS:
            return self._questions(row)
        if row.name in self._homes:
            return self._exercise(row)
        return self._by_hand(row)

    def notes(self) -> Iterator[str]:
        for answers in self._used:
            document = answers.document
            if document.misnamed:
                yield f"The file is called {document.name}, not {names.SCRIPT}."
            for block in answers.blocks:
                if block.error and not document.is_notebook:
                    yield _syntax_error("", block).summary

    def _find_home(self, name: str) -> Answers | None:
        """Return the document with the answer: an attempt before a stub, then the newest."""
        tag = _QUESTIONS_EXERCISE if name == QUESTIONS else name
        exercise = self._rubric.exercises.get(tag)
        lesson = exercise.lesson if exercise else ""
        in_script = name in (*TEMPLATE, QUESTIONS) or lesson == PRIVATE
        script_first = in_script and FILES in self._rubric.names
        documents = self._work.documents
        places = [at for at, d in enumerate(documents) if d.may_answer(tag, lesson)]
        places.sort(key=lambda at: documents[at].is_notebook == script_first)
        candidates = [self._answers(at) for at in places]
        if not in_script:  # so that a stray script's syntax error is not taken for an attempt
            candidates = [a for a in candidates if a.document.is_notebook or not a.broken(name)]

        def effort(answers: Answers) -> int:
            if name != QUESTIONS:
                return answers.effort(name)
            in_cell = answers.effort(tag) if answers.document.is_notebook else 0
            return in_cell or max(map(answers.effort, questions.KEY))

        best = max(candidates, key=effort, default=None)
        if best and not effort(best):  # it may yet be defined in a way that only running shows
            return next((a for a in candidates if in_script and not a.document.is_notebook), None)
        return best

    def _answers(self, place: int) -> Answers:
        if place not in self._read:
            self._read[place] = read_answers(self._work.documents[place], self._rubric.exercises)
        return self._read[place]

    def _run(self, answers: Answers) -> _Running:
        if answers not in self._running:
            examiner = Examiner(answers.program(), self._rubric.exercises, seed=self._seed)
            self._stack.enter_context(examiner)
            self._running[answers] = _Running(examiner, examiner.load())
        return self._running[answers]

    def _absent(self, name: str) -> Verdict:
        """Return the verdict for a row that no document answers."""
        faults = self._work.faults
        if faults and not self._work.documents:
            return Verdict(name, "missing", faults[0].cause, mistake=faults[0].mistake)
        exercise = self._rubric.exercises.get(name)
        place = f" (lesson {exercise.lesson})" if exercise else ""
        summary = f"No answer for {name}{place} is among the files that were handed in."
        notes = [fault.cause for fault in faults]
        return Verdict(name, "missing", summary, mistake="not handed in", notes=notes)

    def _exercise(self, row: Row) -> Scored:
        home = self._homes[row.name]
        if home is None:
            return Scored(row, self._absent(row.name))
        code = home.code_of(row.name)
        if block := home.broken(row.name):
            return Scored(row, _syntax_error(row.name, block), code)
        running = self._run(home)
        verdict = running.examiner.verdict(row.name)
        if verdict.status == "unattempted" and not home.document.is_notebook:
            is_twice = sum(row.name in statement.binds for statement in home.statements) > 1
            advice = _DEFINED_TWICE if is_twice else "Write your answer in place of the `...`."
            verdict = replace(verdict, advice=advice)
        if not verdict.passed:
            notes = [*verdict.notes, *home.left_out(row.name)]
            verdict = replace(
                verdict, notes=notes, timed_out=verdict.timed_out or running.timed_out
            )
        shown = [statement for statement in home.statements if statement.excerpt in code]
        return Scored(row, verdict, code, style.findings_in(shown))

    def _questions(self, row: Row) -> Scored:
        home = self._homes[QUESTIONS]
        if home is None:
            return Scored(row, self._absent(QUESTIONS))
        if block := home.broken(_QUESTIONS_EXERCISE) or home.broken("Question1"):
            return Scored(row, _syntax_error(QUESTIONS, block), home.code_of(*questions.KEY))
        running = self._run(home)
        written = questions.written(running.loading.strings)
        verdict = questions.verdict(written)
        verdict = replace(verdict, timed_out=running.timed_out and not verdict.passed)
        return Scored(row, verdict, written=written)

    def _by_hand(self, row: Row) -> Scored:
        """Return the style row, or another that only a person scores."""
        documents = self._used or [self._answers(at) for at in range(len(self._work.documents))]
        if not documents:
            return Scored(row, self._absent(row.name))
        findings = style.findings(documents) if row.name == STYLE else []
        verdict = Verdict(row.name, "passed", "A person scores this row.", notes=findings)
        return Scored(row, verdict, [code for a in documents for code in a.all_code()], findings)

    def _files(self) -> Verdict:
        """Return whether the work is rightly named, loads quietly and defines the functions."""
        if not self._used:
            return self._absent(FILES)
        faults = [fault for answers in self._used for fault in self._faults_in_loading(answers)]
        if missing := [name for name in self._required() if not self._is_defined(name)]:
            summary = f"There is no function called {', '.join(missing)}."
            advice = "Define every function, with its exact name, even one that does not work yet."
            faults.append(Verdict(FILES, "failed", summary, "a missing function", advice))
        if faults:
            notes = [fault.summary for fault in faults[1:]] + [f.cause for f in self._work.faults]
            return replace(faults[0], notes=notes, timed_out=any(f.timed_out for f in faults))
        prints = any(running.loading.printed for running in self._running.values())
        notes = [f"The code prints as soon as it is imported. {_USE_A_GUARD}"] if prints else []
        return Verdict(FILES, "passed", "The code loads, and defines every function.", notes=notes)

    def _required(self) -> list[str]:
        exercises = self._rubric.exercises
        asked = [name for name in self._rubric.names if name in exercises]
        functions = [name for name in asked if parameters_of(exercises[name]) is not None]
        return [name for name in functions if name in TEMPLATE] or functions

    def _is_defined(self, name: str) -> bool:
        home = self._homes[name]
        if home is None or home.broken(name):
            return home is not None
        running = self._run(home)
        if name in running.loading.functions:
            return True
        # `find = wordsearch.find` is one fault, which costs the function's own row.
        is_named = any(name in statement.binds for statement in home.statements)
        return is_named and running.examiner.verdict(name).status != "missing"

    def _faults_in_loading(self, answers: Answers) -> Iterator[Verdict]:
        document = answers.document
        if not document.is_notebook and answers.blocks[0].error:
            yield _syntax_error(FILES, answers.blocks[0])
            return
        problems: Sequence[Problem] = self._run(answers).loading.problems
        if document.is_notebook:
            asked = [_QUESTIONS_EXERCISE if name == QUESTIONS else name for name in self._homes]
            cells = {block.label for name in asked for block in answers.blocks_for(name)}
            # A name may be missing only because the statement that made it was not taken.
            problems = [p for p in problems if p.file in cells and p.error != "NameError"]
        yield from map(_at_top_level, problems)
        if document.misnamed:
            summary = f"The file is called {document.name}. It must be called {names.SCRIPT}."
            yield Verdict(FILES, "failed", summary, "a wrongly named file", "Rename the file.")


def _at_top_level(problem: Problem) -> Verdict:
    summary = f"Code outside the functions {what_happened(problem).rstrip('.')}."
    mistake = (
        "`input()` at the top level" if problem.kind == "input" else "code that runs on import"
    )
    advice = _USE_A_GUARD
    if problem.error in ("ImportError", "ModuleNotFoundError"):
        mistake = "an import that fails"
        advice = "The file is graded alone: import only what comes with Python."
    elif problem.kind == "crash":
        advice += " Look into the error too: it may have found a fault in one of them."
    verdict = Verdict(FILES, "failed", summary, mistake, advice, where=where(problem))
    return replace(verdict, timed_out=problem.kind == "timeout")


def _syntax_error(name: str, block: Block) -> Verdict:
    assert block.error
    number = block.error.lineno or 0
    line = block.lines[number - 1].strip()[:200] if 0 < number <= len(block.lines) else ""
    place = f" on line {number}" if number else ""
    return Verdict(
        name,
        "failed",
        f"{block.label} has a syntax error{place}: {block.error.msg.rstrip('.')}.",
        mistake="a syntax error",
        advice="Python cannot run any of it until that is mended. Run it before you hand it in.",
        where=where(Problem("crash", file=block.label, line_number=number, line=line)),
    )
