"""Functions that run as they are in Python, and that compiled code can call too."""

from typing import cast

from numba.extending import register_jitable

from backroom.core.native.compiler import Function


def compilable(function: Function) -> Function:
    """For a small rule about numbers. Python's callers never wait for it to be compiled or loaded."""
    return cast(Function, register_jitable(function))
