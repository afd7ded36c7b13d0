"""What run_autograder runs: grades ROOT/submission, and writes ROOT/results/results.json."""

import json
import sys
from contextlib import suppress
from pathlib import Path

from wordsearch_lab.assigning.gradescope import EXERCISES, RUBRIC
from wordsearch_lab.course import private
from wordsearch_lab.files import write_file
from wordsearch_lab.grading.rubric import make_rubric
from wordsearch_lab.grading.scoring import grade_path


def main(root: Path) -> None:
    """Grade the one submission under Gradescope's root folder."""
    source, results = root / "source", root / "results"
    own = private.load(source / EXERCISES) if (source / EXERCISES).exists() else []
    rubric = make_rubric(source / RUBRIC, private=own)
    result = grade_path(root / "submission", rubric, _student(root))
    results.mkdir(exist_ok=True)
    write_file(results / "results.json", result.as_json())


def _student(root: Path) -> str:
    """Return the name of whoever submitted. An instructor's trial run has none."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        details = json.loads((root / "submission_metadata.json").read_bytes())
        return str(details["users"][0]["name"])
    return ""


if __name__ == "__main__":
    main(Path(sys.argv[1]))
