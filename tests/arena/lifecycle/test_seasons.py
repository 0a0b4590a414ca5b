from arena.finals import revealing
from arena.grading import assessments
from arena.lifecycle.seasons import copy_competition
from arena.submissions import bots
from arena.submissions.versions import uploaded_data
from tests.arena.competitions import events
from tests.arena.competitions.events import CAREFUL, GREEDY, fresh
from tests.arena.grading.test_grading import reference


def test_a_copy_hides_what_was_hidden_and_grades_alike_on_new_deals(organiser, run_jobs):
    cup = events.create(organiser, hide_results=True)
    opponents = [reference(cup, organiser, GREEDY), cup.entries.get(bot__name="guide").bot]
    old = assessments.add_assessment(cup, organiser, "Basic", opponents, 40.3, 12)
    revealing.reveal_all(cup, organiser)
    copy, left_out = copy_competition(fresh(cup), organiser, slug="next")
    assert (cup.hide_results, copy.hide_results, copy.hide_practice) == (False, True, False)

    new, secret = copy.assessments.get(), assessments.references(copy).get()
    assert (new.name, new.pass_mark, new.games, left_out) == ("Basic", 40.3, 12, [])
    assert new.opponents == [secret.pk, copy.entries.get(bot__name="guide").bot_id]
    assert bytes(new.seed) != bytes(old.seed) and uploaded_data(secret.versions.get()) == GREEDY
    events.enter(copy, "student", CAREFUL)
    events.play_out(copy, run_jobs)
    run_jobs(until=lambda: fresh(new).finished_at)
    assert new.grades.get().result > 0


def test_what_cannot_be_copied_is_named(organiser):
    cup = events.create(organiser)
    assessments.add_assessment(
        cup, organiser, "Basic", [bot := reference(cup, organiser, GREEDY)], 5
    )
    bots.erase(bot)
    copy, left_out = copy_competition(cup, organiser, slug="next")
    assert ["secret" in left_out[0], "Basic" in left_out[1]] == [True, True]
    assert "Basic was not copied" in copy.audit_events.first().text
