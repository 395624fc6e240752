"""The reviews that `backroom season` keeps in the user's cache, so that it reviews no file twice."""

import hashlib
import shutil
import time
import zlib
from contextlib import suppress
from pathlib import Path

import msgspec

import backroom
from backroom.core.native.cache_files import read_whole, write_whole
from backroom.core.native.cache_folder import cache_folder
from backroom.core.records import Record
from backroom.study.backgammon.fingerprint import fingerprint_of
from backroom.study.backgammon.review.findings import GameReview
from backroom.study.backgammon.review.many_files import Reviewed
from backroom.study.backgammon.review.summary import Outline
from backroom.study.backgammon.season.index import GameIndex, index_game

_JUDGING_CODE = ("games/backgammon", "engine/backgammon", "study/backgammon")
_SECONDS_KEPT_UNUSED = 30 * 24 * 3600  # for the reviews of another version


class KeptReview(Record):
    """All that a report needs. The review itself is in a second file, which is read only for its positions."""

    key: str
    outline: Outline
    fingerprint: str
    indexes: list[GameIndex]


class KeptReviews:
    """A review is known by the file's bytes, the depth, and the code and networks that made it."""

    def __init__(self, *terms: object) -> None:
        self._folder = cache_folder() / "reviews" / _version()
        self._terms = repr(terms).encode()
        self._unwritten: dict[str, bytes] = {}
        with suppress(OSError):
            self._folder.parent.mkdir(mode=0o700, exist_ok=True)
            self._folder.mkdir(exist_ok=True)
            self._folder.touch()
            for other in self._folder.parent.iterdir():
                if other.stat().st_mtime < time.time() - _SECONDS_KEPT_UNUSED:
                    shutil.rmtree(other)

    def key_of(self, data: bytes) -> str:
        return hashlib.sha256(self._terms + data).hexdigest()[:32]

    def find(self, key: str) -> KeptReview | None:
        stored = read_whole(self._folder / f"{key}.index")
        is_whole = stored and read_whole(self._folder / f"{key}.games")
        return msgspec.msgpack.decode(stored, type=KeptReview) if stored and is_whole else None

    def keep(self, key: str, reviewed: Reviewed) -> KeptReview:
        indexes = [each for place, game in enumerate(reviewed.games) for each in index_game(game, place)]
        kept = KeptReview(key, Outline.of(reviewed.match), fingerprint_of(reviewed.match), indexes)
        games = zlib.compress(msgspec.json.encode(reviewed.games), 1)
        write_whole(self._folder / f"{key}.games", games)
        write_whole(self._folder / f"{key}.index", msgspec.msgpack.encode(kept))
        if self.find(key) is None:  # the disk is full, and this run still needs it
            self._unwritten[key] = games
        return kept

    def games(self, key: str) -> list[GameReview]:
        stored = self._unwritten.get(key) or read_whole(self._folder / f"{key}.games") or b""
        return msgspec.json.decode(zlib.decompress(stored), type=list[GameReview])


def _version() -> str:
    package, digest = Path(backroom.__file__).parent, hashlib.sha256()
    for path in sorted(path for folder in _JUDGING_CODE for path in (package / folder).rglob("*.*")):
        if path.suffix != ".pyc":
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]
