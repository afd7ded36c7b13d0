"""A class set: the same words, laid out differently for each student."""

import hashlib
from collections.abc import Callable, Iterator

from wordsearch import Puzzle, PuzzleError
from wordsearch_lab.worksheets.answers import answers_of

MAX_COPIES = 500
_MAX_FAILURES = 5  # in a row; each may take seconds, since it comes from a very tight grid
_REPEATS_PER_COPY = 20  # the last of n layouts turns up about once in n tries, so this is ample


def make_copies(
    make: Callable[[int | None], Puzzle], count: int, seed: int | None = None
) -> Iterator[Puzzle]:
    """Yield `count` puzzles from `make(seed)`, no two with their words in the same places.

    Seeds count up from the first, so each sheet's own seed makes that sheet again.
    """
    if not 1 <= count <= MAX_COPIES:
        raise PuzzleError(f"the number of copies must be from 1 to {MAX_COPIES}, not {count}")
    first = make(seed)
    seen = {_fingerprint(first)}
    yield first
    seed, failures, repeats = first.seed, 0, 0
    while len(seen) < count:
        if failures >= _MAX_FAILURES or repeats >= _REPEATS_PER_COPY * (len(seen) + 5):
            raise PuzzleError(
                f"only {len(seen)} of {count} different puzzles could be made: "
                "try a larger grid, more directions or fewer copies"
            )
        seed += 1
        try:
            puzzle = make(seed)
        except PuzzleError:  # the first copy shows that the request is sound: this seed is unlucky
            failures += 1
            continue
        failures, repeats = 0, repeats + 1
        if (fingerprint := _fingerprint(puzzle)) not in seen:
            seen.add(fingerprint)
            repeats = 0
            yield puzzle


def _fingerprint(puzzle: Puzzle) -> bytes:
    """Return a digest of what the puzzle spells in the cells of its answers. Filler is left out."""
    letters = {
        (x, y, puzzle.grid[y][x]) for answer in answers_of(puzzle) for x, y in answer.cells()
    }
    return hashlib.sha256(ascii(sorted(letters)).encode("ascii")).digest()
