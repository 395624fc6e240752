"""How one view differs from the one before it, for a page that has the first. `table/event-stream.js` applies this."""

from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

Changes = dict[str, "Changes"] | tuple[object]
"""By field, the changes within a record; or else a whole new value, alone in a tuple."""


def changes_between(before: Any, after: Any) -> Changes:
    if type(before) is not type(after) or not (names := _fields_of(after.__class__)):
        return (after,)
    pairs = zip(names, astuple(before), astuple(after), strict=True)
    return {name: changes_between(old, new) for name, old, new in pairs if old is not new and old != new}


@cache
def _fields_of(kind: type) -> tuple[str, ...]:
    """None unless it is written as an object that always has them all."""
    if not issubclass(kind, Struct) or kind.__struct_config__.array_like or kind.__struct_config__.omit_defaults:
        return ()
    return kind.__struct_encode_fields__
