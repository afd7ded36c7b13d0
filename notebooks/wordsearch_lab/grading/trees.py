"""Folders and zips as one kind of tree. A zip is read in place, so nothing in it reaches disk."""

import io
import os
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from pathlib import Path

from wordsearch import PuzzleError

MAX_BYTES = 20_000_000  # of one submission
TOO_BIG = "is over the limit of 20 MB"
RECORD = ".record.json"  # marks a folder as the grader's own output

_MAX_ENTRIES = 200_000
_MAX_DEPTH = 40
_MAX_ZIP_DEPTH = 4
_CLASS_SIZED = 50  # a zip with more entries stays open, since opening it takes a step for each
_CLUTTER = {"__macosx", "__pycache__", "node_modules", "site-packages", "thumbs.db", "desktop.ini"}
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)


@dataclass(frozen=True)
class File:
    """A file on disk or in a zip. `read` raises PuzzleError with words that follow its name."""

    name: str
    path: str
    time: float
    read: Callable[[], bytes]

    @property
    def suffix(self) -> str:
        return os.path.splitext(self.name)[1].lower()


@dataclass
class Folder:
    """A folder or a zip. A zip's name has no extension."""

    name: str
    path: str
    is_zip: bool = False
    children: list["File | Folder"] = field(default_factory=list)


Node = File | Folder


def files_in(node: Node) -> Iterator[File]:
    """Yield every file at or below the node."""
    if isinstance(node, File):
        yield node
    else:
        for child in node.children:
            yield from files_in(child)


def open_tree(path: Path, stack: ExitStack, skip: Path | None = None) -> Node:
    """Return what lies at the path, less the folder to skip. The stack closes the open zips."""
    return _Walker(stack, skip).on_disk(path, above=())


@dataclass
class _Walker:
    stack: ExitStack
    skip: Path | None

    def on_disk(self, path: Path, above: tuple[str, ...]) -> Node:
        name = _readable(Path(os.path.abspath(path)).name)
        try:
            if path.is_dir():
                return self._folder(path, name, above)
            file = File(name, str(path), path.stat().st_mtime, partial(_read_disk, path))
        except OSError as error:
            return _unreadable(name, str(path), 0, f"cannot be read: {error.strerror}")
        if file.suffix == ".zip" and path.is_file():
            return self._zip(file, lambda: zipfile.ZipFile(path), depth=1, budget=None)
        return file

    def _folder(self, path: Path, name: str, above: tuple[str, ...]) -> Folder:
        folder, real = Folder(name, str(path)), os.path.realpath(path)
        if real not in above and len(above) < _MAX_DEPTH:  # a link may lead back up
            for child in sorted(path.iterdir()):
                if not _is_clutter(child.name) and not self._is_skipped(child):
                    folder.children.append(self.on_disk(child, (*above, real)))
        return folder

    def _is_skipped(self, path: Path) -> bool:
        if not os.path.isdir(path):
            return False
        if self.skip and os.path.realpath(path) == os.path.realpath(self.skip):
            return True
        return any(os.path.exists(path / marker) for marker in (RECORD, "pyvenv.cfg"))

    def _zip(
        self,
        file: File,
        opener: Callable[[], zipfile.ZipFile],
        depth: int,
        budget: "_Budget | None",
    ) -> Node:
        """Return the zip as a folder or, if it is faulty, as a file that says why when read."""
        try:
            with opener() as archive:
                members = archive.infolist()
            if len(members) > _MAX_ENTRIES or depth > _MAX_ZIP_DEPTH:
                raise PuzzleError("holds too many files, or too many zips inside zips")
            kept_open = None
            if len(members) > _CLASS_SIZED and depth == 1:
                kept_open = self.stack.enter_context(opener())
            root = Folder(file.name[: -len(".zip")], file.path, is_zip=True)
            folders: dict[tuple[str, ...], Folder] = {(): root}
            for member in sorted(members, key=lambda member: member.filename):
                parts = _parts(member)
                if not parts or any(map(_is_clutter, parts)):
                    continue
                if member.filename.endswith(("/", "\\")):
                    _folder_at(parts, folders)
                    continue
                read = partial(_read_member, opener, kept_open, member)
                inner = File(parts[-1], "/".join([file.path, *parts]), _time(member), read)
                node = self._in_zip(inner, member.file_size, depth, budget)
                _folder_at(parts[:-1], folders).children.append(node)
            return root
        except PuzzleError as error:
            cause = str(error)
        except OSError as error:
            cause = f"cannot be read: {error.strerror}"
        except _DAMAGE:
            cause = "is damaged, or is not a zip"
        return _unreadable(file.name, file.path, file.time, cause)

    def _in_zip(self, file: File, size: int, depth: int, budget: "_Budget | None") -> Node:
        if budget:
            budget.spend(size if file.suffix in (".zip", ".py", ".ipynb") else 0)
        if file.suffix != ".zip":
            return file
        return self._zip(
            file, lambda: zipfile.ZipFile(io.BytesIO(file.read())), depth + 1, budget or _Budget()
        )


@dataclass
class _Budget:
    """What a zip inside a zip may still expand to, counting all the zips inside it."""

    left: int = MAX_BYTES

    def spend(self, size: int) -> None:
        self.left -= max(size, 1000)  # so that a host of empty files runs out too
        if self.left < 0:
            raise PuzzleError(f"{TOO_BIG} when unpacked")


def _is_clutter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in _CLUTTER


def _readable(name: str) -> str:
    """Return a file's name as text that can be printed and saved, with accents composed."""
    with suppress(UnicodeError):
        raw = name.encode("utf-8", "surrogateescape")
        if raw.decode("utf-8", "replace") != name:
            name = raw.decode("cp1252", "replace")
    return unicodedata.normalize("NFC", name.encode("utf-8", "replace").decode("utf-8"))


def _parts(member: zipfile.ZipInfo) -> tuple[str, ...]:
    name = member.filename
    if not member.flag_bits & 0x800:  # macOS writes UTF-8 without setting the flag that says so
        with suppress(UnicodeError):
            name = name.encode("cp437").decode("utf-8")
    parts = _readable(name).replace("\\", "/").split("/")
    return tuple(part for part in parts if part not in ("", ".", ".."))[-_MAX_DEPTH:]


def _folder_at(parts: tuple[str, ...], folders: dict[tuple[str, ...], Folder]) -> Folder:
    if parts not in folders:
        parent = _folder_at(parts[:-1], folders)
        folders[parts] = Folder(parts[-1], f"{parent.path}/{parts[-1]}")
        parent.children.append(folders[parts])
    return folders[parts]


def _time(member: zipfile.ZipInfo) -> float:
    try:
        return datetime(*member.date_time).timestamp()
    except (ValueError, OSError):
        return 0


def _unreadable(name: str, path: str, time: float, cause: str) -> File:
    def read() -> bytes:
        raise PuzzleError(cause)

    return File(name, path, time, read)


def _read_disk(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise PuzzleError("is not an ordinary file")
        if path.stat().st_size > MAX_BYTES:
            raise PuzzleError(TOO_BIG)
        return path.read_bytes()
    except OSError as error:
        raise PuzzleError(f"cannot be read: {error.strerror}") from None


def _read_member(
    opener: Callable[[], zipfile.ZipFile], archive: zipfile.ZipFile | None, member: zipfile.ZipInfo
) -> bytes:
    if member.file_size > MAX_BYTES:
        raise PuzzleError(TOO_BIG)
    if member.flag_bits & 0x1:
        raise PuzzleError("is locked with a password")
    # zipfile bounds what it expands for these two methods only.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise PuzzleError("is packed by an unusual method: zip it again with the default one")
    try:
        with ExitStack() as stack:
            archive = archive or stack.enter_context(opener())
            return stack.enter_context(archive.open(member)).read(member.file_size + 1)
    except (OSError, *_DAMAGE):
        raise PuzzleError("is damaged inside its zip") from None
