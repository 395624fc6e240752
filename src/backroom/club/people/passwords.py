"""Passwords, which are hashed with argon2 on a thread of their own, so that no table waits for a sign-in."""

import asyncio
import secrets
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from backroom.club.errors import Busy
from backroom.club.opening import new_id
from backroom.core.errors import BadInput
from backroom.store.name_keys import name_key

T = TypeVar("T")

SHORTEST_PASSWORD = 8
LONGEST_PASSWORD = 200
MOST_WAITING = 100
_FIRST_GUESSES = (
    "password",
    "password1",
    "12345678",
    "123456789",
    "1234567890",
    "qwertyuiop",
    "backgammon",
    "backroom",
)


def read_password(text: str, name: str) -> str:
    if not SHORTEST_PASSWORD <= len(text) <= LONGEST_PASSWORD:
        raise BadInput(f"A password has from {SHORTEST_PASSWORD} to {LONGEST_PASSWORD} characters.")
    if len(set(text)) == 1 or name_key(text) in (name_key(name), *_FIRST_GUESSES):
        raise BadInput("That password is among the first that anybody would try; choose another.")
    return text


def made_up_password() -> str:
    """79 bits, in groups that can be read out over the telephone."""
    letters = new_id()
    return "-".join(letters[start : start + 4] for start in range(0, len(letters), 4))


class Passwords:
    def __init__(self) -> None:
        self._hasher = PasswordHasher()
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="passwords")  # each hash takes 64 MB
        self._waiting = 0

    async def hash(self, password: str) -> str:
        return await self._in_turn(lambda: self._hasher.hash(_as_bytes(password)))

    async def matches(self, password: str, hashed: str | None) -> bool:
        """With no hash it takes as long to say no."""
        if hashed is None:
            await self.hash(secrets.token_hex())
            return False
        try:
            return await self._in_turn(lambda: self._hasher.verify(hashed, _as_bytes(password)))
        except VerificationError:
            return False

    async def _in_turn(self, work: Callable[[], T]) -> T:
        if self._waiting >= MOST_WAITING:
            raise Busy("Many people are signing in just now; try again in a moment.")
        self._waiting += 1
        try:
            return await asyncio.wrap_future(self._thread.submit(work))
        finally:
            self._waiting -= 1


def _as_bytes(password: str) -> bytes:
    """Two keyboards may spell one accent in two ways."""
    return unicodedata.normalize("NFKC", password).encode(errors="surrogatepass")
