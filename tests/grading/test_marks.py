"""Manual marks: read from grades.csv as a spreadsheet saves it, and kept with the right student."""

import pytest

from classes import read_grades, save_grades, type_in
from wordsearch import PuzzleError
from wordsearch_lab.grading.finding import Submission
from wordsearch_lab.grading.merging import merge_marks
from wordsearch_lab.grading.record import Known, Record, read_record, stale_marks, write_record
from wordsearch_lab.grading.roster import Roster
from wordsearch_lab.grading.rubric import Row, Rubric, make_rubric
from wordsearch_lab.grading.sheet import Entry, Line, Sheet
from wordsearch_lab.grading.students import enrol
from wordsearch_lab.grading.trees import File

RUBRIC = make_rubric()
STUDENTS = ["007", "=1+1", "José", "学生", "生徒"]
RECORD = Record(RUBRIC.names, dict.fromkeys(STUDENTS, Known()))


def rewrite(out, rubric=RUBRIC):
    """Read grades.csv and write it again, as a run does. Return what it read."""
    sheet = Sheet(out / "grades.csv", rubric, RECORD)
    sheet.write([Line(s, sheet.entries.get(s, Entry()), {}, 20, [], []) for s in STUDENTS])
    return sheet.entries


@pytest.fixture
def out(tmp_path):
    rewrite(tmp_path)
    return tmp_path


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_the_file_reads_after_a_spreadsheet_saved_it(out, encoding, delimiter):
    rows = list(read_grades(out).values())
    comment = '- très "bien"; mais,\nlent'
    for number, row in enumerate(rows):
        row.update(manual_find=f"{number},5", comment=comment, section=f"-{number}")
        row["student"] = row["student"].lstrip("0")
    shuffled = [dict(reversed(row.items())) for row in reversed(rows)]
    save_grades(out, shuffled, encoding, delimiter)
    for _ in range(2):
        entries = rewrite(out)
        assert [entries[s].marks for s in STUDENTS] == [{"find": n + 0.5} for n in range(5)]
        assert {entry.comment for entry in entries.values()} == {comment}
    row = read_grades(out, delimiter=delimiter)["José"]
    assert row["final"] == ("22,5" if delimiter == ";" else "22.5")
    assert (row["section"], row["comment"]) == ("-2", f"'{comment}")


@pytest.mark.parametrize(
    ("mark", "words"),
    [
        *((text, "is not a number") for text in ["good", "3/5", "nan", "inf", "1e0", "02-May"]),
        ("5.5", "5.5 is above the maximum of 5"),
        ("-1", "-1 is below 0"),
    ],
)
def test_a_faulty_mark_is_refused_by_student_and_column(out, mark, words):
    type_in(out, "José", manual_find=mark)
    with pytest.raises(PuzzleError, match=f"José, manual_find: .*{words}"):
        rewrite(out)


def test_a_second_row_for_a_student_is_refused(out):
    rows = read_grades(out)
    save_grades(out, [*rows.values(), rows["José"]])
    with pytest.raises(PuzzleError, match="José has a second row, on line 7"):
        rewrite(out)


def test_marks_outlive_their_row_leaving_the_rubric(out):
    type_in(out, "José", manual_find="4")
    rewrite(out, Rubric((Row("extract", 1, 1),), {}))
    row = read_grades(out)["José"]
    assert (row["manual_find"], row["final"]) == ("4", "20")
    assert "find" not in row and "manual_style" not in row
    assert rewrite(out)["José"].marks == {"find": 4}


@pytest.mark.parametrize("label", ["", "Totals", "Average:"])
def test_a_row_that_sums_up_is_kept_and_is_no_student(out, label):
    save_grades(out, [{"student": label, "manual_find": "32.1"}, *read_grades(out).values()])
    assert list(rewrite(out)) == STUDENTS
    assert read_grades(out)[label]["manual_find"] == "32.1"


def test_a_mark_in_a_spreadsheets_scientific_format_is_read(out):
    type_in(out, "José", manual_find="4,50E+00")
    assert rewrite(out)["José"].marks == {"find": 4.5}


def test_a_file_that_was_saved_during_the_run_is_not_replaced(out):
    sheet = Sheet(out / "grades.csv", RUBRIC, RECORD)
    type_in(out, "José", manual_find="4")
    with pytest.raises(PuzzleError, match="saved while the grading ran"):
        sheet.write([])
    assert read_grades(out)["José"]["manual_find"] == "4"


def test_someone_elses_grades_csv_is_not_replaced(tmp_path):
    (tmp_path / "grades.csv").write_text("Student,Quiz\nstudent01,4\n", encoding="utf-8")
    with pytest.raises(PuzzleError, match="no header row"):
        rewrite(tmp_path)


def test_another_file_fills_only_blank_marks_however_often_it_is_given(out):
    type_in(out, "José", manual_find="4", comment="Neat.")
    entries, other = rewrite(out), out / "marks.csv"
    text = "student;manual_find;manual_style;manual_speed;comment\nJosé;2;7,5;1;Name it.\n007;5\n"
    other.write_text(text, encoding="cp1252")
    for _ in range(2):
        uncounted, conflict = merge_marks(entries, other, RUBRIC, RECORD)
        assert "manual_speed is left out" in uncounted
        assert "José, manual_find: 4 in grades.csv is kept, not 2" in conflict
        assert entries["José"].marks == {"find": 4, "style": 7.5}
        assert (entries["José"].comment, entries["007"].marks) == ("Neat.\nName it.", {"find": 5})


@pytest.mark.parametrize(
    ("row", "words"), [("nobody,1", "nobody has no row"), ("007,6", "007, manual_find: 6 is above")]
)
def test_a_faulty_file_of_marks_is_refused(out, row, words):
    (out / "marks.csv").write_text(f"student,manual_find\n{row}", encoding="utf-8")
    with pytest.raises(PuzzleError, match=f"marks.csv: {words}"):
        merge_marks(rewrite(out), out / "marks.csv", RUBRIC, RECORD)


def test_the_record_reads_back_and_a_later_format_is_refused(tmp_path):
    record = Record(["find"], {"a": Known("a", "b", code={"find": "1"}, marks={"find": 2})})
    write_record(tmp_path, record)
    assert read_record(tmp_path) == record
    for text, words in [('{"format": 2}', "later version"), ("{", "damaged")]:
        (tmp_path / ".record.json").write_text(text, encoding="utf-8")
        with pytest.raises(PuzzleError, match=words):
            read_record(tmp_path)


FRESH = Known(code={"find": "old"})
FLAGGED = Known(code={"find": "new"}, marks={"find": 3}, stale={"find": "old"})


@pytest.mark.parametrize(
    ("before", "mark", "code", "flagged", "is_stale"),
    [
        (FRESH, 3, "old", [], False),
        (FRESH, 3, "new", [], True),
        (FLAGGED, 3, "new", ["find"], True),  # nobody has looked yet
        (FLAGGED, 4, "new", ["find"], False),  # marked again
        (FLAGGED, 3, "new", [], False),  # the flag was deleted
        (FLAGGED, 3, "old", ["find"], False),  # the code came back
        (FLAGGED, 4, "newer", ["find"], True),
        (Known(), 3, "new", [], False),
    ],
)
def test_when_a_mark_is_flagged(before, mark, code, flagged, is_stale):
    assert bool(stale_marks(before, {"find": mark}, {"find": code}, flagged)) == is_stale


def handed(student, path, time=1e9, account=""):
    return Submission(student, path, [File("word_search.py", path, time, bytes)], account=account)


def roster_of(tmp_path, text):
    (tmp_path / "roster.csv").write_text(text, encoding="utf-8")
    return Roster(tmp_path / "roster.csv")


def test_namesakes_keep_their_own_marks_when_another_arrives_and_the_class_moves():
    known = {
        "ann": Known("ann", "ann", path="/x/b/ann"),
        "ann (2)": Known("ann (2)", "ann", path="/x/c/ann"),
    }
    entries = {"ann": Entry(comment="b"), "ann (2)": Entry(comment="c")}
    found = [handed("ann", f"/moved/{section}/ann") for section in "acb"]
    students = enrol(found, None, entries, Record([], known))
    assert [(s.name, s.submission.path, s.entry.comment) for s in students] == [
        ("ann", "/moved/b/ann", "b"),
        ("ann (2)", "/moved/c/ann", "c"),
        ("ann (3)", "/moved/a/ann", ""),
    ]


def test_a_namesake_with_another_account_never_takes_the_marks():
    record = Record([], {"ann": Known("ann", "ann", "canvas:1")})
    students = enrol(
        [handed("ann", "/x", account="canvas:2")], None, {"ann": Entry({"find": 1})}, record
    )
    assert [(s.name, s.entry.marks) for s in students] == [("ann", {"find": 1}), ("ann (2)", {})]


def test_marks_follow_a_student_onto_a_roster_and_off_it(tmp_path):
    found, entry = [handed("studentfirst", "/x")], Entry({"find": 1})
    roster = roster_of(tmp_path, 'student\n"Student, First"\n')
    for name, given in [("studentfirst", roster), ("Student, First", None)]:
        record = Record([], {name: Known(name, "studentfirst")})
        [student] = enrol(found, given, {name: entry}, record)
        assert (student.name, student.entry) == ("Student, First", entry)


def test_of_several_submissions_the_latest_counts(tmp_path):
    found = [handed("ann", "/b/ann", 1.2e9), handed("ann_v2", "/a/ann_v2", 1.1e9)]
    [student] = enrol(found, roster_of(tmp_path, "student\nann\n"), {}, Record())
    assert student.submission.path == "/b/ann"
    assert "Of 2 submissions the latest counts: /b/ann" in student.notes[0]


def test_every_student_gets_a_safe_folder_of_their_own():
    names = ["Ann", "ann", "a/b", "a:b", "..", "CON", "grades.csv", "é" * 300, "é" * 301]
    students = enrol([handed(n, f"/{at}") for at, n in enumerate(names)], None, {}, Record())
    assert [student.folder for student in students] == [
        *("_", "a_b", "a_b (2)", "Ann", "ann (2)", "_CON_", "_grades.csv_"),
        *("é" * 50, "é" * 50 + " (2)"),
    ]
