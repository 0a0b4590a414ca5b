import pytest
from django.contrib import admin
from django.urls import reverse
from prometheus_client.parser import text_string_to_metric_families

from arena.accounts.users import add_user
from arena.matches.models import Match
from arena.matches.workers import report_alive
from tests.arena.matches.helpers import play_match, queue_match, version_of


@pytest.fixture
def operator(db, client):
    client.force_login(add_user("operator", operator=True)[0])
    return client


def test_metrics_show_queues_workers_speed_and_failures(operator, referee):
    play_match(referee, games=6)
    Match.objects.filter(pk=queue_match().pk).update(status="failed")
    queue_match(Match.Kind.CHECK)
    report_alive("first", 3, "landlock")
    found = {
        (sample.name, *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(operator.get("/metrics").text)
        for sample in family.samples
    }
    assert found["arena_queued_matches", "urgent"] == 1
    assert found["arena_queued_matches", "matches"] == 0
    assert found["arena_workers", "landlock"] == 1
    assert found["arena_games_per_second",] == pytest.approx(0.1)
    assert found["arena_failed_matches",] == 1
    assert found["arena_database_bytes",] > 0


@pytest.mark.parametrize(
    ("token", "header", "status"),
    [("s3cret", "Bearer s3cret", 200), ("s3cret", "Bearer other", 403), ("", "Bearer ", 403)],
)
def test_metrics_need_the_token(db, client, settings, token, header, status):
    settings.ARENA_METRICS_TOKEN = token
    assert client.get("/metrics", headers={"Authorization": header}).status_code == status


def test_the_operators_page_names_what_is_wrong_and_retries(operator):
    queue_match()
    Match.objects.update(status="failed", error="<b>no disk</b>")
    page = operator.get("/operations/").text
    assert "No worker is alive" in page
    assert "&lt;b&gt;no disk" in page
    operator.post("/operations/retry/")
    assert Match.objects.get().status == "queued"


def test_an_organiser_is_not_an_operator(client, organiser):
    client.force_login(organiser)
    assert {client.get(path).status_code for path in ("/operations/", "/metrics")} == {403}


def test_every_admin_page_opens(operator, owner):
    queue_match(seats=[version_of(owner), "random", "random"])
    for model in admin.site._registry:
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        assert operator.get(reverse(f"{name}_changelist")).status_code == 200
        if row := model.objects.first():
            assert operator.get(reverse(f"{name}_change", args=[row.pk])).status_code == 200


def test_a_huge_body_is_refused_unread(db, client):
    answer = client.post("/api/v1/bots/", CONTENT_LENGTH=str(10**10))
    assert (answer.status_code, answer.json()["code"]) == (400, "refused")
