"""What has to follow a duplicate community into the one that survives a merge."""

from collections.abc import Callable

from communities.models import Community

# Each is called with (duplicate, survivor), inside the merge's transaction. Every table
# that refers to a community registers one in its app's ``ready()``.
MOVERS: list[Callable[[Community, Community], None]] = []
