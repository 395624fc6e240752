"""`make` installs only what requirements/ pins, so the pins must keep up with pyproject.toml and the source."""

import ast
import sys
import tomllib
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
EXTRAS = [line for extra in PROJECT["project"]["optional-dependencies"].values() for line in extra]
WANTED = {
    **PROJECT["dependency-groups"],
    "run": PROJECT["project"]["dependencies"],
    "test": PROJECT["dependency-groups"]["test"] + EXTRAS,
}


def pinned(group):
    lines = (ROOT / "requirements" / f"{group}.txt").read_text(encoding="utf-8").splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    return [(canonicalize_name(pin.name), str(pin.specifier).removeprefix("==")) for pin in pins]


def brought_in(group):
    """What the group asks for, and all that those packages need on this machine."""
    found, unread = set(), list(map(Requirement, WANTED[group]))
    while unread:
        requirement = unread.pop()
        for extra in ("", *requirement.extras):
            if (entry := (canonicalize_name(requirement.name), extra)) not in found:
                found.add(entry)
                needs = map(Requirement, metadata.requires(requirement.name) or ())
                unread += [need for need in needs if not need.marker or need.marker.evaluate({"extra": extra})]
    return {name for name, _ in found}


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_every_dependency_is_pinned_within_its_range():
    for group, wanted in WANTED.items():
        for requirement in map(Requirement, wanted):
            versions = [version for name, version in pinned(group) if name == canonicalize_name(requirement.name)]
            assert versions, f"requirements/{group}.txt does not pin {requirement.name}"
            assert all(version in requirement.specifier for version in versions), requirement


def test_the_dependencies_of_dependencies_are_pinned():
    run = {name for name, _ in pinned("run")}
    assert brought_in("run") - run == set()
    assert brought_in("test") - run - {name for name, _ in pinned("test")} == set()


def test_the_source_imports_only_what_the_package_declares():
    modules = {name for path in (ROOT / "src").rglob("*.py") for name in imported_by(path)}
    declared = brought_in("run") | {"distributed", "gymnasium", *(Requirement(line).name for line in EXTRAS)}
    homes = metadata.packages_distributions()
    for module in modules - sys.stdlib_module_names - {"backroom", "gnubg"}:  # one script runs inside that program
        assert declared & set(map(canonicalize_name, homes.get(module, ()))), f"pyproject.toml lacks {module}"
