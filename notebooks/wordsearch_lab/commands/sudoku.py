"""`wordsearch sudoku`: solve a word sudoku, and report as UIUC's CS 440 asks."""

import argparse
import json
from typing import Any

import wordsearch as ws

JSON_VERSION = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Describe the command's options."""
    add = parser.add_argument
    add("grid", metavar="GRID", help="nine lines of nine cells, with _ for an unknown")
    add("bank", metavar="BANK", help="the words, one to a line")
    add("--decoys", action="store_true", help="use as few of the words as possible, not all")
    add(
        "--time-limit",
        metavar="SECONDS",
        type=float,
        default=60.0,
        help="give up after this long (default: %(default)g)",
    )
    add("--json", action="store_true", help="print the result for a program to read")


def run(args: argparse.Namespace) -> int:
    """Solve the puzzle, and print the result."""
    grid, bank = ws.read_sudoku(args.grid), ws._parse_file(_parse_bank, args.bank)
    result = ws.solve_sudoku(grid, bank, decoys=args.decoys, time_limit=args.time_limit)
    print(json.dumps(_as_data(result), ensure_ascii=False) if args.json else result.report())
    return 0 if result.status == "solved" else 1


def _parse_bank(text: str) -> list[str]:
    """Return the words of a bank. Past the limit, name the line of the first word too many."""
    if not (bank := ws.parse_words(text)):
        raise ws.PuzzleError("there are no words in this bank")
    if len(bank) > ws._MAX_BANK:
        seen = set()
        for line, entry in ws._entries_on(ws._lines(text)):
            seen.add(ws._letters(entry))
            if len(seen) > ws._MAX_BANK:
                raise line.fault(f"the bank is over the limit of {ws._MAX_BANK} words")
    return bank


def _as_data(result: ws.SudokuResult) -> dict[str, Any]:
    return {
        "version": JSON_VERSION,
        "status": result.status,
        "remark": result._remark or None,
        "grid": result.grid and ["".join(row) for row in result.grid],
        "placements": [placement._asdict() for placement in result.placements],
        "unused": result.unused,
        "nodes": result.nodes,
        "seconds": result.seconds,
    }
