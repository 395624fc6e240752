"""The names of players and of files, as others have written them."""

import re
import unicodedata

_NOT_SHOWN = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def name_key(name: str) -> str:
    """The same for names that differ only in case, spacing or how their letters are encoded."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def printable(name: str) -> str:
    """With nothing that a terminal would obey, and no stray byte of a file's name, which JSON cannot hold."""
    return _NOT_SHOWN.sub("?", name)
