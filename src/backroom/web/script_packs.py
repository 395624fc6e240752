"""Joins ES modules into one script, so that a table's page costs a few requests and not eighty.

It knows only the forms of `import` and `export` that our scripts use, as Prettier lays them out. Each module becomes a
function of what it imports, and `lib/pack-loader.js` runs each of those once.
"""

import json
import posixpath
import re
from collections.abc import Collection, Iterable, Mapping
from graphlib import TopologicalSorter

LOADER = "lib/pack-loader.js"

_COMMENT_LINES = re.compile(r"^ *(?://.*|/\*(?:(?!\*/)[\s\S])*\*/)\n", re.MULTILINE)
_NEEDLESS = re.compile(r"^ +|/\*\* @.*?\*/ ?|(?<=[;,{]) // .*", re.MULTILINE)  # indents, types and last remarks
_IMPORT = re.compile(r'^import (?:(\{[^}]*\}) from )?"(\.[^"]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:const|class|(?:async )?function\*?) ([\w$]+))", re.MULTILINE)
_EXPORT_DEFAULT = re.compile(r"^export default ", re.MULTILINE)
_UNKNOWN_FORM = re.compile(r"^(?:import|export) .*", re.MULTILINE)
_DYNAMIC_IMPORT = re.compile(r"(?<![\w$.])import\(")

Sources = Mapping[str, str]  # by path under js/


def needed_by(sources: Sources, entries: Iterable[str]) -> list[str]:
    """Those modules, and all that they import. Raises `CycleError`, since modules in a cycle could not be packed."""
    graph: dict[str, list[str]] = {}
    unread = list(entries)
    while unread:
        if (name := unread.pop()) not in graph:
            graph[name] = [_resolve(name, found[2]) for found in _IMPORT.finditer(sources[name])]
            unread += graph[name]
    return list(TopologicalSorter(graph).static_order())


def pack(sources: Sources, modules: Iterable[str], to_run: Collection[str] = ()) -> str:
    starts = "".join(f"packed.run({json.dumps(name)});\n" for name in to_run)
    return _stripped(sources[LOADER]) + "".join(_as_function(name, sources[name]) for name in modules) + starts


def _as_function(name: str, source: str) -> str:
    source = _COMMENT_LINES.sub("", source)
    imports, exports = _IMPORT.findall(source), _EXPORT.findall(source)
    body, defaults = _EXPORT_DEFAULT.subn("const $default = ", _EXPORT.sub("", _IMPORT.sub("", source)))
    if unknown := _UNKNOWN_FORM.search(body):
        raise ValueError(f"{name} has a statement that cannot be packed: {unknown[0]}")
    body = _stripped(_DYNAMIC_IMPORT.sub("$module.import(", body).replace("import.meta.url", "$module.url"))
    needs = json.dumps([_resolve(name, path) for _, path in imports])
    parameters = ", ".join(["$module", *(names.replace(" as ", ": ") or "{}" for names, _ in imports)])
    given = ", ".join([*exports, *["default: $default"] * defaults])
    return (
        f"packed.define({json.dumps(name)}, {needs}, async ({parameters}) => {{\n{body};return {{ {given} }};\n}});\n"
    )


def _stripped(source: str) -> str:
    return _NEEDLESS.sub("", _COMMENT_LINES.sub("", source))


def _resolve(importer: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), path))
