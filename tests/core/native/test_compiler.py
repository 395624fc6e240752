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


@pytest.mark.parametrize(
    "reference", [("from backroom.callee import number", "number"), ("from backroom import callee", "callee.number")]
)
def test_the_cache_is_used_until_a_callee_in_another_file_changes(tmp_path, reference):
    package = tmp_path / "backroom"
    shutil.copytree(Path(backroom.core.__file__).parent, package / "core")
    (package / "__init__.py").touch()
    (package / "caller.py").write_text(CALLER.format(*reference))

    def run(number):
        (package / "callee.py").write_text(CALLEE.format(number))
        code = "from backroom.caller import twice; print(twice(), len(twice.stats.cache_hits))"
        environment = os.environ | {"BACKROOM_CACHE": str(tmp_path / "cache"), "PYTHONDONTWRITEBYTECODE": "1"}
        return subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, env=environment, text=True).split()

    assert [run(1), run(1), run(4)] == [["2", "0"], ["2", "1"], ["8", "0"]]
