"""The checks of lessons 05 and 06 pass every right answer, and name what is wrong with the rest."""

import ast
import inspect
import random
from dataclasses import replace

import pytest

from searching.answers import RIGHT, WRONG, altered, given_functions, model, program
from support import verdict_of
from wordsearch_lab.checking.cases import cases_of
from wordsearch_lab.checking.diagnosing import diagnose
from wordsearch_lab.checking.revealing import model_source
from wordsearch_lab.exercises import built_in, lesson05, lesson06
from wordsearch_lab.exercises.cells import stub_of
from wordsearch_lab.exercises.form import Outcome, Problem, Trial
from wordsearch_lab.searching.counting import GAVE_UP
from wordsearch_lab.searching.puzzles import lesson_puzzle
from wordsearch_lab.searching.rules import fault_in
from wordsearch_lab.searching.strategies import trace_of

NAMES = [exercise.name for exercise in lesson05.EXERCISES + lesson06.EXERCISES]
SEARCHES = ["backtrack", "smart_search", "fewest_words"]
STYLES = [(name, style) for name in RIGHT for style in RIGHT[name]]


def names_of(source):
    exec(source, names := {"__name__": "__main__"})
    return names


@pytest.mark.parametrize("name", NAMES)
def test_what_reveal_shows_passes_when_it_is_pasted_into_the_lesson(name):
    verdict = verdict_of(name, program(name, model_source(built_in()[name], built_in())))
    assert verdict.passed and not verdict.notes


@pytest.mark.parametrize(("name", "style"), STYLES)
def test_a_right_answer_passes_in_any_style(name, style):
    verdict = verdict_of(name, program(name, RIGHT[name][style]), seed=style)
    assert verdict.passed and not verdict.notes


@pytest.mark.parametrize(("name", "mistake", "answer"), WRONG, ids=[w[1] for w in WRONG])
def test_a_wrong_answer_is_diagnosed(name, mistake, answer):
    verdict = verdict_of(name, program(name, answer))
    assert (verdict.status, verdict.mistake) == ("failed", mistake), verdict.summary
    if verdict.call:
        names = names_of(program(name, model(name)))
        exec(verdict.call, names)  # it can be pasted into the lesson


@pytest.mark.parametrize("name", SEARCHES)
def test_every_student_gets_puzzles_of_their_own_that_every_style_solves(name):
    exercise = built_in()[name]
    searches = [names_of(program(name, answer))[name] for answer in RIGHT[name].values()]
    puzzles = set()
    for number in range(6):
        for case in exercise.hidden_cases(random.Random(f"student{number:02}")):
            puzzles.add(repr(case))
            best = exercise.drive(exercise.model, *case)
            assert fault_in(best, case[0], case[1], decoys=name == "fewest_words") is None
            for search in searches:
                trial = Trial(case, Outcome(best), Outcome(exercise.drive(search, *case)))
                assert exercise.judge(trial) is None
    assert len(puzzles) == 6 * (1 if name == "fewest_words" else 2)


@pytest.mark.parametrize("name", SEARCHES)
def test_remembering_the_visible_answers_fails(name):
    exercise = built_in()[name]
    known = {
        repr((case.args[0], sorted(case.args[1]), *case.args[2:])): case.expected.returned
        for case in cases_of(exercise, "")
        if not case.hidden
    }
    answer = f"def {name}(grid, words, *rest):\n"
    answer += f"    return {known}.get(repr((grid, sorted(words), *rest)))"
    verdict = verdict_of(name, answer, seed="student01")
    assert "this puzzle has a solution" in verdict.summary and verdict.call.endswith(("[])", ")"))


@pytest.mark.parametrize("name", SEARCHES)
def test_the_ready_made_solver_is_banned(name):
    answer = f"def {name}(grid, words, *rest):\n    return ws.solve_sudoku(grid, words).placements"
    assert "`ws.solve_sudoku`, which is not allowed" in verdict_of(name, answer).summary


def test_an_inner_function_or_a_broad_except_does_not_escape_the_budget():
    words_alone = RIGHT["smart_search"]["an inner function that narrows twice"].replace(
        "min(lists, key=len)", "min(domains.values() or lists, key=len)"
    )
    guarded = altered("smart_search", "tightest(variables)", "tightest(domains or variables)")
    guarded = guarded.replace("answer = smart_search(", "answer = safely(")
    guarded += "\ndef safely(*args):\n    try:\n        return smart_search(*args)\n"
    guarded += "    except Exception:\n        return None"
    for answer in (words_alone, guarded):
        verdict = verdict_of("smart_search", program("smart_search", answer))
        assert "still searching after 1,000 nodes" in verdict.summary


@pytest.mark.parametrize("name", SEARCHES)
def test_running_out_of_time_gets_the_advice_for_running_out_of_nodes(name):
    exercise = built_in()[name]
    case = next(iter(exercise.cases(random.Random(0))))
    outcomes = [Outcome(problem=Problem("timeout")), Outcome(f"{GAVE_UP} 1,000 nodes")]
    trials = [Trial(case, Outcome(case[2]), replace(outcome, args=case)) for outcome in outcomes]
    no_time, no_nodes = (diagnose(exercise, trial, [], []) for trial in trials)
    assert no_time is no_nodes and no_time in exercise.mistakes


def test_the_lessons_counter_agrees_with_its_plots_and_leaves_the_search_as_it_was():
    names = names_of(program("narrow", model("narrow")))
    search, puzzle = names["backtrack"], lesson_puzzle("warmup")
    assert names["count_nodes"](search, *puzzle, []) == len(trace_of("plain", *puzzle))
    with pytest.raises(TypeError):
        names["count_nodes"](search)
    assert names["backtrack"] is search


def test_a_search_passes_while_an_earlier_answer_is_still_a_stub():
    source = program("backtrack", model("backtrack")) + "\n" + stub_of(lesson05.IS_CONSISTENT)
    verdict = verdict_of("backtrack", source)
    assert verdict.passed and "mend `is_consistent`" in verdict.notes[0]


@pytest.mark.parametrize("number", ["05", "06"])
def test_the_functions_that_a_notebook_gives_are_those_that_the_checks_use(number):
    def body(source):
        return list(map(ast.dump, ast.parse(source).body[0].body))

    ours = {**vars(lesson05), **vars(lesson06)}
    shared = {name: text for name, text in given_functions(number).items() if name in ours}
    assert len(shared) == {"05": 2, "06": 11}[number]
    for name, text in shared.items():
        assert body(text) == body(inspect.getsource(ours[name])), name
