"""How fast `wordsearch grade` is beside nbgrader, and how it grows with the class.

Each class is one zip in Canvas's layout. No two submissions share any function's text, and half
have one or two wrong functions. None loops: a time-out is a fixed wait, not work. The time is the
whole command's, start-up and every page included. Memory is the peak, sampled ten times a second,
of the main process and of all its processes together.

The peer is `nbgrader autograde` on the assignment of `nbgrader quickstart` (two notebooks), with
the model answers handed in. It runs on one core, as it does for its users, and its time leaves
out making the assignment and the feedback. The target is 8 times its rate.

    python tests/benchmarks/bench_grade.py [--sizes 100 1000] [--peer-size 8] [--nbgrader PATH]
"""

import argparse
import os
import re
import shutil
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from classes import WRONG, read_grades, script, zipped
from wordsearch_lab.grading.rubric import make_rubric
from wordsearch_lab.grading.workers import cores

TARGET = 8


@dataclass
class Cost:
    seconds: float
    cpu_seconds: float  # Windows does not report it, and gives 0
    main_bytes: int
    all_bytes: int


def measure(command, folder, env=None):
    """Run the command, and return what it cost."""
    before, start = os.times(), time.perf_counter()
    main_bytes = all_bytes = 0
    with open(folder / "log.txt", "wb") as log:
        process = psutil.Popen(command, cwd=folder, stdout=log, stderr=log, env=env)
        while process.poll() is None:
            with suppress(psutil.Error):
                sizes = [p.memory_info().rss for p in [process, *process.children(recursive=True)]]
                main_bytes, all_bytes = max(main_bytes, sizes[0]), max(all_bytes, sum(sizes))
            time.sleep(0.1)
    seconds, after = time.perf_counter() - start, os.times()
    if process.returncode:
        sys.exit((folder / "log.txt").read_text(encoding="utf-8"))
    return Cost(seconds, sum(after[2:4]) - sum(before[2:4]), main_bytes, all_bytes)


def grade_class(size, folder):
    points = {row.name: row.automatic for row in make_rubric().rows}
    faults = [(), (), (), (), (), *((name,) for name in WRONG), ("get_size", "find")]
    files, expected = {}, {}
    for n in range(size):
        wrong = faults[n % len(faults)]
        code = re.sub(r"(?m)^(def .*:)$", rf"\1  # {n}", script(*wrong))
        files[f"student{n}_{1000 + n}_{9000 + n}_word_search.py"] = code
        expected[f"student{n}"] = 31 - sum(points[name] for name in wrong)
    (folder / "class.zip").write_bytes(zipped(files))
    command = [sys.executable, "-m", "wordsearch_lab", "grade", "class.zip", "--out", f"out{size}"]
    cost = measure(command, folder)
    grades = read_grades(folder / f"out{size}")
    assert {student: int(row["total"]) for student, row in grades.items()} == expected
    return cost


def run_nbgrader(program, size, folder):
    # Its kernel is whichever `python` comes first on the path.
    env = {**os.environ, "PATH": f"{Path(program).parent}{os.pathsep}{os.environ['PATH']}"}
    course = folder / "course"
    measure([program, "quickstart", "course"], folder, env)
    measure([program, "generate_assignment", "ps1"], course, env)
    for n in range(size):
        shutil.copytree(course / "source/ps1", course / f"submitted/student{n}/ps1")
    cost = measure([program, "autograde", "ps1"], course, env)
    assert len(list(course.glob("autograded/*/ps1/*.ipynb"))) == 2 * size
    return cost


def report(name, size, cost):
    each = f"{cost.seconds / size:.3f} | {cost.cpu_seconds / size:.3f}"
    memory = f"{cost.main_bytes / 1e6:.0f} | {cost.all_bytes / 1e6:.0f}"
    print(f"| {name} | {size:,} | {cost.seconds:.1f} | {each} | {memory} |", flush=True)


def main():
    beside = shutil.which("nbgrader", path=str(Path(sys.executable).parent))
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sizes", type=int, nargs="+", default=[100, 1000])
    parser.add_argument("--peer-size", type=int, default=8, help="0 leaves nbgrader out")
    parser.add_argument("--nbgrader", default=beside or shutil.which("nbgrader"))
    args = parser.parse_args()
    if args.peer_size and not args.nbgrader:
        parser.error("nbgrader is not installed: install it, or give --peer-size 0")
    print(f"| On {cores()} cores | Class | Seconds | s each | CPU s each | Main MB | All MB |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        costs = {}
        for size in sorted(set(args.sizes)):
            costs[size] = grade_class(size, Path(scratch))
            report("wordsearch", size, costs[size])
        if args.peer_size:
            peer = run_nbgrader(args.nbgrader, args.peer_size, Path(scratch))
            report("nbgrader", args.peer_size, peer)
    print()
    small, large = min(costs), max(costs)
    if small < large:
        slower = costs[large].seconds / costs[small].seconds
        bigger = costs[large].all_bytes / costs[small].all_bytes
        print(f"- {large / small:.0f}x the class: {slower:.1f}x the time, {bigger:.2f}x the memory")
    for size, cost in costs.items() if args.peer_size else ():
        ratio = (peer.seconds / args.peer_size) / (cost.seconds / size)
        print(f"- A class of {size:,}: {ratio:.1f}x nbgrader's rate (target {TARGET}x)")


if __name__ == "__main__":
    main()
