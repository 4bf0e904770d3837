"""A supervised process, with whatever it starts in turn."""

import logging
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import socialsite

logger = logging.getLogger(__name__)

FIRST_DELAY = 0.5
LONGEST_DELAY = 30.0
# A child that lasted this many seconds was not failing over and over.
HEALTHY_AGE = 30.0


class Child:
    def __init__(self, name: str, arguments: list[str], environment: dict[str, str]) -> None:
        """Start `python -m ARGUMENTS`, with these variables besides the supervisor's."""
        self.name = name
        self._command = [sys.executable, "-P", "-m", "socialsite.server.tether", *arguments]
        # The same code as the supervisor's, whatever else is installed.
        path = [str(Path(socialsite.__file__).parent.parent), os.environ.get("PYTHONPATH")]
        self._environment = {
            **os.environ,
            **environment,
            "PYTHONPATH": os.pathsep.join(filter(None, path)),
        }
        self._delay = 0.0
        self._start()

    def _start(self) -> None:
        # In its own session, Ctrl-C reaches only the supervisor, and the group can end as one.
        self._process = subprocess.Popen(
            self._command,
            env=self._environment,
            stdin=subprocess.PIPE,
            stdout=sys.stderr,
            start_new_session=True,
        )
        self._started = time.monotonic()
        self._restart_at: float | None = None

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def keep_running(self) -> None:
        """Restart it if it has died, waiting twice as long after each early death."""
        now = time.monotonic()
        if self._restart_at is not None:
            if now >= self._restart_at:
                self._start()
        elif not self.alive:
            self._end_group()
            self._delay = next_delay(self._delay, age=now - self._started)
            self._restart_at = now + self._delay
            code = self._process.returncode
            fate = f"was killed by signal {-code}" if code < 0 else f"exited with status {code}"
            logger.warning("The %s %s. Restarting it in %g s.", self.name, fate, self._delay)

    def ask_to_stop(self) -> None:
        self._process.terminate()

    def stop_by(self, deadline: float) -> None:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(max(0, deadline - time.monotonic()))
        if self._restart_at is None:
            self._end_group()

    def _end_group(self) -> None:
        with suppress(ProcessLookupError, PermissionError):  # how systems say that it is empty
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.communicate()


def next_delay(last: float, age: float) -> float:
    if age >= HEALTHY_AGE:
        return FIRST_DELAY
    return min(max(2 * last, FIRST_DELAY), LONGEST_DELAY)
