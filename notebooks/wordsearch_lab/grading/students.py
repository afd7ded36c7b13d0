"""Who gets a row: the submissions, the roster and the rows of earlier runs, brought together."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from wordsearch_lab.grading.finding import Submission
from wordsearch_lab.grading.record import Known, Record
from wordsearch_lab.grading.roster import Member, Roster
from wordsearch_lab.grading.sheet import Entry

_UNSAFE_IN_A_PATH = re.compile(r'[<>:"/\\|?*]|^[. ]+|[. ]+$')
# Windows keeps these for devices, and the output folder's own files have these extensions.
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?|.*\.(csv|html)", re.IGNORECASE)
_FOLDER_BYTES = 100


@dataclass(eq=False)
class Student:
    """A row of grades.csv, and where its parts come from."""

    name: str
    submission: Submission | None = None
    member: Member | None = None
    notes: list[str] = field(default_factory=list)  # for the instructor
    earlier_name: str | None = None  # in the grades.csv that was there before
    entry: Entry = field(default_factory=Entry)
    known: Known = field(default_factory=Known)
    folder: str = ""


def enrol(
    submissions: Sequence[Submission],
    roster: Roster | None,
    entries: Mapping[str, Entry],
    record: Record,
) -> list[Student]:
    """Return everyone, in order of name, each with a name and a folder that nobody else has."""
    students = list(_from_submissions(submissions, roster))
    earlier = []
    for name, entry in entries.items():
        known = record.students.get(name, Known())
        member = roster.match([name, known.called], known.account) if roster else None
        earlier.append(Student(name, None, member, [], name, entry, known))
    for old in _link(students, earlier):
        if old.member:
            if not old.entry.is_typed_in:
                continue
            old.notes.append(f"An older row for {old.member.name}: move its marks, and delete it.")
            old.member = None
        students.append(old)
    _give_names(students)
    _give_folders(students)
    return sorted(students, key=lambda student: _in_natural_order(student.name))


def _from_submissions(
    submissions: Sequence[Submission], roster: Roster | None
) -> Iterator[Student]:
    groups: dict[Hashable, list[Submission]] = {m: [] for m in (roster.members if roster else ())}
    for path, found in {os.path.abspath(s.path): s for s in submissions}.items():
        member = roster.match([found.student, *found.aliases], found.account) if roster else None
        groups.setdefault(member or found.account or path, []).append(found)
    for owner, group in groups.items():
        latest, notes = _latest(group) if group else (None, [])
        if latest and latest.late:
            notes.append("Canvas marked it as late.")
        if isinstance(owner, Member):
            yield Student(owner.name, latest, owner, notes)
        elif latest:
            yield Student(latest.student, latest, None, notes)


def _latest(group: Sequence[Submission]) -> tuple[Submission, list[str]]:
    """Return the latest that holds code, and a note if there were others."""
    if len(group) == 1:
        return group[0], []
    numbered = all(submission.upload_number for submission in group)
    *others, latest = sorted(
        group, key=lambda s: (bool(s.code_files), s.upload_number if numbered else 0, s.time)
    )
    rest = ", ".join(map(_dated, others))
    return latest, [f"Of {len(group)} submissions the latest counts: {_dated(latest)}, not {rest}."]


def _dated(submission: Submission) -> str:
    if submission.time < 86_400:
        return submission.path
    return f"{submission.path} ({datetime.fromtimestamp(submission.time):%Y-%m-%d %H:%M})"


def _link(students: Sequence[Student], earlier: Sequence[Student]) -> list[Student]:
    """Give each student their earlier row, and return the rows that are left over."""
    index: dict[Hashable, list[Student]] = defaultdict(list)
    for old in earlier:
        for sign in {old.name, old.known.called, old.known.account, old.member} - {"", None}:
            index[sign].append(old)
    pairs = []
    for new in students:
        signs: list[Hashable] = [new.name, new.member]
        signs += [new.submission.student, new.submission.account] if new.submission else []
        candidates = dict.fromkeys(old for sign in signs for old in index.get(sign, ()))
        pairs += [(new, old) for old in candidates if _may_be_same(new, old)]
    left = dict.fromkeys(earlier)
    for new, old in sorted(pairs, key=lambda pair: _likeness(*pair), reverse=True):
        if new.earlier_name is None and old in left:
            del left[old]
            new.earlier_name, new.entry, new.known = old.name, old.entry, old.known
            new.name = new.name if new.member else old.name
    return list(left)


def _may_be_same(new: Student, old: Student) -> bool:
    if new.submission and new.submission.account and old.known.account:
        return new.submission.account == old.known.account
    return old.member is None or old.member == new.member


def _likeness(new: Student, old: Student) -> tuple[int, bool, bool]:
    """Return what tells namesakes apart: first, how much of the path's end is as it was."""
    path = os.path.abspath(new.submission.path) if new.submission else ""
    ends = [re.split(r"(?:\.zip)?[\\/]", whole)[::-1] for whole in (path, old.known.path)]
    shared = len(os.path.commonprefix(ends)) if path else 0
    return shared, old.entry.is_typed_in, new.name == old.name


def _give_names(students: Sequence[Student]) -> None:
    wanted = {student.name for student in students}
    taken: set[str] = set()
    for student in sorted(students, key=lambda s: (not s.member, s.earlier_name is None)):
        if student.name in taken:
            student.name = _numbered(student.name, lambda name: name in taken or name in wanted)
        taken.add(student.name)
    called = Counter(s.submission.student for s in students if s.submission and not s.member)
    for student in students:
        found = student.submission
        if found and not student.member and called[found.student] > 1:
            student.notes.append(f"Another submission has the same name. This is {found.path}.")


def _give_folders(students: Sequence[Student]) -> None:
    """Name the folders so that they differ even where capitals count for nothing."""
    held = {student.known.folder.casefold() for student in students}
    for student in students:
        own = student.known.folder
        if own and student.name == student.earlier_name:
            student.folder = own
            continue
        student.folder = folder_for(student.name)
        if student.folder.casefold() in held and student.folder != own:
            student.folder = _numbered(student.folder, lambda name: name.casefold() in held)
        held.add(student.folder.casefold())


def folder_for(name: str) -> str:
    """Return the name as one that a folder can have on any system."""
    short = name.encode()[:_FOLDER_BYTES].decode(errors="ignore")
    safe = _UNSAFE_IN_A_PATH.sub("_", short)
    return f"_{safe}_" if _RESERVED.fullmatch(safe) else safe


def _numbered(name: str, is_taken: Callable[[str], bool]) -> str:
    number = 2
    while is_taken(f"{name} ({number})"):
        number += 1
    return f"{name} ({number})"


def _in_natural_order(name: str) -> list[str]:
    return [re.sub("[0-9]+", lambda digits: digits[0].zfill(20), name.casefold()), name]
