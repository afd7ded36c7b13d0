"""Rubrics, rosters and the CSV that they are read from."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordsearch import PuzzleError
from wordsearch_lab.exercises import built_in
from wordsearch_lab.exercises.form import Exercise
from wordsearch_lab.grading import tables
from wordsearch_lab.grading.gradebooks import Grade, Gradebook
from wordsearch_lab.grading.roster import Roster
from wordsearch_lab.grading.rubric import Row, make_rubric, parse_lessons

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Word Search (8),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,10.00,100.00,(read only)
"Student, First",101,S1,first@example.edu,CS 1,9.00,,90
"Student, Sécond",102,S2,second@example.edu,CS 1,8.00,,80
"Student, First",103,S3,other@example.edu,CS 2,7.00,,70
"Student, Test",999,,5e1f,CS 1,,,
"""
MOODLE = """\
"First name","Last name","ID number",Institution,Department,"Email address",\
"Assignment: Word search (Real)","Course total (Real)","Last downloaded from this course"
First,Student,S1,,,First@example.edu,-,-,1700000000
Second,Student,,,,second@example.edu,-,-,1700000000
"""
WORKSHEET = """\
Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Grade can be changed",\
"Last modified (submission)","Last modified (grade)","Feedback comments"
"Participant 11","First Student",first@example.edu,Submitted,,100.00,Yes,-,-,
"Participant 12","Second Student",second@example.edu,"No submission",,100.00,Yes,-,-,Earlier words
"""


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "file.csv").write_bytes(text.encode(encoding))
        return tmp_path / "file.csv"

    return save


@given(
    st.lists(st.text("'=+-@\t\n\", ;a1é", max_size=6).map(lambda t: f"{t}x".strip()), min_size=1)
)
def test_any_text_is_written_as_no_formula_and_read_back_unchanged(tmp_path_factory, cells):
    text = tables.as_csv([["student", "comment"], *(["s", cell] for cell in cells)])
    assert not any(row[1][0] in "=+-@\t" for row in csv.reader(io.StringIO(text)))
    path = tmp_path_factory.getbasetemp() / "table.csv"
    path.write_bytes(text.encode())
    table = tables.read_table(path, lambda titles: "student" in titles, "")
    assert [row[1] for row in table.rows.values()] == cells


def test_the_assignment_has_31_and_69_points_and_survives_its_file(saved):
    rubric = make_rubric()
    assert (rubric.automatic, rubric.manual) == (31, 69)
    assert make_rubric(saved(rubric.as_csv())) == rubric


@pytest.mark.parametrize(
    "text",
    [
        "row,automatic,manual\nfind,2.5,1\nreport,0,5\n",
        "sep=;\r\nRow;Automatic;Manual\r\nFind;2,5;1\r\n;;\r\nreport;;5\r\nTotal;2,5;6\r\n",
        "Homework 1\n\nmanual\tname\tpoints\twhy\n1\tfind\t2.50\thard\n5\treport\t0\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_rubric_as_people_save_it(saved, text, encoding):
    assert make_rubric(saved(text, encoding)).rows == (Row("find", 2.5, 1), Row("report", 0, 5))


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("fnd,1,0", "line 2: there is no exercise called 'fnd': did you mean find?"),
        ("find,lots,0", "line 2: 'lots' is not a number"),
        ("find,-1,0", "'-1' is not a number of points"),
        ("find,nan,0", "'nan' is not a number"),
        ("find,1,0\nfind,2,0", "line 3: find is listed twice"),
        ("find,2,5,1", r"line 2 \(find\) has more cells"),
        ('"find,1,0\nextract,1,0', "line 2: a quotation mark is never closed"),
        ("style,1,0", "a person scores style"),
        ("comment,0,1", "cannot be called comment"),
        ("", "has no rows"),
    ],
)
def test_a_faulty_rubric_is_refused(saved, rows, words):
    with pytest.raises(PuzzleError, match=words):
        make_rubric(saved(f"row,automatic,manual\n{rows}\n"))


def test_lessons_score_a_point_each_unless_the_rubric_weights_them(saved):
    rubric = make_rubric(saved("row,automatic\nextract,5\n"), parse_lessons("1, 02"))
    expected = {name: 1 for name, e in built_in().items() if e.lesson in ("01", "02")}
    assert {row.name: row.automatic for row in rubric.rows} == {**expected, "extract": 5}


def test_private_exercises_add_to_the_assignment_or_stand_alone():
    private = [Exercise("wrap", "", 1, lesson="private")]
    assert make_rubric(private=private).automatic == 32
    assert make_rubric(lessons=["private"], private=private).names == ["wrap"]


@pytest.mark.parametrize("text", ["", "five", "42", "private", "05;06"])
def test_an_unknown_lesson_is_refused(text):
    with pytest.raises(PuzzleError, match="lesson"):
        make_rubric(lessons=parse_lessons(text))


@pytest.mark.parametrize(
    ("handed_in_as", "student"),
    [
        ("student1", "student1"),
        ("STUDENT10", "student10"),
        ("student1_late (2)", "student1"),
        ("student1_2025-03-01", "student1"),
        ("student10_word_search", "student10"),
        ("jose_nunez", "José Núñez"),
        ("nunezjose", "José Núñez"),
        ("jn42", "José Núñez"),
        ("twin", None),
        ("t2", "twin (t2@example.edu)"),
        ("student", None),
        ("student11", None),
        ("---", None),
    ],
)
def test_names_are_matched_to_a_plain_roster(saved, handed_in_as, student):
    lines = ["Student;Email", "student1;", "student10;", "student1;", "José Núñez;jn42@example.edu"]
    lines += ["twin;t1@example.edu", "twin;t2@example.edu"]
    roster = Roster(saved("\r\n".join(lines), "cp1252"))
    assert len(roster.members) == 5
    member = roster.match([handed_in_as])
    assert (member and member.name) == student


@pytest.mark.parametrize(
    ("text", "words"),
    [("a,b\n1,2\n", "no header row with a student"), ("student\n", "lists no students")],
)
def test_a_faulty_roster_is_refused(saved, text, words):
    with pytest.raises(PuzzleError, match=words):
        Roster(saved(text))


def test_canvas_accounts_tell_namesakes_apart(saved):
    roster = Roster(saved(CANVAS.replace(",103,", ",103.0,")))
    assert roster.match(["studentfirst"], "canvas:103").name == "Student, First (103)"
    assert roster.match(["studentfirst"]) is None
    assert roster.match(["studentsecond"], "canvas:555") is None
    assert roster.match(["Second Student"]).name == "Student, Sécond"


def exported(path, title="Word search"):
    roster = Roster(path)
    grades = [Grade(87.5, "if a < b: =fine"), Grade(0, ""), Grade(31, "")]
    text = Gradebook(roster, title, 100).as_csv(dict(zip(roster.members, grades, strict=False)))
    return text.splitlines()


def test_the_canvas_file_has_the_identity_columns_and_one_assignment(saved):
    assert exported(saved(CANVAS)) == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Word Search (8)",
        "Points Possible,,,,,100",
        '"Student, First",101,S1,first@example.edu,CS 1,87.5',
        '"Student, Sécond",102,S2,second@example.edu,CS 1,0',
        '"Student, First",103,S3,other@example.edu,CS 2,31',
    ]
    assert exported(saved(CANVAS), "Homework 2")[0].endswith(",Section,Homework 2")


def test_a_student_whom_canvas_has_as_excused_stays_so(saved):
    text = "Student,ID,SIS Login ID,Section,Word search (8)\nstudent01,1,,,3\nstudent02,2,,,EX\n"
    assert exported(saved(text))[2:] == ["student01,1,,,87.5", "student02,2,,,EX"]


def test_the_moodle_file_has_the_score_and_the_comment_as_text(saved):
    assert exported(saved(MOODLE)) == [
        "First name,Last name,ID number,Email address,Assignment: Word search (Real),"
        "Assignment: Word search (Feedback)",
        "First,Student,S1,First@example.edu,87.5,if a &lt; b: =fine",
        "Second,Student,,second@example.edu,0,",
    ]


def test_a_moodle_worksheet_is_filled_in(saved):
    assert Roster(saved(WORKSHEET)).match(["Participant"], "moodle:12").name == "Second Student"
    first, second = csv.DictReader(exported(saved(WORKSHEET)))
    before = next(csv.DictReader(WORKSHEET.splitlines()))
    assert first == {**before, "Grade": "87.5", "Feedback comments": "if a &lt; b: =fine"}
    assert (second["Grade"], second["Feedback comments"]) == ("0", "Earlier words")
