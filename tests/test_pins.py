"""`make` installs only what requirements/ pins, so the pins must keep up with pyproject.toml."""

import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]


def pinned(group):
    lines = (ROOT / "requirements" / f"{group}.txt").read_text().splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    return [(canonicalize_name(pin.name), str(pin.specifier).removeprefix("==")) for pin in pins]


def test_every_dependency_is_pinned_within_its_range():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    for group, wanted in {"run": project["project"]["dependencies"], **project["dependency-groups"]}.items():
        for requirement in map(Requirement, wanted):
            versions = [version for name, version in pinned(group) if name == canonicalize_name(requirement.name)]
            assert versions, f"requirements/{group}.txt does not pin {requirement.name}"
            assert all(version in requirement.specifier for version in versions), requirement
