"""A reference bot belongs to its competition."""

import io
import zipfile

import pytest

from arena.competitions import access, entering, organisers
from arena.errors import Refused
from arena.grading import assessments
from arena.privacy.export import write_export
from tests.arena.competitions import events
from tests.arena.competitions.events import CAREFUL, CRASHING, GREEDY
from tests.arena.grading.test_grading import reference


def test_it_is_for_those_who_are_organisers_now_and_each_change_is_logged(organiser, teammate):
    cup = events.create(organiser)
    organisers.add_organiser(cup, organiser, teammate)
    bot = reference(cup, teammate, GREEDY)
    organisers.remove_organiser(cup, organiser, teammate)
    with pytest.raises(Refused, match="Only"):
        entering.upload_version(teammate, bot, "bot.py", CRASHING)
    assert bot not in access.visible_bots(teammate) and not access.can_see_source(teammate, bot)

    events.pass_check(entering.upload_version(organiser, bot, "bot.py", CAREFUL))
    entering.go_back_to(organiser, bot.versions.first())
    entering.retire(organiser, bot)
    entering.reactivate(organiser, bot)
    logged = [(each.actor, each.action) for each in cup.audit_events.all()[:4]]
    actions = ["bring-back", "withdraw", "reference", "reference"]
    assert logged == [(organiser, action) for action in actions]

    write_export(teammate, file := io.BytesIO())
    with zipfile.ZipFile(file) as export:
        assert [export.read(name) for name in export.namelist() if name.endswith(".py")] == [GREEDY]
    with pytest.raises(Refused, match="new version"):
        reference(cup, organiser, GREEDY)


def test_a_rejected_one_cannot_be_chosen(organiser):
    cup = events.create(organiser)
    bot = reference(cup, organiser, CRASHING, passes=False)
    assert bot not in assessments.possible_opponents(cup)
    with pytest.raises(Refused, match="rejected"):
        assessments.add_assessment(cup, organiser, "Basic", [bot], 50)
    events.pass_check(entering.upload_version(organiser, bot, "bot.py", CAREFUL))
    assert bot in assessments.possible_opponents(cup)
