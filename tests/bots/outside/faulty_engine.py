"""An engine that hangs, dies or gives a fixed answer, as a file says: python faulty_engine.py FILE"""

import os
import subprocess
import sys
from pathlib import Path

switch = Path(sys.argv[1])
print("A banner", flush=True)
for _ in sys.stdin:
    fault = switch.read_text()
    if fault == "hang":
        child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
        with switch.with_suffix(".pids").open("a") as pids:
            print(os.getpid(), child.pid, file=pids)
        child.wait()
    if fault == "die":
        sys.exit()
    print(fault, flush=True)
