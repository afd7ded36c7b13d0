"""Each submission loses just the rows that it should, with the right diagnosis."""

import pytest

from submissions import RIGHT, WRONG
from support import examining
from wordsearch_lab.exercises import TEMPLATE


def test_there_are_enough():
    assert len({submission.source for submission in WRONG}) == len(WRONG) >= 60
    assert len({submission.source for submission in RIGHT}) == len(RIGHT) >= 15


@pytest.mark.parametrize("submission", WRONG + RIGHT, ids=lambda submission: submission.name)
def test_verdicts(submission):
    with examining(submission.source) as examiner:
        loading = examiner.load()
        verdicts = [examiner.verdict(name) for name in TEMPLATE]
    lost = {verdict.name: verdict.mistake for verdict in verdicts if not verdict.passed}
    if loading.problems or not set(TEMPLATE) <= set(loading.functions):
        lost["files"] = ""
    assert lost == submission.loses
