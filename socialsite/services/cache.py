"""A cache in Redis that carries on in the process's own memory while Redis is away.

The caches hold the counts of rate limits. So those go on holding, for each process by itself.
"""

import logging
import time
from collections.abc import Callable
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

PAUSE_SECONDS = 3

log = logging.getLogger(__name__)


def _or_in_memory(name: str) -> Callable[..., Any]:
    def method(self: "RedisOrMemoryCache", *arguments: Any, **options: Any) -> Any:
        if time.monotonic() >= RedisOrMemoryCache.paused_until:
            try:
                return getattr(RedisCache, name)(self, *arguments, **options)
            except RedisError as error:
                log.warning("Counting in memory, because Redis fails: %s", error)
                RedisOrMemoryCache.paused_until = time.monotonic() + PAUSE_SECONDS
        return getattr(self.memory, name)(*arguments, **options)

    return method


class RedisOrMemoryCache(RedisCache):
    # On the class, since Django makes an instance for each thread.
    paused_until = 0.0

    def __init__(self, server: list[str], params: dict[str, Any]) -> None:
        # A second try, at once, replaces a connection that a restart has closed.
        options = {"retry": Retry(NoBackoff(), 1), **params["OPTIONS"]}
        super().__init__(server, params | {"OPTIONS": options})
        self.memory = LocMemCache(self.key_prefix, {"OPTIONS": {"MAX_ENTRIES": 20_000}})

    add = _or_in_memory("add")
    get = _or_in_memory("get")
    set = _or_in_memory("set")
    touch = _or_in_memory("touch")
    delete = _or_in_memory("delete")
    has_key = _or_in_memory("has_key")
    incr = _or_in_memory("incr")
    get_many = _or_in_memory("get_many")
    set_many = _or_in_memory("set_many")
    delete_many = _or_in_memory("delete_many")
