import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import backroom.core

CALLEE = """
from backroom.core.native.compiler import kernel

@kernel
def number():
    return {}
"""
CALLER = """
{}
from backroom.core.native.compiler import entry

@entry
def twice():
    return 2 * {}()
"""
TABLE = """
import numpy as np
from backroom.core.native.compiler import cached_array

def squares():
    print("computed")
    return np.arange(1000) ** 2

total = cached_array(squares).sum()
"""


@pytest.fixture
def package(tmp_path):
    shutil.copytree(Path(backroom.core.__file__).parent, tmp_path / "backroom" / "core")
    (tmp_path / "backroom" / "__init__.py").touch()
    return tmp_path / "backroom"


def run(package, code):
    environment = os.environ | {"BACKROOM_CACHE": str(package.parent / "cache"), "PYTHONDONTWRITEBYTECODE": "1"}
    return subprocess.check_output([sys.executable, "-c", code], cwd=package.parent, env=environment, text=True).split()


@pytest.mark.parametrize(
    "reference", [("from backroom.callee import number", "number"), ("from backroom import callee", "callee.number")]
)
def test_the_cache_is_used_until_a_callee_in_another_file_changes(package, reference):
    (package / "caller.py").write_text(CALLER.format(*reference))

    def run_with(number):
        (package / "callee.py").write_text(CALLEE.format(number))
        return run(package, "from backroom.caller import twice; print(twice(), len(twice.stats.cache_hits))")

    assert [run_with(1), run_with(1), run_with(4)] == [["2", "0"], ["2", "1"], ["8", "0"]]


def test_cached_code_is_loaded_without_importing_the_compiler(package):
    (package / "caller.py").write_text(CALLEE.format(1) + CALLER.format("", "number"))
    code = "import sys; from backroom.caller import twice; print(twice(), 'numba.np.linalg' in sys.modules)"
    assert [run(package, code), run(package, code)] == [["2", "True"], ["2", "False"]]


def test_damaged_files_are_made_again(package):
    (package / "caller.py").write_text(CALLEE.format(1) + CALLER.format("", "number") + TABLE)
    code = "from backroom.caller import *; print(twice(), total, len(twice.stats.cache_hits))"
    made, found = ["computed", "2", "332833500", "0"], ["2", "332833500", "1"]

    def damage(suffix, spoil):
        for path in (package.parent / "cache").rglob(f"*{suffix}"):
            path.write_bytes(spoil(path.read_bytes()))

    assert run(package, code) == made
    damage(".nbi", lambda whole: whole[:100])
    damage(".npy", lambda whole: whole[:1000] + b"\xff" + whole[1001:])
    assert run(package, code) == made
    damage(".nbc", lambda whole: whole.replace(b"ELF", b"ELK").replace(b"twice", b"twine"))
    damage(".npy", lambda whole: b"")
    assert run(package, code) == made
    assert run(package, code) == found
