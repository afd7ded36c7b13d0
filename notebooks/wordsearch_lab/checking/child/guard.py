"""Running student code within limits on time, memory, output and input."""

import builtins
import io
import sys
import threading
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from types import FrameType
from typing import Any, NoReturn

from wordsearch_lab.checking.child.channel import Channel
from wordsearch_lab.checking.limits import MEMORY, PRINTED

Place = tuple[FrameType, int]  # a frame, and the line that it is at
Report = dict[str, Any]  # the fields of a Problem

_LARGEST_FILE = 50_000_000
_MOST_CPU_SECONDS = 900  # ends a process whose parent was killed, if nothing else can


class Guard:
    """Runs code, and ends the process with a report when that code goes too far."""

    def __init__(self, channel: Channel) -> None:
        self.student_files: set[str] = set()
        self._channel = channel
        self._output = _Output(lambda: self.stop("flood"))
        self._stdout = sys.stdout = sys.__stdout__ = self._new_stdout()  # type: ignore[misc]
        sys.stdin = _Keyboard(lambda: self.stop("input"))
        builtins.input = lambda prompt="": self.stop("input")
        _set_limit("RLIMIT_AS", MEMORY)
        _set_limit("RLIMIT_FSIZE", _LARGEST_FILE)
        _set_limit("RLIMIT_CPU", _MOST_CPU_SECONDS)
        _set_limit("RLIMIT_CORE", 0)

    @contextmanager
    def allowance(self, seconds: float) -> Iterator[None]:
        """Give everything in the block one allowance of time and of output."""
        self._output.room = PRINTED
        alarm = threading.Timer(seconds, self._time_is_up)
        alarm.start()
        self._channel.send("started")
        try:
            yield
        finally:
            alarm.cancel()

    def run(self, action: Callable[..., Any], *args: Any) -> tuple[Any, str, Report | None]:
        """Return the action's result, what it printed, and a report if it raised an exception."""
        result, report = None, None
        try:
            result = action(*args)
        except MemoryError as error:
            _set_limit("RLIMIT_AS", 2 * MEMORY)  # room to write the report
            self.stop("memory", places=traceback.walk_tb(error.__traceback__))
        except BaseException as error:
            report = self._report_on(error)
        return result, self._take_printed(), report

    def stop(self, kind: str, error: str = "", places: Iterable[Place] | None = None) -> NoReturn:
        """Report why the student's code may not go on, and end the process."""
        where = self._last_student_line(_main_stack() if places is None else places)
        printed = self._output.data[:2000].decode("utf-8", "replace")
        report = {"kind": kind, "error": error, **where}
        self._channel.send_last({"problem": report, "printed": printed, "fatal": True})

    def _time_is_up(self) -> None:
        # The endless loop is in the deepest call that stays; the calls that it makes come and go.
        staying = _main_stack()
        for _ in range(20):
            time.sleep(0.003)
            frames = {frame for frame, _line in _main_stack()}
            staying = [place for place in staying if place[0] in frames]
        self.stop("timeout", places=staying)

    def _report_on(self, error: BaseException) -> Report:
        report = {"kind": "exit" if isinstance(error, SystemExit) else "crash"}
        report["error"] = type(error).__name__
        with suppress(Exception):
            report["message"] = str(error.msg if isinstance(error, SyntaxError) else error)[:500]
        if isinstance(error, SyntaxError) and error.filename in self.student_files:
            return {**report, "file": error.filename, "line_number": error.lineno or 0}
        places = list(traceback.walk_tb(error.__traceback__))
        if isinstance(error, RecursionError):
            # The last line is only where the room ran out. The fault is in the one that repeats.
            visits = Counter((frame.f_code, line) for frame, line in places)
            places.sort(key=lambda place: visits[place[0].f_code, place[1]])
        return {**report, **self._last_student_line(places)}

    def _last_student_line(self, places: Iterable[Place]) -> Report:
        for frame, line_number in reversed(list(places)):
            if frame.f_code.co_filename in self.student_files:
                file, function = frame.f_code.co_filename, frame.f_code.co_name
                return {"file": file, "line_number": line_number or 0, "function": function}
        return {}

    def _new_stdout(self) -> "io.TextIOWrapper[Any]":
        return io.TextIOWrapper(self._output, "utf-8", "backslashreplace", newline="\n")

    def _take_printed(self) -> str:
        for stream in (self._stdout, sys.stdout):
            with suppress(Exception):
                stream.flush()
        if getattr(sys.stdout, "buffer", None) is not self._output:  # the student replaced it
            sys.stdout = self._new_stdout()
        printed = self._output.data.decode("utf-8", "replace")
        self._output.data.clear()
        return printed


class _Output(io.RawIOBase):
    """Collects what is printed."""

    def __init__(self, on_flood: Callable[[], object]) -> None:
        self.data = bytearray()
        self.room = PRINTED
        self._on_flood = on_flood

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.data += data[: self.room]
        self.room -= len(data)
        if self.room < 0:
            self._on_flood()
        return len(data)

    def close(self) -> None:
        """Stay open: one function closing its output must not cost the next one."""


class _Keyboard(io.StringIO):
    """Standard input, at which nobody is sitting."""

    def __init__(self, on_read: Callable[[], NoReturn]) -> None:
        super().__init__()
        self._on_read = on_read

    def read(self, *_size: object) -> NoReturn:
        self._on_read()

    readline = readlines = __next__ = read


def _main_stack() -> list[Place]:
    """Return the calls in progress in the main thread, outermost first."""
    frame = sys._current_frames()[threading.main_thread().ident or 0]
    return list(traceback.walk_stack(frame))[::-1]


def _set_limit(name: str, limit: int) -> None:
    """Ask the system to hold a limit. Where it cannot, the parent's own watch is enough."""
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            which = getattr(resource, name)
            resource.setrlimit(which, (limit, resource.getrlimit(which)[1]))
