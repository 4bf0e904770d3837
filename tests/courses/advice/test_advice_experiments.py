from recommender.experiments import actions
from recommender.experiments.results import results
from recommender.models import Viewer
from recommender.serving import buffer, tokens

STAFF = Viewer(None, is_staff=True)
ARMS = ["workflow:needed-for-major", "workflow:blend"]


def test_shopping_from_the_page_that_advice_led_to_is_a_vote(ann, degree):
    experiment = actions.start(STAFF, "courses", ARMS, surface="personal")
    card = ann.client.get("/courses/advice/").context["advice"].cards[0]

    page = ann.client.get(card["url"], {"via": card["token"]})
    assert f'name="via" value="{card["token"]}"' in page.text
    ann.client.post(f"{card['url']}shop/", {"via": card["token"]})
    buffer.flush()

    assert sum(map(sum, results(experiment).joins.wins)) == 1


def test_a_student_who_chooses_a_workflow_is_in_no_experiment(ann, degree):
    actions.start(STAFF, "courses", ARMS, surface="personal")
    assert tokens.read(ann.call("get")["results"][0]["token"]).mark
    assert not tokens.read(ann.call("get", workflow="blend")["results"][0]["token"]).mark
