import json
import re

import numpy as np
import pytest

from tests.cluster.servers import stopped
from tests.socialsite.installation import Visitor, until

pytestmark = pytest.mark.system

PAGES = ("/", "/communities/", "/api/v1/catalogues/communities/related/?item=c50")
ADD_PICTURE = """
from commons.content.pictures import store_picture
from communities.models import Community
community = Community.objects.get(key="c50")
community.picture = store_picture(b"pixels")
community.save()
print(community.get_absolute_url() + "picture/" + community.picture)
"""
DELETE_PICTURE = """
from commons.content.pictures import delete_picture
delete_picture("%s")
"""
TIDY = "from socialsite.tasks import delete_leftovers; delete_leftovers()"


def assert_same(found, whole):
    assert found.keys() == whole.keys()
    for name in whole:
        if name == "label_norms":  # sums of floats, in the order of the rows
            np.testing.assert_allclose(found[name], whole[name], rtol=1e-12)
        else:
            np.testing.assert_array_equal(found[name], whole[name], name)


def assert_pages_work(webs):
    assert [web.get(page).status for web in webs for page in PAGES] == [200] * 3 * len(webs)


def test_sharded_build_equals_the_whole_and_every_web_server_serves_it(cluster, whole):
    with cluster.in_mid_build() as build:
        pass

    assert_same(cluster.arrays(build), whole)
    assert cluster.jobs("arguments->>'step' = 'neighbours'") == 1 + 4
    for web in cluster.webs:
        until(lambda web=web: web.related("c50")[0] == build)
    first, second = (web.related("c50")[1] for web in cluster.webs)
    assert first == second != []


def test_sign_in_on_one_machine_holds_on_another(cluster):
    account = ["--noinput", "--username", "ada", "--email", "ada@example.org"]
    cluster.desk.run("createsuperuser", *account, DJANGO_SUPERUSER_PASSWORD="a long password")
    visitor = Visitor(cluster.webs[0])
    visitor.submit("/accounts/login/", login="ada", password="a long password")

    visitor.port = cluster.webs[1].port

    assert json.loads(visitor.request("GET", "/api/v1/me/").text)["username"] == "ada"
    assert cluster.redis.client.keys("counters:*")


def test_another_secret_key_is_refused(cluster):
    refusal = cluster.desk.refusal("export", "memberships", SOCIALSITE_SECRET_KEY="another")

    assert "not the secret key" in refusal


def test_restart_of_redis_in_mid_build_loses_nothing(cluster, whole):
    with cluster.in_mid_build() as build:
        cluster.redis.stop()
    try:
        assert_pages_work(cluster.webs)
        wrong = Visitor(cluster.webs[0]).submit("/accounts/login/", login="x", password="wrong")
        assert wrong.status == 200
    finally:
        cluster.redis.start()

    assert_same(cluster.arrays(build), whole)
    # The scheduler and both workers have found their way back.
    with cluster.in_mid_build() as later:
        pass
    assert_same(cluster.arrays(later), whole)
    assert cluster.jobs("state <> 'done'") == 0


def test_pages_outlast_the_bucket_and_a_build_waits_for_it(cluster, whole):
    picture = cluster.shell(ADD_PICTURE)
    assert cluster.webs[1].get(picture).text == "pixels"
    unfetched = cluster.queue()
    cluster.arrays(unfetched)

    with stopped(cluster.bucket):
        build = cluster.queue()
        assert_pages_work(cluster.webs)
        assert cluster.webs[0].related("c50")[0] != unfetched
        assert cluster.webs[0].get(picture).status == 503
        cluster.shell(DELETE_PICTURE % re.sub(".*/", "", picture))
        until(lambda: cluster.jobs("error <> '' AND attempt = 0"), 0.2)

    assert_same(cluster.arrays(build), whole)
    until(lambda: cluster.webs[0].related("c50")[0] == build, 0.2)
    cluster.shell(TIDY)
    assert cluster.bucket.paths("pictures") == set()


def test_killed_worker_loses_nothing_and_the_bucket_stays_level(cluster, whole):
    with cluster.in_mid_build() as build:
        cluster.workers[0].end()

    assert_same(cluster.arrays(build), whole)
    assert cluster.jobs("attempt = 2") == 1
    assert cluster.jobs("state <> 'done'") == 0
    until(lambda: len({path.split("/")[1] for path in cluster.bucket.paths("builds")}) == 2, 0.2)
