import io
import json
import zipfile

from django.apps import apps
from django.core import serializers

from arena.accounts import tokens
from arena.competitions import entering, teams
from arena.competitions.models import Member
from arena.matches import stored
from arena.matches.models import Log
from arena.submissions.models import Source
from tests.arena.web.helpers import SOURCE, ladder_match


def delete(client, user, proof="correct horse"):
    client.force_login(user)
    response = client.post("/accounts/delete/", {"proof": proof})
    user.refresh_from_db()
    return response


def test_the_export_has_every_upload_and_no_secret(client_of, owner, outsider, bot, ladder):
    token, _ = tokens.create_token(owner, "laptop")
    entering.enter_bot(outsider, ladder, "other", "bot.py", b"def act(view): ...")
    archive = zipfile.ZipFile(io.BytesIO(client_of(owner).get("/accounts/export/").getvalue()))
    text = archive.read("account.json").decode()
    (version,) = json.loads(text)["versions"]
    assert (version["label"], version["note"]) == ("owner/careful@1", "a private note")
    assert archive.read(version["file"]) == SOURCE
    assert "laptop" in text
    assert token.digest not in text
    assert owner.password not in text


def test_the_export_has_an_unfinished_game_but_not_its_deal(client_of, owner):
    moves = {"game": "no-thanks", "options": {}, "seat": 0, "actions": ["pass"]}
    owner.hand_games.create(rules=1, seed=bytes(32), shuffles=[[17, 4, 30]], **moves)
    archive = zipfile.ZipFile(io.BytesIO(client_of(owner).get("/accounts/export/").getvalue()))
    (game,) = json.loads(archive.read("account.json"))["unfinished_games"]
    assert game == moves | {"id": game["id"], "moved_at": game["moved_at"]}


def test_deleting_erases_the_person_and_keeps_the_others_history(
    client, client_of, owner, bot, ladder, run_jobs
):
    owner.username, owner.email = "student01", "student01@example.org"
    owner.save()
    match = ladder_match(bot)
    run_jobs()
    ratings = list(ladder.ladder.ratings.order_by("pk").values_list("elo", "games"))
    other_session, (_, key) = client_of(owner), tokens.create_token(owner, "laptop")
    assert Log.objects.exists()

    delete(client, owner)
    run_jobs()

    rows = [row for model in apps.get_models() for row in model.objects.all()]
    everything = serializers.serialize("json", rows)
    for trace in ("student01", "careful", "a private note", "laptop"):
        assert trace not in everything
    assert SOURCE not in [bytes(source.data) for source in Source.objects.all()]
    assert stored.log(match, 0) == []
    assert tokens.authenticate(key) is None
    assert other_session.get("/accounts/").status_code == 302
    assert list(ladder.ladder.ratings.order_by("pk").values_list("elo", "games")) == ratings
    assert f"deleted-{owner.pk}/bot-{bot.pk}@1" in stored.records(match)[0].bots
    for address in (f"/matches/{match.pk}/", f"/bots/{bot.pk}/", f"/bots/{bot.pk}/versions/1/"):
        assert client.get(address).status_code == 200


def test_a_teams_bot_passes_to_a_teammate(client, owner, teammate, cup):
    teams.join_team(teammate, cup, teams.create_team(owner, cup, "Pair").code)
    version = entering.enter_bot(owner, cup, "ours", "bot.py", SOURCE)
    entering.enter_bot(teammate, cup, "ours", "bot.py", SOURCE)
    delete(client, owner)
    version.refresh_from_db()
    assert (version.bot.owner, version.bot.name) == (teammate, f"ours-{version.bot_id}")
    assert bytes(version.source.data) == SOURCE
    assert version.bot.retired_at is None


def test_a_row_of_the_roster_stays_with_a_new_code(client, owner, cup):
    row = Member.objects.create(competition=cup, user=owner, on_roster=True, student_id="0042")
    old_code = row.code
    delete(client, owner)
    row.refresh_from_db()
    assert (row.user, row.student_id) == (None, "0042")
    assert row.code != old_code


def test_the_only_organiser_of_a_live_competition_cannot_leave_it(client, organiser, cup):
    assert "only organiser of Cup" in delete(client, organiser).text
    assert organiser.is_active


def test_deleting_takes_the_password(client, owner):
    assert "not your password" in delete(client, owner, "owner").text
    assert owner.is_active


def test_someone_without_a_password_types_their_name(client, owner):
    owner.set_unusable_password()
    owner.save()
    assert "Your username is owner" in delete(client, owner, "yes").text
    delete(client, owner, "owner")
    assert not owner.is_active
