from dataclasses import replace
from itertools import count
from types import SimpleNamespace

import msgspec
import pytest

import games
from benchmarks.review import play
from bots.judges.playouts import CannotJudge
from bots.review import Played, WrongGame, review
from games.records import Fault, decisions, record_of
from tests.bots.review.judges import FearsHighCards, GivesUpHalfway, Indifferent, judged_by
from tests.games import support
from tests.games.support import Stacked, random_record

NO_THANKS = games.get("no-thanks")
PLAYOUTS = "bots.judges.playouts:PlayoutJudge"


def random_games(count, name="no-thanks", players=3, options=None):
    return [Played(n, random_record(name, players, options, n), [1]) for n in range(1, count + 1)]


def own_choices(played):
    return {
        (each.number, len(view.history) + 1): (view, action)
        for each in played
        for view, action in decisions(each.record)
        if view.seat in each.seats
    }


def test_the_costliest_decisions_come_first_with_their_true_cost():
    played = random_games(10)
    choices = own_choices(played)
    costs = {
        where: FearsHighCards.cost(view.card) * (action == "take")
        for where, (view, action) in choices.items()
    }
    found = review(judged_by(FearsHighCards), played, seconds=200, seed="0")

    assert (found.games, found.decisions, found.is_complete) == (10, len(choices), True)
    assert len(found.moves) == 10 < sum(map(bool, costs.values()))
    assert found.moves == sorted(found.moves, key=lambda move: -move.loss)
    for move in found.moves:
        assert (move.played, move.better, move.is_sure) == ("take", "pass", True)
        assert move.loss == pytest.approx(costs[move.game, move.move], abs=1.5 * move.doubt)
    assert found.mean_loss == pytest.approx(sum(costs.values()) / len(costs), rel=0.1)
    take, other = found.kinds
    assert (take.name, other.name) == ("take", "pass")
    assert other.loss_per_game < take.loss_per_game / 20
    assert [part.name for part in found.stages] == ["early", "middle", "late"]
    assert sum(part.decisions for part in found.stages) == found.decisions


def test_luck_in_the_search_is_not_called_loss():
    """The ten worst of a noisy search look about 30% bad, though no action is."""
    game, played = judged_by(Indifferent), random_games(6)
    reviews = [review(game, played, seconds=8, seed=str(seed)) for seed in range(10)]
    assert sum(move.is_sure for found in reviews for move in found.moves) <= 6
    assert sum(found.mean_loss for found in reviews) / len(reviews) < 0.005


def test_decisions_in_a_lost_game_do_not_thin_out_the_mean():
    played = random_games(4)
    choices = own_choices(played).values()
    takes = [action == "take" for view, action in choices if view.cards_left >= 12]
    found = review(judged_by(GivesUpHalfway), played, seconds=10, seed="0")
    assert found.mean_loss == pytest.approx(0.1 * sum(takes) / len(takes), rel=0.02)
    assert found.loss_per_game == pytest.approx(0.1 * sum(takes) / 4)
    for part in (*found.kinds, *found.stages):
        assert part.mean_loss == pytest.approx(4 * part.loss_per_game / part.decisions)


def test_planted_blunders_top_the_list():
    played, planted, _ = play(NO_THANKS, "expert", ["expert"], 3, "0", plant=0.5)
    found = review(NO_THANKS, played, seconds=3, seed="0", top=3)
    assert sum((move.game, move.move) in planted for move in found.moves) >= 2


def test_a_missed_win_is_found_by_playouts():
    game = games.get("four-in-a-row")
    state = game.start(2, {"opening": 0}, b"")
    columns = state.legal_actions()
    support.play(state, *[columns[0], columns[1]] * 3, columns[6], columns[1])
    found = review(game, [Played(1, record_of(game, state), [0])], seconds=0.5, seed="0")
    worst = found.moves[0]
    assert (worst.move, worst.played, worst.better) == (7, columns[6], columns[0])
    assert worst.is_sure


@pytest.mark.parametrize(
    ("name", "players", "options"),
    [
        ("no-thanks", 7, {"play_to": 60}),
        ("menorah", 3, {"series": True}),
        ("goofspiel", 3, None),
        ("reversi", 2, {"size": 6}),
    ],
)
def test_each_game_gets_legal_advice_for_its_own_decisions(name, players, options):
    played = random_games(1, name, players, options)
    choices = own_choices(played)
    found = review(games.get(name), played, seconds=0.3, seed="0")
    assert found.moves
    for move in found.moves:
        view, action = choices[move.game, move.move]
        assert action == move.played != move.better and move.better in view.legal_actions


@pytest.mark.parametrize("game", [NO_THANKS, replace(NO_THANKS, judge=PLAYOUTS)])
def test_cards_that_the_seat_had_not_seen_change_nothing(game):
    def reviewed(*deck):
        state = support.play(game.start(3, None, Stacked(35, 20, *deck)), "take", "take")
        return review(game, [Played(1, record_of(game, state), [0])], seconds=0.2, seed="0")

    lucky = reviewed(34, 33, 32, 21, 19)
    assert lucky.moves and lucky == reviewed(3, 4, 5, 6)


def test_a_rivals_sealed_move_changes_nothing():
    game = games.get("goofspiel")

    def reviewed(rivals):
        state = game.start(2, None, Stacked(1))
        bids = state.legal_actions()
        support.play(state, bids[rivals], bids[-1])
        return review(game, [Played(1, record_of(game, state), [1])], seconds=0.2, seed="0")

    low = reviewed(0)
    assert low.moves and low == reviewed(-1)


def test_a_seed_repeats_it():
    game, played = judged_by(FearsHighCards), random_games(2)
    first, again, other = (review(game, played, seconds=3, seed=seed) for seed in "aab")
    assert first == again != other


def test_a_stand_ins_moves_are_not_the_bots():
    (whole,) = random_games(1)
    record = msgspec.structs.replace(whole.record, faults=[Fault(1, 0, "crash")])
    found = review(NO_THANKS, [replace(whole, record=record)], seconds=1, seed="0")
    assert (found.games, found.decisions, found.moves) == (1, 0, [])


def test_of_more_games_than_the_effort_allows_it_takes_the_first():
    played = [Played(number, record, [1]) for number, record in enumerate([random_record()] * 5000)]
    found = review(judged_by(Indifferent), played, seconds=2, seed="0")
    assert 1 <= found.games < 10 and not found.is_complete


def test_a_judge_far_slower_than_it_says_is_cut_short(monkeypatch):
    clock = SimpleNamespace(process_time=count().__next__)
    monkeypatch.setattr("bots.review.looks.time", clock)
    found = review(judged_by(Indifferent), random_games(4), seconds=4, seed="0")
    assert found.ran_out_of_time and not found.is_complete
    assert 0 < found.decisions < 10


def test_a_wrong_record_is_named():
    first, second = random_games(2)
    second = replace(second, record=msgspec.structs.replace(second.record, actions=["fold"]))
    with pytest.raises(WrongGame, match="fold") as raised:
        review(NO_THANKS, [first, second], seconds=1, seed="0")
    assert raised.value.number == 2


def test_a_game_without_samples_says_what_it_lacks():
    with pytest.raises(CannotJudge, match=r"no sample\(\)"):
        review(replace(NO_THANKS, view=games.View), random_games(1), seconds=1, seed="0")
