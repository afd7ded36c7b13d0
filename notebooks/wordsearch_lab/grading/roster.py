"""Who is in the class: a list of students, or a gradebook exported from Canvas or Moodle."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from wordsearch import PuzzleError
from wordsearch_lab.grading import names, tables

Kind = Literal["plain", "canvas", "moodle", "moodle worksheet"]

_ID_TITLES = (
    *("id", "student id", "id number", "sid", "sis user id", "sis login id", "login", "username"),
    *("netid", "email", "e-mail", "email address", "name", "full name"),
)
_CANVAS_TEST_STUDENT = ("Student, Test", "Test Student")


@dataclass(frozen=True)
class Member:
    """A student on the roster."""

    name: str  # unlike any other member's
    line: int
    spellings: tuple[str, ...]  # of the name
    ids: tuple[str, ...]
    account: str = ""  # in Canvas or Moodle


class Roster:
    """The members of a class, and the table that they were read from."""

    def __init__(self, path: Path) -> None:
        needs = "a student column, or the columns of a Canvas or Moodle export"
        self.table = tables.read_table(path, _kind, needs)
        self.kind = _kind(set(map(tables.plain_title, self.table.header))) or "plain"
        self.members = _told_apart(list(self._read_members()))
        if not self.members:
            raise PuzzleError(f"{path}: the roster lists no students")
        self._by_account = {member.account: member for member in self.members if member.account}
        self._exactly: dict[str, set[Member]] = defaultdict(set)
        self._loosely: dict[str, set[Member]] = defaultdict(set)
        for member in self.members:
            for name in (member.name, *member.spellings, *member.ids):
                self._exactly[name].add(member)
                self._loosely[names.squeezed(name)].add(member)

    def match(self, aliases: Sequence[str], account: str = "") -> Member | None:
        """Return the one member with this account, or else with the first name that is known."""
        system, _, number = account.partition(":")
        if self._by_account and system and self.kind.startswith(system):
            return self._by_account.get(account)
        for name in filter(None, _ways_to_read(aliases)):
            found = self._exactly.get(name)
            if not found and names.squeezed(name):
                found = self._loosely.get(names.squeezed(name))
            if found:
                found = {m for m in found if number in m.ids} if len(found) > 1 else found
                return next(iter(found)) if len(found) == 1 else None
        return None

    def cell(self, line: int, *titles: str) -> str:
        """Return what a line of the roster has in the first of these columns."""
        place = self.table.column(*titles)
        text = "" if place is None else names.tidy(self.table.rows[line][place])
        return re.sub(r"^(\d+)\.0$", r"\1", text)  # an id that some program took for a float

    def _read_members(self) -> Iterator[Member]:
        for line in self.table.rows:
            first = self.cell(line, "first name", "firstname")
            last = self.cell(line, "last name", "lastname", "surname")
            name = self.cell(line, "student", "full name") or f"{first} {last}".strip()
            ids = [self.cell(line, title) for title in _ID_TITLES]
            account = ""
            if self.kind == "canvas":
                account = f"canvas:{self.cell(line, 'id')}"
                if name in _CANVAS_TEST_STUDENT or not any(ids):  # or the row of Points Possible
                    continue
            elif self.kind == "moodle worksheet":
                number = re.sub(r"\D", "", self.cell(line, "identifier"))
                account, name = f"moodle:{number}", name or self.cell(line, "identifier")
                ids.append(number)
            ids = [known for known in ids if known and known != name]
            if not name and not ids:
                raise PuzzleError(f"{self.table.path}: line {line}: the student has no name")
            family, _, given = name.partition(",")
            spellings = [name, f"{given} {family}", f"{first} {last}", f"{last} {first}"]
            spellings.append(" ".join(name.rpartition(" ")[::-1]))  # as Canvas names its files
            ids += [email.partition("@")[0] for email in [name, *ids] if "@" in email[1:]]
            spelt = tuple(filter(None, map(names.tidy, spellings)))
            yield Member(name or ids[0], line, spelt, tuple(ids), account)


def _kind(titles: set[str]) -> Kind | None:
    is_named = "student" in titles or {"lastname", "firstname"} <= titles
    if is_named and {"id", "section"} <= titles and titles & {"sis login id", "sis user id"}:
        return "canvas"
    if is_named and {"id", "section"} <= titles and titles & {"current score", "final score"}:
        return "canvas"
    if {"identifier", "grade", "maximum grade"} <= titles:
        return "moodle worksheet"
    if "student" in titles:
        return "plain"
    if "first name" in titles and titles & {"last name", "surname"}:
        return "moodle" if titles & {"email address", "id number", "username"} else "plain"
    return None


def _told_apart(members: list[Member]) -> list[Member]:
    """Return the members without repeated lines, and with an id added to each shared name."""
    distinct = list({(m.name, m.ids): m for m in members}.values())
    counts = Counter(member.name for member in distinct)
    labels = Counter((member.name, member.ids[:1]) for member in distinct)

    def label(member: Member) -> str:
        is_enough = member.ids and labels[member.name, member.ids[:1]] == 1
        return member.ids[0] if is_enough else f"line {member.line}"

    return [
        replace(member, name=f"{member.name} ({label(member)})")
        if counts[member.name] > 1
        else member
        for member in distinct
    ]


def _ways_to_read(aliases: Sequence[str]) -> Iterator[str]:
    """Yield the names as they are, then without words like "late", then without a date."""
    yield from aliases
    personal = [names.personal_part(alias) for alias in aliases]
    yield from personal
    yield from (re.sub(r"([ _.-]+[0-9][0-9T]*)+$", "", name) for name in personal)
