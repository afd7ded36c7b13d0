"""Lesson 07 and its box for solving any puzzle, in JupyterLab."""

import re

import pytest
from playwright.sync_api import expect


@pytest.fixture(scope="module")
def notebook(open_notebook):
    notebook = open_notebook("07_word_hunt.ipynb")
    notebook.run_all()
    return notebook


@pytest.fixture
def box(notebook):
    yield notebook.demo(notebook.index_of('demo("solve")'))
    assert notebook.errors() == []


def upload(box, name, data):
    with box.box.page.expect_file_chooser() as chooser:
        box.box.get_by_role("button", name="Upload").click()
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": data})


def assert_drawn(box, pattern):
    expect(box.picture).to_have_attribute("aria-label", re.compile(pattern))


def test_the_example_has_a_typo_that_can_be_mended(box):
    expect(box.text).to_contain_text("Found 8 of 9 words.")
    expect(box.text).to_contain_text("LOBSTFR is one letter off")
    puzzle = box.field("Puzzle")
    puzzle.fill(puzzle.input_value().replace("T F R", "T E R"))
    expect(box.text).to_contain_text("Found 9 of 9 words.")
    box.field("Show").select_option("lobster")
    expect(box.text).to_contain_text("lobster: row 10, column 5, going right.")
    assert_drawn(box, r"Marked: lobster from \(4, 9\) going RIGHT\.$")


def test_a_bare_grid_takes_typed_words_which_stay_text(box):
    box.button("Clear").click()
    expect(box.text).to_contain_text("Paste a puzzle")
    box.field("Puzzle").press_sequentially("tac\ndog")
    expect(box.text).to_contain_text("No words are listed")
    box.type("Words", "cat, <b>emu</b>")
    expect(box.text).to_contain_text("<b>emu</b>: not found.")
    assert_drawn(box, r"cat from \(2, 0\) going LEFT")


def test_a_short_row_is_named_and_the_old_picture_goes(box):
    box.field("Puzzle").fill("a b c\nd e\nf g h")
    expect(box.text).to_contain_text("line 2: ")
    assert_drawn(box, "No grid")


def test_uploads_are_decoded_or_named_for_what_they_are(box):
    upload(box, "puzzle.pdf", b"%PDF-1.7")
    expect(box.text).to_contain_text("puzzle.pdf: this is a PDF")
    for _ in range(2):  # the same file can be chosen again
        upload(box, "sheet.csv", "É;T;É\r\nX;Y;Z\r\n;;\r\nété;;".encode("utf-16"))
        expect(box.text).to_contain_text("Found 1 of 1 word.")
        expect(box.field("Puzzle")).to_have_value(re.compile("^É;T;É"))
        box.button("Clear").click()
        expect(box.text).to_contain_text("Paste a puzzle")
    upload(box, "wall.txt", b"abcdefghij\n" * 10_000)
    expect(box.text).to_contain_text("too large for this box")
