"""What two names share if one could pass for the other. Keys are stored, so a change here needs a migration."""

import re
import unicodedata

# Spaces, and what is drawn as nothing: controls, joiners, variation selectors, Hangul fillers and the blank of Braille.
_UNSEEN = re.compile(
    "[\\s\x00-\x1f\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f"
    "\u2800\u3164\ud800-\udfff\ufe00-\ufe0f\ufeff\uffa0\U000e0000-\U000e0fff]"
)
# Small letters that are drawn as a Latin one is, or whose capitals are.
_CYRILLIC = str.maketrans("авекмнорстухѕіјһԁԛԝ", "abekmhopctyxsijhdqw")
_GREEK = str.maketrans("αβεζηικμνορτυχ", "abezhikmnoptyx")
_LOOKALIKES = {**_CYRILLIC, **_GREEK, **str.maketrans("ıɡ’ʼ", "ig''")}


def name_key(name: str) -> str:
    """Leaves out case, spacing, width and typeface, and keeps accents. It is empty if nothing would be seen."""
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", name).casefold())
    letters = _UNSEEN.sub("", folded).translate(_LOOKALIKES)
    return unicodedata.normalize("NFC", letters.replace("i\u0307", "i"))  # Turkish İ folds to an i with a second dot
