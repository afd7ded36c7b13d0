"""find_all beside pyahocorasick, which is written in C, and how find_all grows with the grid.

    python tests/benchmarks/bench_find_all.py [DICTIONARY]

The dictionary (by default Debian's wamerican) is cut down to its plain a-z words, lowercased and
sorted: about 73,000. Grids are seeded random letters, and the 50 words are planted in theirs.

Both sides start from the grid and the word list, and must return the same dict. The peer's time
includes building its automaton. It is tried two ways, and the faster counts: scanning all eight
directions, or scanning four for the words and their reverses. Each time is the least process time
of several runs, taken in turn. Memory is tracemalloc's peak, in a run of its own.
"""

import random
import string
import sys
import time
import tracemalloc
from collections import defaultdict
from functools import partial
from pathlib import Path

import ahocorasick

import wordsearch as ws


def peer(grid, words, with_reverses):
    """Return what find_all does, by scanning each line of the grid with an automaton."""
    automaton = ahocorasick.Automaton()
    for word in words + [word[::-1] for word in words] if with_reverses else words:
        automaton.add_word(word, word)
    automaton.make_automaton()

    stride = len(grid[0]) + 2
    text = "  ".join(map("".join, grid))
    steps = [dx + dy * stride for dx, dy in ws.ALL_DIRECTIONS]
    rank = {step: number for number, step in enumerate(steps)}
    found = defaultdict(list)
    for step in [step for step in steps if step > 0] if with_reverses else steps:
        for first in range(step) if step > 0 else range(len(text) + step, len(text)):
            for end, word in automaton.iter(text[first::step]):
                if (step == 1) if len(word) == 1 else (step > 0 or word != word[::-1]):
                    found[word].append((first + (end - len(word) + 1) * step) * 8 + rank[step])
                if with_reverses and word != word[::-1]:
                    found[word[::-1]].append((first + end * step) * 8 + rank[-step])
    return {
        word: [
            ((code // 8 % stride, code // 8 // stride), ws.ALL_DIRECTIONS[code % 8])
            for code in sorted(found[word])
        ]
        for word in filter(found.__contains__, words)
    }


def puzzle(side, planted=()):
    """Return a square grid of random letters, with these words written into it."""
    chance = random.Random(side)
    grid = [chance.choices(string.ascii_lowercase, k=side) for _ in range(side)]
    for word in planted:
        inside = range(len(word), side - len(word))
        position = (chance.choice(inside), chance.choice(inside))
        ws.do_add_word(grid, word, position, chance.choice(ws.ALL_DIRECTIONS))
    return grid


def best_times(jobs, runs):
    """Return the least process time of each job."""
    times = [[] for _ in jobs]
    for _ in range(runs):
        for job, taken in zip(jobs, times, strict=True):
            start = time.process_time()
            job()
            taken.append(time.process_time() - start)
    return [min(taken) for taken in times]


def peak_memory(job):
    tracemalloc.start()
    job()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def compare(name, grid, words, aim=""):
    jobs = [partial(ws.find_all, grid, words), *(partial(peer, grid, words, r) for r in (0, 1))]
    answers = [list(job().items()) for job in jobs]
    assert answers[0] == answers[1] == answers[2], f"{name}: the answers differ"
    ours, *theirs = best_times(jobs, runs=9)
    ratio = min(theirs) / ours
    print(f"| {name} | {ours * 1000:.1f} | {min(theirs) * 1000:.1f} | {ratio:.2f} | {aim} |")


def scale(name, sides, words, planted=()):
    jobs = [partial(ws.find_all, puzzle(side, planted), words) for side in sides]
    small, large = best_times(jobs, runs=3)
    less, more = map(peak_memory, jobs)
    print(
        f"| {name}, {sides[0]:,} to {sides[1]:,} square | {small * 1000:.0f}, {large * 1000:.0f} "
        f"| {large / small:.1f} | {less / 1e6:.1f}, {more / 1e6:.1f} | {more / less:.1f} |"
    )


def main(path="/usr/share/dict/american-english"):
    entries = Path(path).read_text(encoding="utf-8").split()
    dictionary = sorted({word.lower() for word in entries if word.isascii() and word.isalpha()})
    shuffled = random.Random(0).sample(dictionary, len(dictionary))
    few, some = shuffled[:50], shuffled[:1000]
    size = f"{len(dictionary):,} words"

    print("| Work | find_all, ms | Peer, ms | Times the peer's speed | Aim |\n" + "|---" * 5 + "|")
    compare(f"15×15, {size}", puzzle(15), dictionary, 8)
    compare(f"100×100, {size}", puzzle(100), dictionary, 1)
    compare("1,000×1,000, 50 words", puzzle(1000, few), few, 2)
    compare(f"15×15, {size}, shuffled", puzzle(15), shuffled)
    compare(f"100×100, {size}, shuffled", puzzle(100), shuffled)
    compare("300×300, 1,000 words", puzzle(300, some), some)
    compare("50×50, 50 words", puzzle(50, few), few)

    print("\n| Ten times the cells | Time, ms | Ratio | Memory, MB | Ratio |\n" + "|---" * 5 + "|")
    scale("50 words", (632, 2000), few, few)
    scale(size, (100, 316), dictionary)


if __name__ == "__main__":
    main(*sys.argv[1:])
