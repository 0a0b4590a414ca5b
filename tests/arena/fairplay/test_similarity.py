import games
from arena.fairplay import keeping
from arena.fairplay.models import Phrases
from arena.fairplay.similarity import report, side_by_side
from arena.privacy.deletion import delete_account
from arena.submissions.bots import publish
from bots import house
from tests.arena.competitions.events import create, enter, with_entries
from tests.arena.fairplay.programs import DISGUISED, ORIGINAL, RIVAL

GAME = games.get("no-thanks")
STARTER = house.source(GAME, "starter").decode()


def cup_of(organiser, *sources):
    return with_entries(organiser, "swiss", [source.encode() for source in sources])[0]


def named(pairs):
    return [(pair.first.label, pair.second.label) for pair in pairs]


def test_a_disguised_copy_is_found_and_a_shared_starter_is_not(organiser):
    cup = cup_of(organiser, STARTER + ORIGINAL, STARTER + RIVAL, DISGUISED, STARTER, STARTER)
    found = report(cup, organiser)
    assert named(found.between_entries) == [("student01/bot@1", "student03/bot@1")]
    assert found.with_public == []


def test_the_report_reads_no_code_that_the_scheduler_has_read(organiser, monkeypatch):
    cup = cup_of(organiser, ORIGINAL, DISGUISED, RIVAL + "# kept")
    for _ in range(3):
        keeping.prepare_all()
    with monkeypatch.context() as patch:
        patch.setattr("arena.fairplay.similarity.submission_of", lambda version: 1 / 0)
        found = report(cup, organiser)
    assert named(found.between_entries) == [("student01/bot@1", "student02/bot@1")]
    delete_account(found.between_entries[0].first.entry.bot.owner)
    keeping.prepare_all()
    assert Phrases.objects.count() == 2


def test_followers_of_the_tutorial_resemble_it_and_not_each_other(organiser):
    last = house.tutorial_sources(GAME)[-1].decode()
    found = report(cup_of(organiser, last, last), organiser)
    assert found.between_entries == []
    assert [(pair.second.kind, pair.share) for pair in found.with_public] == [("tutorial", 1)] * 2


def test_a_copy_of_a_house_bot_is_found(organiser):
    cup = cup_of(organiser, house.source(GAME, "guide").decode())
    assert named(report(cup, organiser).with_public) == [("student01/bot@1", "house/guide")]


def test_bots_elsewhere_are_compared_only_once_they_are_published(organiser, outsider):
    cup = cup_of(organiser, DISGUISED)
    elsewhere = enter(create(organiser, slug="other"), outsider, ORIGINAL.encode()).bot
    keys = [f"version-{each.playing_id}" for each in (cup.entries.entrants().get().bot, elsewhere)]
    assert report(cup, organiser).with_public == []
    assert side_by_side(cup, organiser, *keys) is None
    publish(elsewhere, True)
    assert named(report(cup, organiser).with_public) == [("student01/bot@1", "outsider/bot@1")]
    assert any(line.twin for line in side_by_side(cup, organiser, *keys)[1][1]["bot.py"])


def test_nobody_copies_from_themselves(organiser, owner):
    cup = create(organiser)
    enter(cup, owner, ORIGINAL.encode(), "one")
    enter(cup, owner, ORIGINAL.encode(), "two")
    assert report(cup, organiser).between_entries == []


def test_the_private_house_bot_is_compared_but_never_shown(organiser):
    cup = cup_of(organiser, ORIGINAL)
    key = f"version-{cup.entries.entrants().get().bot.playing_id}"
    (_, own), (_, expert) = side_by_side(cup, organiser, key, "house-expert")
    assert (list(own), expert) == (["bot.py"], {})
