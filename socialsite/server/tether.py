"""`python -m socialsite.server.tether MODULE ARGUMENT…` runs MODULE while its supervisor lives.

The supervisor holds the other end of standard input. However it dies, the system closes that end.
"""

import os
import runpy
import signal
import sys
import threading


def _end_group_with(lifeline: int) -> None:
    os.read(lifeline, 1)
    os.killpg(0, signal.SIGKILL)


# The second name is this module's in a process that MODULE spawns, such as granian's worker.
if __name__ in ("__main__", "__mp_main__"):
    if os.getsid(0) != os.getpgid(0) or os.getpgid(0) not in (os.getpid(), os.getppid()):
        sys.exit("Only `socialsite serve` starts this, in a session of its own.")
    threading.Thread(target=_end_group_with, args=[os.dup(0)], daemon=True).start()

if __name__ == "__main__":
    del sys.argv[0]
    runpy.run_module(sys.argv[0], run_name="__main__")
