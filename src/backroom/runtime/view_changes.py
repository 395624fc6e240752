"""How one view differs from the one before it, for a page that has the first. `lib/changes.js` applies this."""

from collections.abc import Iterable
from functools import cache
from itertools import zip_longest
from typing import Any

from msgspec import UNSET, Struct
from msgspec.structs import astuple

Changes = dict[str, "Changes"] | tuple[object]
"""By field, key or index, the changes within something; or else a whole new value, alone in a tuple."""


def changes_between(before: Any, after: Any, *, is_large: bool = False) -> Changes:
    """In a view that `is_large` it is worth looking inside lists and dictionaries too, unless they have lost a part."""
    pairs: Iterable[tuple[str, Any, Any]]
    if type(before) is not type(after):
        return (after,)
    if names := _fields_of(after.__class__):
        pairs = zip(names, astuple(before), astuple(after), strict=True)
    elif is_large and isinstance(after, list) and len(before) <= len(after):
        pairs = ((str(index), *both) for index, both in enumerate(zip_longest(before, after, fillvalue=UNSET)))
    elif is_large and isinstance(after, dict) and before.keys() <= after.keys():
        pairs = ((key, before.get(key, UNSET), value) for key, value in after.items())
    else:
        return (after,)
    return {
        name: changes_between(old, new, is_large=is_large) for name, old, new in pairs if old is not new and old != new
    }


@cache
def _fields_of(kind: type) -> tuple[str, ...]:
    """None unless it is written as an object that always has them all."""
    if not issubclass(kind, Struct) or kind.__struct_config__.array_like or kind.__struct_config__.omit_defaults:
        return ()
    return kind.__struct_encode_fields__
