"""Starting JupyterLab on a folder of lessons."""

import os
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote


def jupyter_options(folder: Path, first: str | None, further: Sequence[str]) -> list[str]:
    """Return JupyterLab's command line. Its token and its address are left at their defaults."""
    ours = {
        "--ServerApp.root_dir": str(folder.resolve()),
        "--ServerApp.kernel_spec_manager_class": "wordsearch_lab.course.kernel.CourseKernels",
    }
    if first:
        ours["--LabApp.default_url"] = f"/lab/tree/{quote(first)}"
    given = {option.partition("=")[0] for option in further}  # Jupyter refuses an option twice
    options = [f"{name}={value}" for name, value in ours.items() if name not in given]
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in given:
        options.append("--allow-root")
    return [*options, *further]


def launch(folder: Path, first: str | None, further: Sequence[str]) -> None:
    """Run JupyterLab in this process, open on the notebook called `first`, until it is stopped."""
    from jupyterlab.labapp import LabApp

    LabApp.launch_instance(jupyter_options(folder, first, further))
