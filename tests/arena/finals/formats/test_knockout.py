from dataclasses import replace

from hypothesis import example, given, settings

from arena.finals.formats import FILLER, History
from tests.arena.finals.formats import simulated as sim


@settings(max_examples=30)
@given(sim.fields(), sim.seats, sim.seeds)
def test_the_bracket_narrows_to_one_table_and_ranks_everyone_once(entrants, players, seed):
    format = sim.finals("knockout", entrants, players)
    history = sim.all_rounds(format, sim.by_chance(seed))
    first, *later = history.rounds
    assert sim.appearances([first]) == dict.fromkeys(format.plan.finalists, 1)
    for before, fixtures in zip(history.rounds, later, strict=False):
        feeders = sim.tables([before])
        assert len(feeders) == 2 * len(fixtures)
        for number, table in enumerate(sim.tables([fixtures])):
            assert len(set(table)) == players
            assert set(table) <= {*feeders[2 * number], *feeders[2 * number + 1]}
    assert len(history.rounds[-1]) == 1
    played = [sum(not each.draw.is_bye for each in fixtures) for fixtures in history.rounds]
    assert played == format.matches_by_round()

    order = sim.order(format, history)
    rounds_reached = [sim.appearances(history.rounds)[finalist] for finalist in order]
    assert sorted(order) == list(format.plan.finalists)
    assert rounds_reached == sorted(rounds_reached, reverse=True)


@settings(max_examples=30)
@given(sim.sizes, sim.seats)
@example(200, 2)
def test_without_upsets_the_top_seeds_meet_only_in_the_final(size, players):
    format = sim.finals("knockout", size, players)
    history = sim.all_rounds(format, sim.by_seeding)
    top = list(range(1, min(size, players // 2 * 2) + 1))
    assert sim.order(format, history)[: len(top)] == top


@given(sim.fields(), sim.seats)
def test_an_entrants_bots_start_apart_if_there_are_tables_enough(entrants, players):
    format = sim.finals("knockout", entrants, players)
    first = sim.next_round(format, History(), sim.by_seeding).rounds
    enough = len(first[0]) >= max(map(entrants.count, entrants))
    assert sim.entrants_are_apart(format, first) == enough


def test_byes_go_to_the_best_seeds():
    draws = sim.finals("knockout", 6, 2).draw(History())
    assert [(draw.seats, draw.is_bye) for draw in draws] == [
        ((1,), True),
        ((4, 5), False),
        ((2,), True),
        ((3, 6), False),
    ]


def test_a_filler_that_wins_a_table_does_not_go_through():
    format = sim.finals("knockout", 6, 4)

    def filler_wins(draw):
        return sim.games_with([[-finalist for finalist in draw.seats]])

    semi_finals, (final,) = sim.all_rounds(format, filler_wins).rounds
    assert all(FILLER in each.draw.seats for each in semi_finals)
    assert final.draw.seats == (1, 2, 3, 4)


def test_at_an_odd_table_the_better_runner_up_goes_through():
    results = {(1, 4, 5): [[3, 2, 1], [3, 1, 2]], (2, 3, 6): [[3, 1, 2], [3, 1, 2]]}
    format = sim.finals("knockout", 6, 3)
    history = sim.next_round(format, History(), lambda draw: sim.games_with(results[draw.seats]))
    assert format.draw(history)[0].seats == (1, 2, 6)


def test_a_level_table_is_decided_by_mean_score_and_then_by_seeding():
    format = sim.finals("knockout", 2, 2)

    def winner(scores):
        return sim.order(format, sim.all_rounds(format, lambda draw: sim.games_with(scores)))[0]

    assert winner([[2, 1], [1, 9]]) == 2
    assert winner([[2, 1], [1, 2]]) == 1


def test_when_a_bot_faults_in_every_game_the_others_are_ordered_by_mean_rank():
    format = sim.finals("knockout", 3, 3)
    games = sim.games_with([[9, 1, 2]], faulted=[[True, False, False]])
    assert sim.order(format, sim.all_rounds(format, lambda draw: games)) == [3, 2, 1]


def test_the_next_best_takes_the_place_of_one_who_withdraws():
    format = sim.finals("knockout", 4, 2)
    history = sim.next_round(format, History(), sim.by_seeding)
    assert format.draw(replace(history, withdrawn={1}))[0].seats == (2, 4)
