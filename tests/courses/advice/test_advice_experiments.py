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


def test_the_menu_names_no_strategy_that_did_not_rank_the_list(ann, degree):
    assert "Chosen for you" not in ann.client.get("/courses/advice/").text
    actions.start(STAFF, "courses", ARMS, surface="personal")
    assert '<option value="" selected>Chosen for you' in ann.client.get("/courses/advice/").text

    form = {"shown": " ", "workflow": "", "later": "true"}
    filtered = ann.client.get("/courses/advice/", form, follow=True)
    assert tokens.read(filtered.context["advice"].cards[0]["token"]).mark
    chosen = ann.client.get("/courses/advice/", form | {"workflow": "blend"}, follow=True)
    assert "Chosen for you" not in chosen.text
