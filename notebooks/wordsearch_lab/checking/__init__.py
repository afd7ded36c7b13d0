"""Running a student's answer and judging it, for `check` and for the grader alike."""
