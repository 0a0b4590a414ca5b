import pytest
from django.utils import timezone

from arena.matches import stored
from arena.matches.models import Log, Match, Replay
from arena.operations import retention
from arena.submissions.models import Source, Version
from arena.submissions.versions import clean_upload, draft_version
from tests.arena.matches.helpers import TAKER, play_match, version_of


@pytest.mark.pitfall("logs grew without bound")
def test_the_oldest_replays_go_but_results_and_finals_stay(referee, owner, settings):
    seats = [version_of(owner, b"print('log')\n" + TAKER), "random", "random"]
    final = play_match(referee, kind=Match.Kind.CONTEST, seats=seats)
    old, new = (play_match(referee, seats=seats) for _ in range(2))
    settings.ARENA_REPLAY_MB = (new.replay.size + 1) / 2**20
    retention.prune()
    assert set(Replay.objects.values_list("pk", flat=True)) == {final.pk, new.pk}
    assert not Log.objects.filter(replay_id=old.pk).exists()
    assert stored.outcomes(old).ranks.shape == (3, 3)
    with pytest.raises(stored.NoReplay, match="expired"):
        stored.records(old)


def test_code_that_was_only_tried_expires_and_submitted_code_does_not(owner):
    submitted = version_of(owner)
    for source in (TAKER, TAKER + b"# only tried"):
        draft_version(owner, "no-thanks", clean_upload("bot.py", source))
    retention.prune()
    assert Source.objects.count() == 2
    Version.objects.update(created_at=timezone.now() - retention.DRAFTS_LAST)
    retention.prune()
    assert [source.pk for source in Source.objects.all()] == [submitted.source_id]
