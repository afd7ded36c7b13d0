"""What the name of a file or a folder says about whose it is."""

import re
import unicodedata
from dataclasses import dataclass

SCRIPT = "word_search.py"
HAND_IN = "hand_in.json"

# Canvas: name_LATE_user_upload_file, where a text entry or a link has no upload number.
_CANVAS = re.compile(
    r"(?P<name>\D+?|[^_]+)_(?P<late>late_)?(?P<id>\d+)_"
    r"(?:(?P<upload>\d+)_(?P<file>.+)|(?P<entry>text|link)\.html)",
    re.IGNORECASE,
)
_MOODLE = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)")
_DATED = re.compile(r"_(19|20)\d\d_[01]?\d_[0-3]?\d(?!\d)")  # which only looks like Canvas's

_LESSON = (
    r"\d\d[ _-](?:start.here|grids|extract|find|generation|word.sudoku|smarter.search|word.hunt"
    r"|draw.and.print)"
)
# Words that describe work or a heap of it, and so name nobody.
_IMPERSONAL_WORDS = (
    r"word.?search(?:es)?|hand.?in|my.?lessons|lessons?|notebooks?|private|exercises?|untitled"
    r"|home.?work|hw|assignments?|project|proj|lab|python|code|src|source|main|files?|data|docs?"
    r"|submissions?|uploads?|downloads?|desktop|documents|archive|new.folder|starter|template"
    r"|solutions?|answers?|tests?|tester|helpers?|utils?|readme|notes|handout|autograder"
    r"|copy|backup|old|new|final|fixed|draft|late|resubmi(?:t|tted|ssion)|attempt|try|version"
    r"|v(?=\d)|class|(?:section|group|period)(?:[ _-]?[a-z](?![a-z]))?"
)
_IMPERSONAL = re.compile(
    rf"(?<![^\W_])(?:{_LESSON}|(?:{_IMPERSONAL_WORDS})(?:[ _-]?\d+(?:\.\d+)*)?)(?![^\W_])|\(\d+\)",
    re.IGNORECASE,
)
_OWN_NAME = re.compile(
    rf"word_search( ?\(\d+\)|-\d+)*\.py|({_LESSON}|private).*\.ipynb", re.IGNORECASE
)


@dataclass(frozen=True)
class Upload:
    """What Canvas or Moodle wrote into a name when the class's work was downloaded."""

    student: str
    account: str  # such as "canvas:1234"
    file: str  # the name that the student gave it
    number: int = 0  # Canvas numbers its uploads in order
    late: bool = False


def parse_upload(name: str) -> Upload | None:
    """Return the parts of a name that Canvas or Moodle made, or None for any other name."""
    if match := _MOODLE.fullmatch(name):
        return Upload(match["name"], f"moodle:{match['id']}", match["file"])
    if (match := _CANVAS.fullmatch(name)) and not _DATED.match(name, match.end("name")):
        if personal_part(match["name"]):
            file = match["file"] or f"{match['entry']}.html"
            number, late = int(match["upload"] or 0), bool(match["late"])
            return Upload(match["name"], f"canvas:{match['id']}", file, number, late)
    return None


def as_handed_in(name: str) -> str:
    """Return a file's name as it was before Canvas or Moodle added to it."""
    upload = parse_upload(name)
    return upload.file if upload and upload.file else name


def is_expected(name: str) -> bool:
    """Return whether this is word_search.py or a lesson, perhaps as a browser renames a copy."""
    return bool(_OWN_NAME.fullmatch(name))


def lesson_of(name: str) -> str:
    """Return "02" for a name such as "copy of 02_extract.ipynb", and "" if it names no lesson."""
    match = re.search(_LESSON, name, re.IGNORECASE)
    return match[0][:2] if match else ""


def stem(name: str) -> str:
    """Return a file's name without its extension, or both of them in `name.py.txt`."""
    return re.sub(r"(?<=.)(\.py|\.ipynb|\.tar)?\.\w{1,5}$", "", name, flags=re.IGNORECASE)


def personal_part(name: str) -> str:
    """Return what may name a person: "student01" of "student01_hw2 (1)", and "" of "hw2"."""
    return _IMPERSONAL.sub("", name).strip(" _-.()")


def tidy(name: str) -> str:
    """Return the name on one line, with single spaces."""
    shown = "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in name)
    return " ".join(unicodedata.normalize("NFC", shown).split())


def squeezed(name: str) -> str:
    """Return only the letters and digits, with no case and no accents, for comparing names."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))
