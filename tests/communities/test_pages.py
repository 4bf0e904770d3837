import io
import re

import lucide
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from communities.actions import details, joining
from communities.models import Community
from communities.symbols import ICONS


def shown(response):
    return re.findall(r'<h3><a href="/c/([\w-]+)/["?]', response.text)


def photo():
    content = io.BytesIO()
    Image.new("RGB", (400, 400), "teal").save(content, "PNG")
    return SimpleUploadedFile("photo.png", content.getvalue())


def test_page_shows_the_grid_with_reasons_and_pictures(town, client, grid):
    page = client.get("/c/wine/")

    assert shown(page) == grid("wine")
    assert "6 members are in both" in page.text
    for picture in re.findall(r'<img src="([^"]+)"', page.text):
        assert client.get(picture)["Content-Type"] == "image/svg+xml"


def test_controls_live_in_the_address(town, client):
    assert shown(client.get("/c/wine/?measure=logodds&dial=0.2"))[0] == "linux"
    assert shown(client.get("/c/wine/?measure=l2&dial=1&category=&language="))[0] == "linux"
    assert shown(client.get("/c/wine/?category=food&language=en")) == ["bread"]
    assert client.get("/c/wine/?measure=nonsense").status_code == 400


def test_number_of_queries_does_not_grow_with_the_grid(town, member, signed_in):
    client = signed_in(member)
    client.get("/c/wine/")
    counts = []
    for limit in (1, 2):
        with CaptureQueriesContext(connection) as queries:
            client.get(f"/c/wine/?limit={limit}")
        counts.append(len(queries))

    assert counts[0] == counts[1] == 17


def test_comparison_shows_the_six_measures(town, client):
    columns = client.get("/c/wine/compare/").context["columns"]

    firsts = {column["measure"]: column["cards"][0]["key"] for column in columns}
    assert firsts == dict.fromkeys(["l1", "l2", "mi1", "mi2", "idf"], "cheese") | {
        "logodds": "linux"
    }


def test_browsing_by_category_size_and_order(town, load, client):
    load("memberships", "user,item", *(f"q{n},bread" for n in range(50)))

    assert shown(client.get("/communities/?category=Food")) == ["bread", "wine", "cheese"]
    assert shown(client.get("/communities/?category=Food&size=small")) == ["wine", "cheese"]
    assert shown(client.get("/communities/?order=smallest"))[:2] == ["cellar", "opera"]


def test_browsing_pages_through_everything_once(load, client):
    load("communities", "item", *(f"c{n}" for n in range(30)))

    pages = [shown(client.get(f"/communities/?page={n}")) for n in (1, 2, 3)]

    assert pages == [[f"c{n}" for n in range(24)], [f"c{n}" for n in range(24, 30)], []]


@pytest.mark.parametrize("path", ["/", "/communities/", "/communities/?page=²", "/healthz"])
def test_empty_site_has_working_pages(db, client, path):
    assert client.get(path).status_code == 200


def test_creator_owns_the_new_community(town, member, signed_in):
    client = signed_in(member)
    form = {"title": "Tea", "categories": ["food", ""], "language": "ja", "picture": photo()}

    page = client.post("/communities/new/", form, follow=True)

    tea = Community.objects.get(title="Tea")
    assert (tea.size, tea.category_names(), tea.language) == (1, ["Food"], "ja")
    assert tea.memberships.get().is_owner
    assert client.get(page.context["card"]["image"])["Content-Type"] == "image/webp"


def test_replaced_picture_leaves_no_file(
    town, owner, signed_in, settings, django_capture_on_commit_callbacks
):
    client = signed_in(owner)
    with django_capture_on_commit_callbacks(execute=True):
        for _ in range(2):
            client.post("/c/wine/manage/details/", {"title": "Wine", "picture": photo()})

    assert len(list((settings.MEDIA_ROOT / "pictures").iterdir())) == 1


def test_only_owners_and_staff_can_edit(town, owner, member, staff, signed_in):
    joining.join(member, town["wine"])

    for user, status in ((member, 403), (owner, 302), (staff, 302)):
        assert (
            signed_in(user).post("/c/wine/manage/details/", {"title": "Vino"}).status_code == status
        )


def test_markup_in_a_community_stays_text(town, staff, signed_in):
    markup = '"><script>x</script>'
    details.edit(staff, town["cheese"], title=markup, text=markup, categories=[markup])

    for path in ("/", "/communities/", "/c/wine/", "/c/cheese/", "/c/cheese/manage/details/"):
        page = signed_in(staff).get(path).text
        assert "&lt;script&gt;x" in page
        assert "<script>x" not in page


def test_profile_shows_private_communities_to_their_member_alone(
    town, member, staff, client, signed_in
):
    for key in ("wine", "opera"):
        joining.join(member, town[key])
    details.edit(staff, town["opera"], visibility="private")
    profile = f"/people/{member.person_id}/"

    assert shown(client.get(profile)) == ["wine"]
    assert shown(signed_in(member).get(profile)) == ["opera", "wine"]


def test_every_tile_icon_exists():
    for icon in set(ICONS.values()):
        assert lucide._render_icon(icon, 24).startswith("<svg")
