"""Starting the student's process, talking to it, and making sure that it ends."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import cloudpickle
import psutil

import wordsearch
import wordsearch_lab
from wordsearch_lab.checking.limits import MEMORY

Reply = dict[str, Any]

_START = (
    "import sys; sys.path[:] = sys.argv[1:];"
    "from wordsearch_lab.checking.child.serving import Server; Server().serve()"
)
_NEEDED_TO_START = ("SYSTEMROOT", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME")
_MARKER = "WORDSEARCH_CHILD"
_SECONDS_TO_START = 60
_SECONDS_OF_GRACE = 2  # the child reports its own time-out, with the line, if it still can
_MOST_REPLY_BYTES = 50_000_000


class Child:
    """A fresh Python in an empty folder. This keeps accidents in; it is no sandbox."""

    def __init__(self) -> None:
        self._folder = os.path.realpath(tempfile.mkdtemp(prefix="wordsearch-"))
        self._older_pids = set(psutil.pids())
        self._talk: threading.Thread | None = None
        self.is_alive = True
        self._process = subprocess.Popen(
            [sys.executable, "-S", "-X", "utf8", "-c", _START, *_import_path()],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=self._folder,
            env=self._environment(),
            start_new_session=True,
        )

    def ask(self, request: str, seconds: float, **options: Any) -> list[Reply]:
        """Return the replies. If the process had to end, the last one is "fatal" and says why."""
        lines: list[Any] = []
        message = cloudpickle.dumps((request, seconds, options))
        # Pipes cannot be read with a time limit on Windows, so a thread does the waiting.
        self._talk = threading.Thread(target=self._exchange, args=(message, lines), daemon=True)
        self._talk.start()
        try:
            stop = self._watch(self._talk, lines, seconds)
        except BaseException:
            self.close()
            raise
        if lines[-1:] != ["done"]:
            self.close()
        replies = [line for line in lines if isinstance(line, dict)]
        if not self.is_alive and not (replies and replies[-1].get("fatal")):
            kind = "memory" if "too much" in lines else stop
            replies.append({"problem": {"kind": kind}, "fatal": True})
        return replies

    def close(self) -> None:
        """End the process and all that it started, and remove its folder."""
        if not self.is_alive:
            return
        self.is_alive = False
        family = self._family()
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
        for _ in range(10):
            for process in family:
                with suppress(psutil.Error):
                    process.kill()
            if not (family := self._strays()):
                break
        if self._talk:
            self._talk.join(1)
        if not (self._talk and self._talk.is_alive()):  # closing a pipe in use would wait for it
            for pipe in (self._process.stdin, self._process.stdout):
                assert pipe
                with suppress(OSError):
                    pipe.close()
        shutil.rmtree(self._folder, ignore_errors=True)

    def _exchange(self, message: bytes, lines: list[Any]) -> None:
        assert self._process.stdin and self._process.stdout
        room = _MOST_REPLY_BYTES
        with suppress(OSError, ValueError, RecursionError):  # it died, or it wrote nonsense
            self._process.stdin.write(cloudpickle.dumps(message))
            self._process.stdin.flush()
            while lines[-1:] != ["done"]:
                line = self._process.stdout.readline(room)
                room -= len(line)
                if not room:
                    lines.append("too much")
                lines.append(json.loads(line))

    def _watch(self, talk: threading.Thread, lines: list[Any], seconds: float) -> str:
        """Wait for the talk to end. Return what went wrong, supposing that it was cut short."""
        deadline, has_started = time.monotonic() + _SECONDS_TO_START, False
        while True:
            talk.join(0.1)
            if not talk.is_alive():
                return "died"
            if lines and not has_started:
                deadline, has_started = time.monotonic() + seconds + _SECONDS_OF_GRACE, True
            if self._process.poll() is not None:
                return "died"
            if time.monotonic() > deadline:
                return "timeout"
            if self._memory() > MEMORY:
                return "memory"

    def _family(self) -> list[psutil.Process]:
        try:
            process = psutil.Process(self._process.pid)
            return [process, *process.children(recursive=True)]
        except psutil.Error:
            return []

    def _memory(self) -> int:
        total = 0
        for process in self._family():
            with suppress(psutil.Error):
                total += process.memory_info().rss
        return total

    def _strays(self) -> list[psutil.Process]:
        """Return processes that have left the family, known by our folder or our marker."""
        strays = []
        for pid in set(psutil.pids()) - self._older_pids:
            with suppress(psutil.Error, OSError):
                process = psutil.Process(pid)
                if self._folder in (process.cwd(), process.environ().get(_MARKER)):
                    strays.append(process)
        return strays

    def _environment(self) -> dict[str, str]:
        return {
            **{name: os.environ[name] for name in _NEEDED_TO_START if name in os.environ},
            **dict.fromkeys((_MARKER, "HOME", "USERPROFILE", "TMPDIR", "TEMP"), self._folder),
            "PATH": os.defpath,
            "PYTHONHASHSEED": "0",  # sets come out in the same order in every run
            "MPLBACKEND": "agg",
            # Memory that is reserved for threads would count against the limit.
            "OPENBLAS_NUM_THREADS": "1",
            "MALLOC_ARENA_MAX": "1",
        }


def _import_path() -> list[str]:
    """Return where the child looks for modules: where we do, but not in the current folder."""
    homes = [Path(wordsearch.__file__).parent, Path(wordsearch_lab.__file__).parent.parent]
    here = os.getcwd()
    folders = [os.path.abspath(folder) for folder in sys.path]
    needed = [os.path.abspath(home) for home in homes]
    return list(dict.fromkeys(f for f in folders + needed if f != here or f in needed))
