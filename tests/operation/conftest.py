from contextlib import ExitStack

import pytest

from tests.cluster import servers
from tests.socialsite.conftest import bare_environment
from tests.socialsite.installation import Installation


@pytest.fixture(scope="module")
def new_site(tmp_path_factory):
    """Makes an empty site on "sqlite" or "postgresql"."""
    with ExitStack() as stack:

        def make(database):
            folder = tmp_path_factory.mktemp("site")
            environment = bare_environment(folder)
            if database == "postgresql":
                environment["DATABASE_URL"] = stack.enter_context(servers.postgres())
            site = Installation(folder, environment)
            stack.callback(lambda: [server.end() for server in site.servers])
            return site

        yield make
