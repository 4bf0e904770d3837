"""What one member's own lists could tell them about another's ratings."""

from communities.actions import joining, ratings
from recommender.builds import training
from recommender.models import domain_of

API = "/api/v1/catalogues/communities"


def test_a_low_rating_changes_no_count_that_others_see(town, member):
    joining.join(member, town["wine"])
    before = training.likes(domain_of("communities")).matrix()

    ratings.rate(member, town["wine"], 1)

    assert (training.likes(domain_of("communities")).matrix() != before).nnz == 0


def test_members_get_only_the_blended_prediction_and_only_roughly(
    town, load, rebuild, member, signed_in
):
    load("ratings", "user,item,value", *(f"p{n},wine,{2 + n % 4}" for n in range(7)))
    rebuild("ratings")
    client = signed_in(member)

    (found,) = client.get(f"{API}/predictions/?item=wine").json()["results"]
    assert 2 < found["prediction"] == round(found["prediction"], 1) < 5
    assert client.get(f"{API}/predictions/?item=wine&method=popular").status_code == 403
    assert client.get(f"{API}/recommendations/?method=factors").status_code == 403
