"""`backroom`, with a first start that compiles for as long as the file named by COMPILING exists."""

import os
import time
from pathlib import Path

from backroom.cli import main
from backroom.server import process


def compile_all(announce):
    announce("the rules")
    while Path(os.environ["COMPILING"]).exists():
        time.sleep(0.02)


if __name__ == "__main__":
    process.is_compiled, process.compile_all = lambda: False, compile_all
    main()
