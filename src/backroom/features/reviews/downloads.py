"""Files that a reader saves, under names by which he can tell them apart."""

import re
from urllib.parse import quote

from backroom.core.records import Record

_LONGEST_STEM = 60


class Download(Record):
    title: str  # in users' own words
    suffix: str
    content: str | bytes

    @property
    def headers(self) -> dict[str, str]:
        name = ("-".join(re.findall(r"\w+", self.title))[:_LONGEST_STEM] or "backroom") + self.suffix
        naming = f'filename="{name}"' if name.isascii() else f"filename*=utf-8''{quote(name)}"
        return {"content-disposition": f"attachment; {naming}", "cache-control": "no-store"}
