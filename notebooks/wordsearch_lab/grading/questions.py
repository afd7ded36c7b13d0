"""The assignment's four written questions."""

from collections.abc import Mapping, Sequence

from wordsearch_lab.checking.verdict import Verdict
from wordsearch_lab.grading.rubric import QUESTIONS

# Each asks for a function's worst-case big-O. The answers are for the marker's page only.
KEY = {
    "Question1": ("get_size", "O(1)"),
    "Question2": ("copy_word_grid", "O(WH)"),
    "Question3": ("extract", "O(L)"),
    "Question4": ("find", "O(WHL)"),
}


def written(strings: Mapping[str, str]) -> list[str]:
    """Return the four answers, with "" for each that is missing or still blank."""
    answers = (" ".join(strings.get(name, "").split()) for name in KEY)
    return ["" if answer.lower() in ("answer", "...") else answer for answer in answers]


def verdict(answers: Sequence[str]) -> Verdict:
    """Return whether every question has an answer. Whether it is right is for a person to say."""
    blank = [name for name, answer in zip(KEY, answers, strict=True) if not answer]
    if not blank:
        return Verdict(QUESTIONS, "passed", "All four questions have an answer.")
    return Verdict(
        QUESTIONS,
        "failed",
        f"There is no answer in {', '.join(blank)}.",
        mistake="questions left blank",
        advice='Write each answer as a string in place of the word "answer", outside any function.',
    )
