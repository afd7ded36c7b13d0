"""Lesson 08: drawings are judged by their ink, and the same code draws in a real window."""

import json
import re
import subprocess
import sys

import nbformat
import pytest
from svg_turtle import SvgTurtle

import wordsearch as ws
from support import ROOT, program, verdict_of
from wordsearch_lab.checking.revealing import model_source
from wordsearch_lab.demos import turtle as turtle_demo
from wordsearch_lab.drawing.ink import ink_of
from wordsearch_lab.exercises import built_in
from wordsearch_lab.figures import turtle as turtle_figure

EXERCISES = {name: e for name, e in built_in().items() if e.lesson == "08"}


def answer(name, old=None, new=None):
    """Return the model answer, with one slip made in it."""
    source = model_source(EXERCISES[name], EXERCISES)
    assert old is None or old in source
    return source if old is None else source.replace(old, new)


@pytest.mark.parametrize(
    ("name", "old", "new", "mistake"),
    [
        ("draw_lines", "pen.penup()", "pen.penup", "moving with the pen down"),
        ("draw_lines", "pen.pendown()", "pass", "never putting the pen down"),
        ("draw_lines", ", -", ", ", "drawing upwards"),
        ("draw_lines", " + 1", "", "one line too few"),
        ("draw_lines", "width: int, height: int", "height, width", "swapping width and height"),
        ("draw_letter", "pen.penup()", "pass", "moving with the pen down"),
        ("draw_letter", "-y * CELL - 35", "y * CELL + 35", "drawing upwards"),
        ("draw_letter", "-y * CELL", "y * CELL", "drawing upwards"),
        ("draw_letter", ".upper()", "", "small letters"),
        ("draw_letter", " + 20, -y * CELL - 35", ", -y * CELL", "writing at the corner"),
        ("draw_letter", "x, y = position", "y, x = position", "swapping x and y"),
        ("draw_letter", " * CELL", "", "counting in cells"),
        ("draw_letter", "pen.write(", "print(letter)  # ", "printing instead of drawing"),
        ("draw_letter", ".upper()", ".upper", "a method without its brackets"),
        ("draw_letter", ' align="center",', "", "the wrong align or font"),
        ("draw_letter", ', font=("Arial", 18, "normal")', "", "the wrong align or font"),
        ("draw_word_list", "font=", 'align="center", font=', "the wrong align or font"),
        ("draw_lines", "    for y", "    pen = type(pen)()\n    for y", "making a new turtle"),
        ("draw_blanks", 'grid[y][x] == "?"', "True", "writing over letters"),
        ("draw_blanks", "(x, y)", "(y, x)", "swapping x and y"),
        ("draw_blanks", '"-"', "grid[y][x]", "drawing the question mark"),
        ("draw_word_right", "word[step]", "word", "writing the word in one piece"),
        ("draw_word_right", "x + step", "x", "not moving on"),
        ("draw_word_right", "x + step", "x + step + 1", "starting one cell late"),
        ("draw_word_right", "+ step", "+ word.index(word[step])", "looking a letter up with index"),
        ("draw_word", "= direction", "= 1, 0", "ignoring the direction"),
        ("draw_word", "y + step", "y - step", "turning y over twice"),
        ("draw_word", "dx, dy =", "dy, dx =", "swapping dx and dy"),
        ("draw_word", "step * ", "", "not moving on"),
        ("draw_word_list", "sorted(words)", "words", "not sorting"),
        ("draw_word_list", "sorted(words)", "words.sort() or words", "sorting the caller's list"),
        ("draw_word_list", "write(word", "write(word.upper()", "changing the words"),
        ("draw_word_list", "y += 1", "pass", "not moving on"),
        ("draw_filler", 'grid[y][x] == "?"', "True", "writing over letters"),
        (
            "draw_filler",
            "random.choice(string.ascii_lowercase)",
            '"e"',
            "choosing one letter for all",
        ),
        ("draw_filler", "(x, y))", '(x, y)); grid[y][x] = "e"', "filling the grid itself"),
    ],
)
def test_a_typical_wrong_answer_is_diagnosed(name, old, new, mistake):
    verdict = verdict_of(name, answer(name, old, new))
    assert (verdict.status, verdict.mistake) == ("failed", mistake)


def test_filler_must_be_able_to_give_every_letter():
    verdict = verdict_of("draw_filler", answer("draw_filler", "lowercase", "lowercase[:25]"))
    assert "never writes Z" in verdict.summary + verdict.advice


def test_lines_may_be_drawn_a_square_at_a_time_by_turning():
    source = """
    def draw_lines(pen, width, height):
        for x in range(width):
            for y in range(height):
                pen.up()
                pen.setposition(x * 40, -y * 40)
                pen.down()
                for _ in range(4):
                    pen.forward(40)
                    pen.right(90)
    """
    assert verdict_of("draw_lines", source).passed


@pytest.mark.parametrize(("down", "passes"), [("32", True), ("5", False)])
def test_a_letter_may_be_a_little_out_of_place_but_not_far(down, passes):
    source = answer("draw_letter", "35", down).replace("Arial", "Courier")
    assert verdict_of("draw_letter", source).passed == passes


def test_each_step_s_picture_adds_to_the_last():
    def texts(step):
        inks = turtle_figure.ink_after(step, turtle_figure.SIZE, turtle_figure.ANSWERS)
        assert sum(ink.is_line for ink in inks) == 7 + 5
        return "".join(ink.text for ink in inks)

    assert [texts(1), texts(2), texts(3)] == ["", "-" * 24, "GOAT" + "-" * 20]
    assert texts(5) == "GOATDUCKOWLHEN" + "duckgoathenowl" + "-" * 11
    assert re.fullmatch("GOATDUCKOWLHENduckgoathenowl[A-Z]{11}", texts(6))


@pytest.mark.parametrize("build", [turtle_figure.build, turtle_demo.build])
def test_what_is_not_a_turtle_is_refused(build):
    with pytest.raises(ws.PuzzleError, match="made by SvgTurtle"):
        build("pen")


# Runs the file as a student would, and prints what is on the canvas where it would wait for them.
REPORTER = """
import json, random, runpy, turtle

def report():
    canvas, lines, texts = turtle.getcanvas(), [], []
    canvas.update()
    for item in canvas.find_all():
        numbers = [round(number) for number in canvas.coords(item)]
        points = [(x, -y) for x, y in zip(numbers[::2], numbers[1::2])]
        if canvas.type(item) == "text":
            texts.append((canvas.itemcget(item, "text"), points[0][0] + 1, points[0][1]))
        elif canvas.type(item) == "line" and canvas.itemcget(item, "fill"):
            lines += [ends for ends in zip(points, points[1:]) if ends[0] != ends[1]]
    print(json.dumps([canvas.winfo_viewable(), lines, texts]))

turtle.done = report
turtle.delay(0)
random.seed(8)
runpy.run_path("my_puzzle.py")
"""


def python_with_tkinter():
    for python in (sys.executable, "/usr/bin/python3"):
        if not subprocess.call(
            [program(python), "-c", "import tkinter"], stderr=subprocess.DEVNULL
        ):
            return python
    return program("a Python with tkinter")


def test_the_lesson_s_program_draws_the_same_in_a_window(tmp_path):
    lesson = nbformat.read(ROOT / "notebooks" / "08_draw_and_print.ipynb", as_version=4)
    sources = [cell.source for cell in lesson.cells]
    together = next(n for n, source in enumerate(sources) if source.startswith("### All together"))
    pasted = "\n\n".join([*map(answer, EXERCISES), *sources[together + 1 : together + 3]])
    outline = re.search(r"```python\n(import turtle\n.*?)```", "\n".join(sources), re.DOTALL)[1]
    script = re.sub("# Paste here.*", lambda _: pasted, outline)
    (tmp_path / "my_puzzle.py").write_text(script, encoding="utf-8")
    (tmp_path / "wordsearch.py").write_bytes((ROOT / "wordsearch.py").read_bytes())
    command = [program("xvfb-run"), "--auto-servernum", python_with_tkinter(), "-c", REPORTER]
    is_on_screen, lines, texts = json.loads(
        subprocess.check_output(command, cwd=tmp_path, timeout=300)
    )

    pen = SvgTurtle()
    inline = f"{pasted}\nrandom.seed(8)\ndraw_puzzle(pen, 6, 4, words, solutions)"
    exec(inline, {"ws": ws, "pen": pen})
    inks = list(ink_of(pen))
    assert is_on_screen and (len(lines), len(texts)) == (12, 14 + 4 + 11)
    assert lines == [list(map(list, ink.points)) for ink in inks if ink.is_line]
    assert texts == [[ink.text, *ink.points[0]] for ink in inks if ink.text]
