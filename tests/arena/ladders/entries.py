from arena.competitions.models import Entry
from arena.ladders.open import open_ladder
from arena.submissions.bots import create_bot
from tests.arena.standings.ladders import SOURCE, ready_version


def quick_ladder():
    """The open ladder of No Thanks!, without the house bots that think for long."""
    ladder = open_ladder("no-thanks")
    ladder.entries.filter(bot__name__in=["search", "expert", "master"]).delete()
    return ladder


def enter(ladder, owner, name, source=SOURCE, **entry):
    """A version that plays at once, without its check."""
    bot = create_bot(owner, ladder.game, name)
    Entry.objects.create(competition=ladder, bot=bot, **entry)
    return ready_version(bot, source)
