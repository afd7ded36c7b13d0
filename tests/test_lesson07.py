"""Lesson 07: right answers of any style pass, and typical wrong ones get the right diagnosis."""

import pytest

import wordsearch as ws
from support import ROOT, run_command, verdict_of
from wordsearch_lab.exercises import lesson07

DATA = ROOT / "notebooks" / "data"
ROWS_AND_COLUMNS = "g + [column(g, x) for x in range(len(g[0]))]"
EVERY_LINE = ROWS_AND_COLUMNS + " + diagonals(g) + diagonals(g[::-1])"


def reading(rows):
    return "grid_from_lines", f"def grid_from_lines(lines): return {rows}"


def gathering(letters):
    return "column", f"def column(g, x): return {letters}"


def sloping(starts, kind="list"):
    lines = f"[{kind}(ws.extract(g, start, (1, 1), 99)) for start in {starts}]"
    return "diagonals", f"def diagonals(g):\n    w, h = ws.get_size(g)\n    return {lines}"


def edges(xs="range(w)", ys="range(1, h)"):
    return f"[(0, y) for y in {ys}] + [(x, 0) for x in {xs}]"


def slicing(starts="range(len(s))", stops="range(i + 3, len(s) + 1)", piece="''.join(s[i:j])"):
    pieces = f"[{piece} for i in {starts} for j in {stops} if {piece} in words]"
    return "words_in_line", f"def words_in_line(s, words): return {pieces}"


def hunting(lines=EVERY_LINE, ways="(s, s[::-1])", result="sorted(found)", first="pass"):
    return (
        "words_in_grid",
        f"""
        def words_in_grid(g, words):
            {first}
            found = [w for s in {lines} for way in {ways} for w in words_in_line(way, words)]
            return {result}
        """,
    )


def value(name, answer):
    return name, f"{name} = {answer}"


@pytest.mark.parametrize(
    "answer",
    [
        reading("[[c for c in s.lower() if c.isalpha()] for s in lines if s.strip()]"),
        gathering("list(ws.extract(g, (x, 0), ws.DOWN, len(g)))"),
        sloping(edges()),
        slicing(starts="reversed(range(len(s)))"),
        hunting(),
    ],
    ids=lambda answer: answer[0],
)
def test_a_right_answer_in_another_style_or_order_passes(answer):
    assert verdict_of(*answer).passed


WRONG = [
    (reading("[c for s in lines for c in s.lower().split()]"), "one flat list"),
    (reading("[list(s.lower()) for s in lines]"), "spaces or line ends kept as cells"),
    (reading("[s.lower().split(' ') for s in lines]"), "spaces or line ends kept as cells"),
    (reading("[s.split() for s in lines if s.split()]"), "capitals left in"),
    (reading("[s.lower().split() for s in lines if s != '']"), "a blank line kept as a row"),
    (reading("[s.lower().split() for s in lines[:1]]"), "stopping early"),
    (gathering("ws.extract(g, (x, 0), ws.DOWN, len(g))"), "a string returned for a list"),
    (gathering("g[x]"), "a row in place of a column"),
    (gathering("[g[x][y] for y in range(len(g))]"), "a row in place of a column"),
    (gathering("[g[y][x] for y in range(len(g[0]))]"), "width and height swapped"),
    (gathering("[g[0][x]]"), "returning inside the loop"),
    (value("diagonal_count", "6 + 5"), "the corner counted twice"),
    (value("diagonal_count", "6"), "only one edge"),
    (value("diagonal_count", "8"), "short diagonals left out"),
    (sloping(edges(), kind="str"), "strings in place of lists"),
    (sloping(edges(ys="range(h)")), "the corner diagonal twice"),
    (sloping(edges(ys="[]")), "only one edge"),
    (sloping(edges(xs="range(w - 1)")), "a diagonal left out"),
    (sloping(edges("range(h)", "range(1, w)")), "a diagonal left out"),
    (sloping("[(x, y) for x in range(w) for y in range(h)]"), "starting in the middle"),
    (sloping("[g[n][n] for n in range(w)]"), "an IndexError at the edge"),
    (slicing(piece="s[i:j]"), "finding nothing"),
    (slicing(stops="range(i + 3, len(s))"), "missing the end of the line"),
    (slicing(stops="range(i + 1, len(s) + 1)"), "words that are too short"),
    (slicing(stops="range(i + 4, len(s) + 1)"), "leaving out three-letter words"),
    (slicing(stops="range(i + 3, i + len(s) + 1)"), "slicing past the end"),
    (slicing(starts="[0]"), "only from the first letter"),
    (
        (
            "words_in_line",
            "def words_in_line(s, ws): return [w for w in ws if w[2:] and w in ''.join(s)]",
        ),
        "each word only once",
    ),
    (hunting(ways="[s]"), "never reading backwards"),
    (hunting("g + diagonals(g) + diagonals(g[::-1])"), "the columns left out"),
    (hunting(ROWS_AND_COLUMNS), "the diagonals left out"),
    (hunting(ROWS_AND_COLUMNS + " + diagonals(g)"), "the other diagonals left out"),
    (hunting(EVERY_LINE + " + g[::-1]"), "a line searched twice"),
    (hunting(EVERY_LINE.replace("len(g[0])", "len(g)")), "width and height swapped"),
    (hunting(result="found"), "not sorted"),
    (hunting(result="sorted(set(found))"), "each word only once"),
    (hunting(result="[found]"), "a list of lists"),
    (hunting(first="g.reverse()"), "changing the grid"),
    (hunting(ways="(s, list(s).reverse())"), "using a result that is None"),
    (hunting(result="ws.find_all(g, words)"), "handing the work to a ready-made function"),
    (value("list_comparisons", "300"), "in taken for one step"),
    (value("list_comparisons", "2000"), "the list read only once"),
    (value("list_comparisons", "600,000"), "a comma in the number"),
]


@pytest.mark.parametrize(("answer", "mistake"), WRONG, ids=[mistake for _, mistake in WRONG])
def test_a_typical_wrong_answer_is_diagnosed(answer, mistake):
    verdict = verdict_of(*answer)
    assert (verdict.status, verdict.mistake) == ("failed", mistake)


def test_the_title_of_the_example_is_not_read_as_words():
    assert ws.read_puzzle(DATA / "sea.txt")[1][:2] == ["coral", "dolphin"]


def test_the_model_hunt_agrees_with_the_command():
    words, grid = DATA / "common_words.txt", DATA / "woods.txt"
    printed = run_command("words", words, grid, "--all-directions").stdout.split()
    assert lesson07.words_in_grid(ws.read_puzzle(grid)[0], ws.read_words(words)) == printed
    assert {"stream", "owl", "fern", "deer", "pine", "moth"} <= set(printed)
