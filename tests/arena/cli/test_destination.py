"""Nobody is left believing that a bot is in a competition when it is not."""

from datetime import UTC, datetime
from pathlib import Path

import pytest

from arena.accounts.tokens import create_token
from arena.cli import credentials
from arena.competitions import configuring, membership
from arena.competitions.models import Entry
from arena.ladders.open import open_ladder
from tests.arena.competitions import events

SUBMIT = ("submit", "no-thanks", "bot.py", "--no-wait")


@pytest.fixture
def cup(transactional_db, organiser, owner):
    open_ladder("no-thanks")
    cup = events.create(organiser, admission="code", deadline=events.hours(73))
    membership.join(owner, cup, cup.join_code)
    return cup


@pytest.fixture
def login(arena, live_server, owner):
    Path("bot.py").write_bytes(events.CAREFUL)
    token = create_token(owner, "Laptop")[1]
    return lambda *flags: arena("login", live_server.url, "--token", token, *flags)


def entered():
    return list(Entry.objects.entrants().order_by("pk").values_list("competition__slug", flat=True))


def test_a_member_with_no_default_is_warned_and_told_what_to_type(arena, cup, login):
    assert "--competition cup" in login().out
    ended = arena(*SUBMIT)
    assert (ended.status, entered()) == (0, ["no-thanks"])
    assert "Sent to the open ladder of No Thanks!" in ended.out
    assert "NOT entered in Cup (cup)" in ended.err and "in 3 days" in ended.err
    assert "NO bot in Cup" in arena("status").out
    assert "WARNING" not in arena(*SUBMIT, "--competition", "no-thanks").err
    assert "WARNING" not in arena("submit", "menorah", "house:starter", "--no-wait").err


def test_the_default_takes_its_own_games_bots_and_outlasts_a_new_login(arena, cup, login):
    assert "bots go to Cup" in login("--competition", "cup").out
    assert "bots go to Cup" in login().out
    ended = arena(*SUBMIT, "--json")
    assert (ended.json["competition"], ended.err.count("\n")) == ("cup", 1)
    assert datetime.fromisoformat(ended.json["deadline"]) == cup.deadline
    assert arena("submit", "menorah", "house:starter", "--no-wait").status == 0
    assert entered() == ["cup", "menorah"]


def test_the_deadline_is_ones_own(arena, cup, login, owner, organiser):
    membership.extend(owner.memberships.get(), organiser, events.hours(24 * 9 + 1))
    login("--competition", "cup")
    assert "in 9 days" in arena(*SUBMIT).out


def test_last_terms_default_refuses_and_names_this_terms(arena, cup, login, owner, organiser):
    login("--competition", "cup")
    cup.deadline = datetime(2020, 1, 1, tzinfo=UTC)
    cup.save()
    membership.join(owner, events.create(organiser, slug="spring", name="Spring"))
    ended = arena(*SUBMIT)
    assert (ended.status, entered()) == (1, [])
    assert "deadline has passed" in ended.out and "NOT entered in Spring" in ended.err


@pytest.mark.parametrize("slug", ["cpu", "../me", ""])
def test_a_wrong_competition_costs_neither_the_token_nor_the_default(cup, login, slug):
    login("--competition", "cup")
    ended = login("--competition", slug)
    assert (ended.status, credentials.load().competition_for("no-thanks")) == (2, "cup")
    assert "have not joined" in ended.err


def test_check_takes_the_defaults_settings_and_does_without_when_offline(
    arena, cup, login, organiser
):
    configuring.update_competition(cup, organiser, options={"chips": 5}, allow_compiled=False)
    Path("picky.py").write_text("def act(view): return 'take' if view.options['chips'] != 5 else 0")
    login()
    assert arena("check", "no-thanks", "picky.py").status == 0
    login("--competition", "cup")
    assert arena("check", "no-thanks", "picky.py").status == 1
    assert "3 trial games" in arena("check", "no-thanks", "picky.py", "--option", "chips=6").out
    Path("fast").mkdir()
    Path("fast/bot.py").write_bytes(events.CAREFUL)
    Path("fast/lib.so").write_bytes(Path("/bin/true").read_bytes())
    refused = arena("check", "no-thanks", "fast", "--json").json["message"]
    assert refused == arena("submit", "no-thanks", "fast", "--json").json["message"]

    saved = credentials.load()
    credentials.save(credentials.Login(saved.url, "revoked", default=saved.default))
    ended = arena("check", "no-thanks", "picky.py")
    assert (ended.status, "not those of cup" in ended.err) == (0, True)
    assert arena("check", "no-thanks", "picky.py", "--competition", "cup").status == 2


def test_a_login_saved_by_the_first_release_has_no_default(arena):
    credentials.login_file().parent.mkdir(parents=True)
    credentials.login_file().write_text('{"url":"http://localhost:1","token":"k","format":1}')
    assert credentials.load() == credentials.Login("http://localhost:1", "k")


@pytest.mark.parametrize("page", ["/start/", "/editor/?game=no-thanks", "/upload/?game=no-thanks"])
def test_the_open_ladders_pages_warn_a_member_too(client, organiser, owner, page):
    cup = events.create(organiser)
    client.force_login(owner)
    assert "does not count in" not in client.get(page).text
    membership.join(owner, cup)
    assert "does not count in <strong>Cup" in client.get(page).text
