from arena.standings import head_to_head, leaderboard, update
from tests.arena.standings.ladders import ready_version


def rows(ladder, *more):
    update.update_all()
    versions = [*more, ladder.a, ladder.b, ladder.c, ladder.guide]
    return leaderboard.rows(ladder.pool, versions)


def test_a_lucky_start_does_not_lead(ladder):
    ladder.play([ladder.a, ladder.b, ladder.guide], [[1, 2, 3], [1, 2, 3], [3, 2, 1]] * 40)
    ladder.play([ladder.c, ladder.a, ladder.b], [[1, 2, 3]] * 4)
    unplayed = ready_version(ladder.a.bot)
    table = rows(ladder, unplayed)
    assert [row.version for row in table] == [ladder.a, ladder.b, ladder.guide, ladder.c, unplayed]
    assert [row.provisional for row in table] == [False, False, False, True, True]
    assert [row.rank for row in table] == [1, 2, 3, 4, 5]
    assert table[3].elo > table[0].elo and table[4].elo is None


def test_only_neighbours_that_cannot_be_told_apart_are_tied(ladder):
    table = [ladder.a, ladder.b, ladder.c, ladder.guide]
    ladder.play(table, [[1, 2, 3, 4]] * 91 + [[1, 3, 2, 4]] * 89 + [[4, 2, 2, 1]] * 20)
    assert [row.tied_with_next for row in rows(ladder)] == [False, True, False, False]


def test_head_to_head_records_mirror_each_other(ladder):
    ladder.play([ladder.a, ladder.b, ladder.c], [[1, 2, 3], [1, 1, 3]])
    update.update_all()
    met = head_to_head.meetings(ladder.pool, [ladder.a.pk, ladder.b.pk, ladder.guide.pk])
    assert met[ladder.a.pk][ladder.b.pk] == head_to_head.Meeting(games=2, share=0.75)
    assert met[ladder.b.pk][ladder.a.pk] == head_to_head.Meeting(games=2, share=0.25)
    assert met[ladder.guide.pk] == {}
