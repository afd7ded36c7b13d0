"""Marking in marking.html, from the keyboard to grades.csv."""

from classes import read_grades, script, type_in, write_tree, zipped
from support import run_command

ODD_NAME = '=1+1, "<b>é'


def test_a_mark_typed_once_reaches_everyone_who_gave_that_answer(page, tmp_path):
    answers = {"student01": (), "student02": (), ODD_NAME: (), "student04": ["find"]}
    files = {f"{name}/word_search.py": script(*wrong) for name, wrong in answers.items()}
    write_tree(tmp_path, {"class.zip": zipped(files)})
    out = tmp_path / "out"

    def grade(*options):
        done = run_command("grade", "class.zip", "--out", out, *options, cwd=tmp_path)
        assert done.returncode == 0, done.stderr

    grade()
    type_in(out, "student02", manual_find="1", comment="Typed by hand.")
    page.goto(f"{(out / 'marking.html').as_uri()}#row-extract")
    page.keyboard.press("n")
    page.locator("#row-find").wait_for()
    shown = page.locator("article:visible")
    assert [answer.locator(".who a").count() for answer in shown.all()] == [3, 1]

    for typed, key in [
        ("", "Tab"),
        ("4,5", "Tab"),
        ("just <i>right</i>", "Enter"),
        ("9", "Enter"),
    ]:
        page.keyboard.type(typed)
        page.keyboard.press(key)
    assert shown.locator("input:invalid").input_value() == "9"
    page.reload()
    assert shown.locator(".given").first.inner_text() == "Mark 4.5 / 5 · just <i>right</i>"
    shown.get_by_text("Click to mark").click()
    page.keyboard.type("0")
    assert page.locator("nav [aria-current] small").inner_text() == "4/4"
    page.get_by_label("Find a student").fill("student04")
    assert shown.count() == 1
    page.get_by_label("Only what is left to mark").check()
    assert shown.count() == 0

    with page.expect_download() as download:
        page.get_by_role("button", name="Save marks.csv").click()
    grade("--marks", download.value.path())
    said = "find: just <i>right</i>"
    assert {name: (r["manual_find"], r["comment"]) for name, r in read_grades(out).items()} == {
        "student01": ("4.5", said),
        "student02": ("1", f"Typed by hand.\n{said}"),
        f"'{ODD_NAME}": ("4.5", said),
        "student04": ("0", ""),
    }
    page.goto((out / "student01/feedback.html").as_uri())
    assert page.locator(".typed").first.inner_text() == said
