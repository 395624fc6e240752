"""Keeps text as text in a CSV file. An apostrophe before a cell tells a spreadsheet that it is."""

import re

_BEFORE_A_FORMULA = re.compile(r'(?:^|(?<=;))(?=[\s"]*[-=+@])')
_NOT_TAKEN_FOR_TEXT = re.compile(
    r"[\W\d]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\W\d]*\d$", re.IGNORECASE
)


def without_formulas(cell: str) -> str:
    """In some countries a spreadsheet begins a new cell at each semicolon."""
    return _BEFORE_A_FORMULA.sub("'", cell)


def as_text(cell: str) -> str:
    """Also marks what might be taken for a number, a date or a truth."""
    return without_formulas(f"'{cell}" if _NOT_TAKEN_FOR_TEXT.match(cell) else cell)
