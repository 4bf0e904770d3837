"""Opening a part from remote storage without holding requests up."""

import time
from concurrent.futures import Future, ThreadPoolExecutor, wait
from threading import Lock
from uuid import UUID

from recommender.builds import store
from recommender.builds.store import Published
from recommender.models import Part

# Long enough for a small part, so that a new build shows in the very next answer.
WAIT_SECONDS = 2
RETRY_SECONDS = 5

_pool = ThreadPoolExecutor(4, "fetching")
_begun: dict[UUID, tuple[float, Future[Published]]] = {}
_changing = Lock()
_hurried = False


def hurry() -> None:
    """This process answers requests. A command or a job waits for as long as a part takes."""
    global _hurried
    _hurried = True


def fetched(part: Part) -> Published | None:
    """None while it is on its way, and the caller makes do with an earlier one."""
    if not _hurried or store.is_local():
        return store.load(part)
    with _changing:
        # Forgetting a failure allows another try. After a success, the files are here.
        for folder, (since, future) in list(_begun.items()):
            if future.done() and time.monotonic() > since + RETRY_SECONDS:
                del _begun[folder]
        if part.folder not in _begun:
            _begun[part.folder] = time.monotonic(), _pool.submit(store.load, part)
        since, future = _begun[part.folder]
    wait([future], max(0, since + WAIT_SECONDS - time.monotonic()))
    return future.result() if future.done() else None
