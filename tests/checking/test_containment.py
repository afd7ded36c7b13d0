"""A submission's accidents stay in its own process, and grading it again gives the same result."""

import dataclasses
import os
import sys
from pathlib import Path

import psutil
import pytest

from submissions import PLAIN, body, edited, plus
from support import examining, verdict_of
from wordsearch_lab.checking import process
from wordsearch_lab.checking.codec import Opaque, decode, encode
from wordsearch_lab.checking.examiner import Examiner
from wordsearch_lab.checking.feedback import as_html, as_text
from wordsearch_lab.checking.verdict import Program, Source
from wordsearch_lab.exercises import built_in


def hurried(source, name):
    """Return the verdict under a short time limit, for code that would never end."""
    exercises = {**built_in(), name: dataclasses.replace(built_in()[name], seconds=0.5)}
    with Examiner(Program([Source("word_search.py", source)]), exercises) as examiner:
        return examiner.verdict(name)


def is_running(pid):
    try:
        psutil.Process(pid).wait(5)
    except psutil.TimeoutExpired:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        pass
    return False


def test_the_folder_is_empty_and_the_environment_clean(monkeypatch):
    monkeypatch.setenv("GRADERS_SECRET", "1")
    source = "import os\nfiles, here = repr(os.listdir()), os.getcwd()\nkeys = repr(os.environ)"
    with examining(source + "\nopen('litter.txt', 'wb').close()") as examiner:
        seen = examiner.load().strings
    assert seen["files"] == "[]" and "GRADERS_SECRET" not in seen["keys"]
    assert not Path(seen["here"]).exists()


@pytest.mark.parametrize("ending", ["", "import os; os._exit(0)"])
def test_nothing_that_it_starts_outlives_it(tmp_path, ending):
    log = tmp_path / "pids"
    source = f"""
import subprocess, sys
for apart in (False, True):
    sleeper = [sys.executable, "-c", "import time; time.sleep(60)"]
    pid = subprocess.Popen(sleeper, start_new_session=apart).pid
    with open({str(log)!r}, "a", encoding="ascii") as log:
        print(pid, file=log)
{ending}"""
    with examining(source) as examiner:
        examiner.load()
    pids = list(map(int, log.read_text(encoding="ascii").split()))
    assert len(pids) >= 2 and not any(map(is_running, pids))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system has no fork")
def test_a_forked_copy_sends_no_results():
    with examining("import os\nos.fork()\n" + PLAIN) as examiner:
        assert examiner.verdict("get_size").passed and examiner.verdict("extract").passed


@pytest.mark.parametrize(
    "code",
    [
        "while True:\n    try:\n        while True: pass\n    except BaseException: pass",
        "import itertools\nreturn sum(itertools.repeat(0))",  # never lets another thread run
        "import time\ntime.sleep(60)",
    ],
)
def test_a_call_that_never_ends_times_out(code):
    verdict = hurried(body("get_size", code), "get_size")
    assert verdict.timed_out and verdict.mistake == "a loop that never ends"


def test_the_line_shown_for_an_endless_loop_is_its_while():
    source = body("find", "x = 0\nwhile x < 3:\n    y = 0\n    extract(word_grid, (0, 0), DOWN, 2)")
    assert hurried(source, "find").where.endswith("of word_search.py: while x < 3:")


@pytest.mark.parametrize("reading", ["input()", "sys.stdin.readline()", "next(sys.stdin)"])
def test_input_is_noticed_even_when_its_error_is_swallowed(reading):
    code = f"import sys\nwhile True:\n    try: {reading}\n    except BaseException: pass"
    assert verdict_of("get_size", body("get_size", code)).mistake == "asking for input"


def test_the_parent_holds_the_memory_limit_where_the_system_does_not(monkeypatch):
    monkeypatch.setattr(process, "MEMORY", 100_000_000)
    code = "import time\nkept = b'x' * 200_000_000\ntime.sleep(60)"
    assert verdict_of("get_size", body("get_size", code)).mistake == "using too much memory"


def test_a_top_level_full_of_trouble_still_has_its_definitions_graded():
    with examining("name = input()\n" * 60 + PLAIN) as examiner:
        assert {problem.kind for problem in examiner.load().problems} == {"input"}
        assert examiner.verdict("find").passed


def test_an_object_that_claims_to_equal_everything_earns_nothing():
    source = plus("""
        class Yes(tuple):
            def __eq__(self, other): return True
        def get_size(word_grid): return Yes()""")
    assert not verdict_of("get_size", source).passed


@pytest.mark.parametrize(
    "result",
    ["10**5000", "[[]] * 10**5", "'\\ud800' * 10**5", "object()", "{1: {2}}", "[None, 3]", "()"],
)
@pytest.mark.parametrize("name", ["copy_word_grid", "find"])
def test_any_result_gets_short_feedback(name, result):
    verdict = verdict_of(name, f"def {name}(*args): return {result}")
    assert verdict.status == "failed"
    assert len(as_text(verdict).encode()) < 3000 and as_html(verdict).encode()


def test_the_student_s_text_stays_text():
    verdict = verdict_of("extract", "def extract(*args): raise ValueError('<script>`<b>`\\x1b')")
    assert "<script>" not in as_html(verdict) and "<b>" not in as_html(verdict)
    assert "<script>" in as_text(verdict) and "\x1b" not in as_text(verdict)


def test_grading_twice_gives_the_same_verdict():
    source = edited("chr(random.randint(97, 122))", "random.choice(list({'A', 'b', 'c', 'D'}))")
    assert verdict_of("fill_blanks", source) == verdict_of("fill_blanks", source)


def test_a_syntax_error_costs_only_its_own_source():
    cells = [
        Source("cell 1", "def extract(grid:\n    pass"),
        Source("cell 2", PLAIN.replace("extract", "ray")),
    ]
    with Examiner(Program(cells), built_in()) as examiner:
        assert examiner.verdict("extract").mistake == "a syntax error"
        assert examiner.verdict("find").passed


def test_the_codec_keeps_kinds_and_sharing():
    row = ["a"]
    value = ([row, row, ["a"]], {(1, 2): {3}}, frozenset([4]), None, True, 1.5, ...)
    back = decode(encode(value))
    assert repr(back) == repr(value)
    assert back[0][0] is back[0][1] is not back[0][2]
    assert isinstance(decode(encode(sys)), Opaque)
