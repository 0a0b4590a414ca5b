import random

from arena.accounts.models import User
from arena.competitions.models import Entry
from arena.finals.rankings import standings_for_paging
from arena.ladders.leaderboard import ladder_rows, places, rows_at
from arena.ladders.open import ensure_open_ladders, open_ladder
from arena.ratings.elo import ESTABLISHED_GAMES
from arena.standings.models import Rating
from arena.submissions.models import Bot, Version


def test_any_choice_of_places_gives_the_rows_of_the_whole_ladder(db):
    ensure_open_ladders()
    ladder, rng = open_ladder("no-thanks"), random.Random(0)
    owner = User.objects.create(username="owner")
    for number in range(30):
        bot = Bot.objects.create(owner=owner, game=ladder.game, name=f"bot{number}")
        bot.playing = Version.objects.create(bot=bot, number=1, status="ready")
        bot.save()
        Entry.objects.create(competition=ladder, bot=bot)
        elo = rng.randrange(1300, 1700, 20)
        fitted = {"elo": elo, "low": elo - 10, "high": elo + 10, "error": 5} if number % 7 else {}
        games = rng.choice([ESTABLISHED_GAMES - 1, ESTABLISHED_GAMES]) if fitted else 0
        Rating.objects.create(
            pool=ladder.ladder, version=bot.playing, played=1, games=games, **fitted
        )
    whole, order = ladder_rows(ladder), places(ladder)
    paged = standings_for_paging(ladder, owner).rows
    assert (len(paged), paged[-1]) == (len(whole), whole[-1])
    assert {row.tied_with_next for row in whole} == {True, False}
    for part in (slice(None), slice(5), slice(7, 19), slice(0, None, 3), slice(0)):
        assert rows_at(ladder, order[part]) == paged[part] == whole[part]
