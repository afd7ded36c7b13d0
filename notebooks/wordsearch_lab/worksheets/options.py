"""The command-line options that every kind of worksheet has."""

import argparse

from wordsearch_lab.worksheets.style import PAPERS, Style


def add_title_and_paper(group: argparse._ArgumentGroup, default_title: str) -> None:
    """Add --title and --paper to a command's options."""
    add, described = group.add_argument, "(default: %(default)s)"
    add("--title", metavar="T", default=default_title, help=described)
    add("--paper", type=str.lower, choices=PAPERS, default=Style().paper, help=described)
