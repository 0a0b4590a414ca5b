import pytest
from django.db import connection

from arena.competitions import entering, membership, teams
from arena.competitions.models import Member
from arena.errors import Refused, TooMany
from arena.ladders.open import ensure_open_ladders, open_ladder
from arena.lifecycle import control
from arena.submissions import versions
from arena.submissions.models import Bot, Version
from tests.arena.competitions import events
from tests.arena.competitions.events import CAREFUL, GREEDY, fresh


def upload(user, entry):
    return entering.upload_version(user, entry.bot, "bot.py", GREEDY)


def test_each_game_gets_one_open_ladder_with_its_house_bots(db):
    ensure_open_ladders()
    bots = Bot.objects.count()
    ensure_open_ladders()
    ladder = open_ladder("no-thanks")
    assert (ladder.slug, ladder.players, Bot.objects.count()) == ("no-thanks", 4, bots)
    assert {"random", "guide"} < {row.bot.name for row in events.rows(ladder)}


def test_an_upload_is_checked_under_the_competitions_rules(organiser, owner):
    cup = events.create(organiser, options={"chips": 5}, limits={"time_ms": 100})
    check = entering.enter_bot(owner, cup, "bot", "bot.py", CAREFUL).seats.get().match
    assert (check.players, check.options["chips"], check.limits["time_ms"]) == (3, 5, 100)


def test_a_refused_file_leaves_no_bot_behind(organiser, owner):
    cup = events.create(organiser)
    with pytest.raises(Refused, match="empty"):
        entering.enter_bot(owner, cup, "bot", "bot.py", b"")
    assert not owner.bots.exists()


def test_an_upload_is_read_once_and_outside_the_lock(organiser, owner, monkeypatch):
    cup = events.create(organiser)
    unlocked, depths, read_with_entry = len(connection.atomic_blocks), [], versions.read_with_entry

    def watched(*upload):
        depths.append(len(connection.atomic_blocks))
        return read_with_entry(*upload)

    monkeypatch.setattr(versions, "read_with_entry", watched)
    upload(owner, events.enter(cup, owner))
    assert depths == [unlocked] * 2


def test_a_name_is_unique_to_its_owner_in_one_competition(organiser, owner, outsider):
    cup = events.create(organiser)
    entry = events.enter(cup, owner, name="Ada")
    events.enter(cup, outsider, name="Ada")
    with pytest.raises(Refused, match="already have a bot called"):
        events.enter(cup, owner, name=" ada")
    copy = entering.copy_bot(owner, entry.bot, open_ladder("no-thanks"))
    assert copy.bot != entry.bot and copy.source == entry.bot.playing.source


def test_nothing_is_entered_before_the_opening(organiser, owner):
    cup = events.create(organiser, opens_at=events.hours(1))
    with pytest.raises(Refused, match="opens on"):
        events.enter(cup, owner)
    assert cup not in entering.enterable(owner)


@pytest.mark.pitfall("site-wide freeze")
@pytest.mark.parametrize("close", [events.pass_deadline, lambda cup: control.start(cup, None)])
def test_closing_stops_every_change_in_that_competition_alone(organiser, owner, close):
    cup = events.create(organiser)
    entry, elsewhere = events.enter(cup, owner), events.enter(open_ladder("no-thanks"), owner)
    close(cup)
    for change in (
        lambda: upload(owner, entry),
        lambda: events.enter(cup, owner, name="late"),
        lambda: entering.go_back_to(owner, entry.bot.playing),
        lambda: entering.reactivate(owner, entry.bot),
        lambda: entering.copy_bot(owner, elsewhere.bot, cup, "copy"),
    ):
        with pytest.raises(Refused, match="deadline has passed"):
            change()
    assert upload(owner, elsewhere).number == 2


def test_an_extension_holds_for_one_team_only(organiser, owner, teammate, outsider):
    cup = events.create(organiser, team_size=2, deadline=events.hours(1))
    team = teams.create_team(owner, cup, "Team")
    teams.join_team(teammate, cup, team.code)
    ours, theirs = events.enter(cup, owner), events.enter(cup, outsider)
    membership.extend(membership.member_of(owner, cup), organiser, events.hours(2))
    events.pass_deadline(cup)
    assert upload(teammate, ours).uploaded_by == teammate
    with pytest.raises(Refused, match="deadline"):
        upload(outsider, theirs)
    with pytest.raises(Refused, match="deadline"):
        teams.leave_team(teammate, cup)


@pytest.mark.pitfall("quota missed pending requests")
def test_uploads_count_for_the_whole_team_from_when_they_are_made(organiser, owner, teammate):
    cup = events.create(organiser, team_size=2, uploads_per_day=2)
    teams.join_team(teammate, cup, teams.create_team(owner, cup, "Team").code)
    entry = entering.enter_bot(owner, cup, "bot", "bot.py", CAREFUL).bot.entry
    upload(teammate, entry)
    with pytest.raises(TooMany, match="2 uploads"):
        upload(owner, entry)
    Version.objects.filter(number=1).update(created_at=events.hours(-25))
    assert upload(owner, entry).number == 3


def test_retiring_frees_a_place_within_the_limit_on_entries(organiser, owner):
    cup = events.create(organiser, max_entries=1)
    first = events.enter(cup, owner)
    with pytest.raises(Refused, match="allows 1 bot "):
        events.enter(cup, owner, name="second")
    entering.retire(owner, first.bot)
    events.enter(cup, owner, name="second")
    with pytest.raises(Refused, match="allows 1 bot "):
        entering.reactivate(owner, first.bot)


def test_only_owner_and_team_may_change_a_bot(organiser, owner, outsider):
    entry = events.enter(events.create(organiser), owner)
    for user in (outsider, organiser):
        with pytest.raises(Refused, match="owner and their team"):
            upload(user, entry)


def test_a_join_code_is_needed_and_may_be_typed_loosely(organiser, owner):
    cup = events.create(organiser, admission="code")
    with pytest.raises(Refused, match="with the code"):
        events.enter(cup, owner)
    with pytest.raises(Refused, match="wrong"):
        membership.join(owner, cup, "nönsense\0")
    membership.join(owner, cup, f" {cup.join_code[:5].lower()}-{cup.join_code[5:]}\n")
    assert events.enter(cup, owner).competition == cup


def test_a_personal_code_claims_one_roster_row_once(organiser, owner, outsider):
    cup = events.create(organiser, admission="roster")
    row = Member.objects.create(competition=cup, on_roster=True, student_id="007")
    assert membership.join(owner, cup, row.code) == row
    for code in (row.code, cup.join_code):
        with pytest.raises(Refused, match="wrong"):
            membership.join(outsider, cup, code)


def test_entries_follow_their_owner_into_a_team_and_out(organiser, owner, teammate, outsider):
    cup = events.create(organiser, team_size=2)
    entry, team = events.enter(cup, teammate), teams.create_team(owner, cup, "Team")
    teams.join_team(teammate, cup, team.code)
    assert fresh(entry).entrant == events.enter(cup, owner).entrant
    with pytest.raises(Refused, match="full"):
        teams.join_team(outsider, cup, team.code)
    with pytest.raises(Refused, match="already a team"):
        teams.create_team(outsider, cup, "TEAM")
    teams.leave_team(teammate, cup)
    assert fresh(entry).team is None


def test_a_team_cannot_pool_more_entries_than_the_limit(organiser, owner, teammate):
    cup = events.create(organiser, team_size=2, max_entries=1)
    team = teams.create_team(owner, cup, "Team")
    events.enter(cup, owner), events.enter(cup, teammate)
    with pytest.raises(Refused, match="over the limit"):
        teams.join_team(teammate, cup, team.code)
