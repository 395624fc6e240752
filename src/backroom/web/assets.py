"""Scripts, styles and pictures.

The pages name them under a folder that stands for their contents, so a browser keeps them until the room is upgraded,
and does not ask after each one on every visit. A table's page needs some eighty modules, and gets them in packs.
"""

import gzip
import hashlib
import posixpath
import re
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from backroom.web import script_packs
from backroom.web.bodies import takes_gzip

STATIC_DIR = Path(__file__).parents[1] / "server" / "static"

# Not from `mimetypes`, which on Windows reads the registry. That is often wrong, and a browser then refuses a module.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_FILES = {
    path.relative_to(STATIC_DIR).as_posix(): path for path in sorted(STATIC_DIR.rglob("*")) if path.suffix in _TYPES
}
_ADDRESS = re.compile(r"/static/(?:(?P<edition>[0-9a-f]{12})/)?(?P<name>.*)", re.DOTALL)
_KEEP = {"cache-control": "public, max-age=31536000, immutable"}
_SHEET_IMPORT = re.compile(rb'^@import "([^"]+)";$', re.MULTILINE)
_SHEET_COMMENT = re.compile(rb"/\*.*?\*/", re.DOTALL)
_SHEETS_AWAITED = re.compile(r"^await .*loadStylesheet.*", re.MULTILINE)

_TABLE_PACK = "packs/table.js"
_TABLE_SCRIPTS = ("lib/every-page.js", "features/alerts/every-page.js", "features/lobby/alerts.js", "table/main.js")


class Assets:
    """Mounted at /static. The files are read once, so that what is served is always what the edition stands for."""

    def __init__(self) -> None:
        self._contents = {name: path.read_bytes() for name, path in _FILES.items()}
        self._scripts = {
            name.removeprefix("js/"): content.decode().replace("\r\n", "\n")
            for name, content in self._contents.items()
            if name.startswith("js/")
        }
        self._bodies: dict[tuple[str, bool], bytes] = {}  # each made when it is first asked for
        self._sheets: dict[str, list[str]] = {}
        digest = hashlib.sha256(b"\0".join(name.encode() + content for name, content in self._contents.items()))
        digest.update(Path(script_packs.__file__).read_bytes())
        self._edition = digest.hexdigest()[:12]
        self.folder = f"/static/{self._edition}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            await send({"type": "websocket.close"})
            return
        if scope["method"] not in ("GET", "HEAD"):
            raise HTTPException(405, headers={"allow": "GET, HEAD"})
        address = _ADDRESS.fullmatch(scope["path"])
        if address is None or not self._has(address["name"]):
            raise HTTPException(404)
        # Another edition is asked for while a room's servers are upgraded one by one. Ours will do, but is not kept.
        name, headers = address["name"], {"vary": "accept-encoding"}
        if address["edition"] == self._edition:
            headers |= _KEEP
        if is_compressed := takes_gzip(scope):
            headers["content-encoding"] = "gzip"
        if (name, is_compressed) not in self._bodies:
            body = self._make(name)
            self._bodies[name, is_compressed] = gzip.compress(body, mtime=0) if is_compressed else body
        await Response(self._bodies[name, is_compressed], 200, headers, _TYPES[Path(name).suffix])(scope, receive, send)

    def ahead_of(self, family: str) -> list[str]:
        """What a table's page will ask for once it knows its game: a pack, and the sheets that its modules await."""
        script = f"games/{family}/table.js"
        if script not in self._scripts:
            return []
        if family not in self._sheets:
            sources = "".join(self._scripts[name] for name in script_packs.needed_by(self._scripts, [script]))
            self._sheets[family] = re.findall(r'"([^"]+)"', "".join(_SHEETS_AWAITED.findall(sources)))
        return [f"packs/{script}", *(f"css/{sheet}.css" for sheet in self._sheets[family])]

    def _has(self, name: str) -> bool:
        is_pack = name == _TABLE_PACK or (name.startswith("packs/") and name.removeprefix("packs/") in self._scripts)
        return is_pack or name in self._contents

    def _make(self, name: str) -> bytes:
        if name.endswith(".css"):
            folder = posixpath.dirname(name)
            return _SHEET_IMPORT.sub(
                lambda found: self._make(posixpath.normpath(f"{folder}/{found[1].decode()}")),
                _SHEET_COMMENT.sub(b"", self._contents[name].replace(b"\r\n", b"\n")),
            )
        return self._contents[name] if name in self._contents else self._pack(name).encode()

    def _pack(self, name: str) -> str:
        """The first has what every table needs. Any other has one module, with all that it needs besides."""
        families = [script for script in self._scripts if re.fullmatch(r"games/[^/]+/family\.js", script)]
        common = script_packs.needed_by(self._scripts, [*_TABLE_SCRIPTS, *families])
        if name == _TABLE_PACK:
            return script_packs.pack(self._scripts, common, _TABLE_SCRIPTS)
        needed = script_packs.needed_by(self._scripts, [name.removeprefix("packs/")])
        return script_packs.pack(self._scripts, [script for script in needed if script not in common])


ASSETS = Assets()
