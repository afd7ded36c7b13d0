"""The exercises of the whole course, each marked as the saved notebooks leave it."""

from pathlib import Path

from wordsearch_lab.course.progress import KEY, NOT_STARTED, PASSED, TO_MEND, Progress, progress_in
from wordsearch_lab.drawing import look
from wordsearch_lab.drawing.scene import Box, Font, Scene, Shape, Text, captioned, text_width

_TONES = {PASSED: look.TONES["good"], TO_MEND: look.TONES["bad"], NOT_STARTED: look.TONES["muted"]}
_WORDS = {PASSED: "passed", TO_MEND: "to mend", NOT_STARTED: "not started"}
_TITLE_FONT = Font(anchor="start", bold=True)
_NAME_FONT = Font(14, code=True)
_LINE = 28


def build(folder: str | Path = ".") -> Scene:
    """Return a line of badges for each lesson that is saved in the folder."""
    progress = progress_in(Path(folder))
    left = 24 + max(text_width(lesson.title, _TITLE_FONT) for lesson in progress.lessons)
    shapes: list[Shape] = []
    y = -_LINE / 2
    for lesson in progress.lessons:
        x, y = left, y + _LINE + 5
        shapes.append(Text((12, y), lesson.title, _TITLE_FONT))
        for name, sign in lesson.signs.items():
            width = text_width(f"{sign} {name}", _NAME_FONT) + 16
            if x > left and x + width > look.PAGE_WIDTH - 8:
                x, y = left, y + _LINE
            centre, pen = (x + width / 2, y), _TONES[sign]
            fill = None if sign == NOT_STARTED else pen.colour
            shapes.append(Box(centre, width, 23, pen, fill, look.TINT, radius=8))
            shapes.append(Text(centre, f"{sign} {name}", _NAME_FONT))
            x += width + 9
    scene = Scene(look.PAGE_WIDTH, y + _LINE, shapes, _describe(progress))
    title = f"{progress.summary} {progress.next_step}"
    return captioned(scene, title, " ".join([f"{KEY}.", *progress.notes]))


def _describe(progress: Progress) -> str:
    return " ".join(
        f"{lesson.title}: {', '.join(f'{n} {_WORDS[sign]}' for n, sign in lesson.signs.items())}."
        for lesson in progress.lessons
    )
