"""Deciding which files are whose, in whatever way a class's work is laid out."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from wordsearch import PuzzleError
from wordsearch_lab.grading import names
from wordsearch_lab.grading.trees import File, Folder, Node, files_in

CODE = (".py", ".ipynb")
_PAPERWORK = (".csv", ".tsv", ".xls", ".xlsx", ".ods", ".md", ".json", ".html", ".yml", ".toml")


@dataclass(frozen=True)
class Submission:
    """One student's files, and all that says whose they are."""

    student: str
    path: str
    files: Sequence[File]
    aliases: Sequence[str] = ()  # other names, best first, to look up in a roster
    account: str = ""  # in Canvas or Moodle
    late: bool = False
    signed: str = ""  # the name given to hand_in()
    named_for_student: bool = False  # its file lies beside the others', so may have any name

    @property
    def code_files(self) -> list[File]:
        return [file for file in self.files if file.suffix in CODE]

    @property
    def time(self) -> float:
        return max((file.time for file in self.code_files or self.files), default=0)

    @property
    def upload_number(self) -> int:
        """Canvas's number for the last upload, which is a better guide than a download's time."""
        return max(map(upload_number, self.files), default=0)


def upload_number(file: File) -> int:
    """Return Canvas's number for the upload that the file is, or came in; otherwise 0."""
    uploads = map(names.parse_upload, re.split(r"[\\/]", file.path))
    return max((upload.number for upload in uploads if upload), default=0)


def as_one(node: Node) -> Submission:
    """Return everything at a path as the work of one student."""
    return _submission([node], _folder_around(node), loose=isinstance(node, File))


@dataclass
class Finder:
    """Finds submissions. What a file defines tells a student's work from a stray script."""

    exercises: Iterable[str]
    ignored: list[str] = field(default_factory=list)  # the paths of files that are nobody's

    def __post_init__(self) -> None:
        self._sign_of_work = re.compile(rf'def ({"|".join(self.exercises)})\b|"wordsearch":')

    def find(self, *roots: Node) -> list[Submission]:
        """Return the submissions at the paths that the instructor gave."""
        found: list[Submission] = []
        files: dict[str, list[Node]] = {}  # a shell may list one student's lessons one by one
        for root in roots:
            if isinstance(root, Folder):
                found += self._in_heap(root, _folder_around(root))
            else:
                path = os.path.abspath(root.path)
                is_part = root.suffix == ".ipynb" and names.is_expected(root.name)
                files.setdefault(os.path.dirname(path) if is_part else path, []).append(root)
        for nodes in files.values():
            found.append(_submission(nodes, _folder_around(nodes[0]), loose=True))
        return found

    def _in_heap(self, folder: Folder, outer: Sequence[str]) -> Iterator[Submission]:
        """Yield the submissions in a folder that may well be a class's."""
        if self._is_one(folder):
            yield _submission([folder], outer)
            return
        children = [child for child in folder.children if not self._is_stray(child)]
        groups = _by_owner(children)
        around = [folder.name, *outer] if len(groups) == 1 else []
        for nodes in groups:
            first = nodes[0]
            if isinstance(first, File) or len(nodes) > 1 or names.parse_upload(first.name):
                yield _submission(nodes, around, loose=isinstance(first, File))
            elif len(children) == 1:
                yield from self._in_heap(first, around)
            elif self._is_heap(first):
                yield from self._in_heap(first, ())
            else:
                yield _submission(nodes, ())

    def _is_stray(self, node: Node) -> bool:
        """Return whether a file among the submissions is paperwork, and note it if so."""
        if isinstance(node, Folder) or node.suffix in (*CODE, ".zip") or _may_be_a_student(node):
            return False
        self.ignored.append(node.path)
        return True

    def _is_one(self, folder: Folder) -> bool:
        """Return whether a folder that might be a class's is one student's after all."""
        if _has_hand_in(folder) or (names.parse_upload(folder.name) and folder.children):
            return True
        if not folder.children or any(names.parse_upload(c.name) for c in folder.children):
            return False
        if len(folder.children) == 1 and isinstance(folder.children[0], Folder):
            return False  # it only wraps the folder that will tell
        if _has_expected_file(folder):
            others = [child for child in folder.children if self._people(child)]
            if any(isinstance(other, Folder) and not other.is_zip for other in others):
                return False
            return len(set().union(*map(self._people, others))) < 2
        if any(map(_may_be_a_student, folder.children)) or self._people_in(folder):
            return False
        with_work = [child for child in folder.children if self._has_work(child)]
        has_code = any(file.suffix in CODE for file in files_in(folder))
        return has_code and (len(with_work) < 2 or _are_different_lessons(with_work))

    def _is_heap(self, folder: Folder) -> bool:
        """Return whether a folder inside a class's holds students, as a section's does."""
        if any(names.parse_upload(child.name) for child in folder.children):
            return True
        if self._is_someones(folder):
            return False
        return len(self._people_in(folder)) > (1 if names.personal_part(folder.name) else 0)

    def _is_someones(self, folder: Folder) -> bool:
        """Return whether a folder's own files show it to be one student's, whatever is below."""
        if _has_expected_file(folder):
            return bool(names.personal_part(folder.name)) or self._is_one(folder)
        return _has_hand_in(folder)

    def _people_in(self, folder: Folder) -> set[str]:
        return set().union(*map(self._people, folder.children))

    def _people(self, node: Node) -> set[str]:
        """Return the different names under which there is work, at or below the node."""
        inside: set[str] = set()
        if isinstance(node, Folder) and not self._is_someones(node):
            inside = self._people_in(node)
        name = names.personal_part(_bare_name(node))
        if isinstance(node, Folder) and _has_hand_in(node):
            name = name or _signature(files_in(node))
        return {name} if name and len(inside) < 2 and self._has_work(node) else inside

    def _has_work(self, node: Node) -> bool:
        for file in files_in(node):
            if names.is_expected(file.name):
                return True
            if file.suffix in CODE:
                with suppress(PuzzleError):  # without the zero bytes, UTF-16 reads as ASCII
                    if self._sign_of_work.search(file.read().replace(b"\0", b"").decode("latin-1")):
                        return True
        return False


def _bare_name(node: Node) -> str:
    return names.stem(node.name) if isinstance(node, File) else node.name


def _has_hand_in(folder: Folder) -> bool:
    return any(child.name == names.HAND_IN for child in folder.children)


def _has_expected_file(folder: Folder) -> bool:
    return any(isinstance(c, File) and names.is_expected(c.name) for c in folder.children)


def _may_be_a_student(node: Node) -> bool:
    if names.parse_upload(node.name):
        return True
    is_paperwork = isinstance(node, File) and node.suffix in _PAPERWORK
    return not is_paperwork and bool(names.personal_part(_bare_name(node)))


def _are_different_lessons(nodes: Sequence[Node]) -> bool:
    code = [file.name for node in nodes for file in files_in(node) if file.suffix in CODE]
    return len(set(code)) == len(code) and all(name.endswith(".ipynb") for name in code)


def _by_owner(nodes: Sequence[Node]) -> list[list[Node]]:
    """Group what lies side by side: one account's uploads, or files of one name."""
    groups: dict[tuple[str, str], list[Node]] = {}
    for number, node in enumerate(nodes):
        if upload := names.parse_upload(node.name):
            owner = ("account", upload.account)
        elif isinstance(node, Folder):
            owner = ("folder", str(number))
        elif node.suffix == ".ipynb":
            owner = ("file", names.personal_part(_bare_name(node)))
        else:
            owner = ("file", _bare_name(node))
        groups.setdefault(owner, []).append(node)
    return list(groups.values())


def _folder_around(node: Node) -> list[str]:
    """Return the name of the folder that a path lies in, if everyone's file has the path's name."""
    is_hand_in = isinstance(node, Folder) and node.is_zip and _has_hand_in(node)
    if not is_hand_in and not names.is_expected(node.name) and node.name != "my-lessons":
        return []
    return [os.path.basename(os.path.dirname(os.path.abspath(node.path)))]


def _signature(files: Iterable[File]) -> str:
    """Return the name in the newest hand_in.json."""
    for file in sorted(files, key=lambda file: (upload_number(file), file.time), reverse=True):
        if file.name == names.HAND_IN:
            with suppress(ValueError, AttributeError, RecursionError):
                student = json.loads(file.read()).get("student")
                return student if isinstance(student, str) and student.isprintable() else ""
    return ""


def _submission(nodes: Sequence[Node], outer: Sequence[str], loose: bool = False) -> Submission:
    """Return the nodes as one submission. If they name nobody, a folder around them may."""
    first = nodes[0]
    files = [file for node in nodes for file in files_in(node)]
    signed = _signature(files)
    found = Submission(_bare_name(first), first.path, files, signed=signed)
    if uploads := [upload for node in nodes if (upload := names.parse_upload(node.name))]:
        student, account = names.tidy(uploads[0].student), uploads[0].account
        late = any(upload.late for upload in uploads)
        return replace(found, student=student, aliases=[signed], account=account, late=late)
    own = found.student
    if len({_bare_name(node) for node in nodes}) > 1:
        own = names.personal_part(own)
    choices = [signed, own] if re.search("hand.?in", own, re.IGNORECASE) else [own, signed]
    personal = [name for name in [*choices, *outer] if names.personal_part(name)]
    folders = outer if names.is_expected(first.name) else []
    student = names.tidy([*personal, *folders, found.student][0]) or "unnamed"
    aliases = [own, *outer[:1], *_names_below(first), signed]
    return replace(found, student=student, aliases=aliases, named_for_student=loose)


def _names_below(node: Node) -> Iterator[str]:
    if isinstance(node, Folder):
        for child in node.children:
            if any(file.suffix in CODE for file in files_in(child)):
                yield _bare_name(child)
                yield from _names_below(child)
