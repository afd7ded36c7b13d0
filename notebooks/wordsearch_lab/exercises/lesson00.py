"""Lesson 00: a warm-up, on which to try `check`, `hint` and `reveal`."""

from wordsearch_lab.exercises.form import Exercise, Mistake


def count_letter(word: str, letter: str) -> int:
    """Return how many times the letter appears in the word."""
    count = 0
    for character in word:
        if character == letter:
            count += 1
    return count


EXERCISES = [
    Exercise(
        "count_letter",
        lesson="00",
        prompt="""
        Write `count_letter(word, letter)`. It returns how many times `letter` appears in `word`,
        so `count_letter("puzzle", "z")` is `2`, and `count_letter("puzzle", "a")` is `0`.

        Replace the `...` with your code. Run the cell, and then run the `check` below it.
        """,
        model=count_letter,
        cases=[
            ("cat", "c"),
            ("cat", "a"),
            ("cat", "t"),
            ("cat", "z"),
            ("puzzle", "z"),
            ("banana", "a"),
            ("mississippi", "s"),
            ("a", "a"),
        ],
        hints=[
            "Keep a count in a variable. It starts at 0.",
            "`for character in word:` gives you the word's letters, one at a time.",
            "Add 1 when `character == letter`. After the loop, not inside it, `return` the count.",
        ],
        mistakes=[
            Mistake(
                "returning inside the loop",
                "It looks only at the first letter. `return` ends the function at once, so it"
                " belongs after the loop: line it up with the `for`.",
                like=lambda word, letter: int(word[0] == letter),
            ),
            Mistake(
                "stopping at the first match",
                "It never counts past 1. Add to the count each time, and let the loop go on.",
                like=lambda word, letter: int(letter in word),
            ),
            Mistake(
                "counting every letter",
                "It gives the length of the word. Count a character only `if` it equals `letter`.",
                like=lambda word, letter: len(word),
            ),
        ],
    )
]
