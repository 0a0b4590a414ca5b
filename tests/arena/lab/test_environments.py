import dataclasses
import random
import subprocess
import sys

import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import games
from arena.lab import gymnasium_env, load_bot, pettingzoo_env
from games import goofspiel, records
from games.registry import built_in

EVERY_GAME = [*built_in(), "kuhn-poker", "lab-template"]
SEVERAL_ROUNDS = [("no-thanks", 7, {"play_to": 150}), ("menorah", 2, {"series": True})]
# PettingZoo excuses only its own games from these.
ADVICE = "Observation is not a NumPy|Observation space for each agent|Environment has not defined"


def play(env, seed=None, choose=lambda seen: seen["action_mask"].argmax(), **options):
    seen, info = env.reset(seed=seed, options=options)
    is_over = False
    while not is_over:
        assert seen["action_mask"].sum() == len(env.view().legal_actions) > 1
        assert env.action_masks().tolist() == seen["action_mask"].tolist()
        seen, reward, is_over, is_cut_short, info = env.step(choose(seen))
        assert not is_cut_short and (is_over or reward == 0)
    return reward, info


@pytest.mark.filterwarnings(f"ignore:{ADVICE}", "ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize(
    ("name", "players", "options"), [(name, None, None) for name in EVERY_GAME] + SEVERAL_ROUNDS
)
def test_the_libraries_own_checks_pass(game_named, name, players, options):
    game = game_named(name)
    players = players or game.ladder_players
    api_test(pettingzoo_env(game, players, options), num_cycles=300)
    seed_test(lambda: pettingzoo_env(game, players, options), num_cycles=50)
    check_env(
        gymnasium_env(game, ["house:random"] * (players - 1), options), skip_render_check=True
    )


@pytest.mark.parametrize("name", EVERY_GAME)
def test_an_episode_is_a_whole_legal_game_and_its_reward_is_the_place(game_named, name):
    game = game_named(name)
    env = gymnasium_env(game, ["house:starter"] * (game.ladder_players - 1))
    for seed in range(3):
        reward, info = play(env, seed)
        record, seat = env.record(), info["seat"]
        ranks = records.replay(record, game).ranks()
        assert (record.bots[seat], record.scores[seat]) == ("learner", info["score"])
        assert info["rank"] == (mine := ranks.pop(seat))
        assert reward == pytest.approx(np.mean(np.sign(np.array(ranks) - mine)))


def test_each_agent_is_told_its_own_reward_once():
    env, told = pettingzoo_env("no-thanks", 3), {}
    env.reset(seed=1)
    for agent in env.agent_iter():
        seen, reward, is_over, _, _ = env.last()
        told[agent] = told.get(agent, 0) + reward
        env.step(None if is_over else seen["action_mask"].argmax())
    assert told == {"player_0": -1, "player_1": 0.5, "player_2": 0.5}
    assert env.record().ranks == [3, 1, 1]
    with pytest.raises(ResetNeeded):
        env.step(None)


def test_a_seed_fixes_the_games_and_leaves_the_callers_generators_alone():
    def by_numpy(view):
        return view.legal_actions[np.random.randint(len(view.legal_actions))]

    def games_from(seed):
        env = gymnasium_env("goofspiel", ["house:random", by_numpy])
        return [(play(env, each), env.record()) for each in (seed, None)]

    random.seed(1), np.random.seed(1)
    first = games_from(7)
    draws = random.random(), np.random.random()
    assert first == games_from(7) != games_from(8)
    assert first[0] != first[1]
    random.seed(1), np.random.seed(1)
    assert draws == (random.random(), np.random.random())


def test_seats_and_openings_vary_unless_they_are_fixed():
    def starts(game_options=None, **options):
        env = gymnasium_env("four-in-a-row", ["house:starter"], game_options)
        seats = [env.reset(seed=n, options=options)[1]["seat"] for n in range(12)]
        return set(seats), len(env.view().history)

    assert starts()[0] == {0, 1}
    assert starts(seat=1) == ({1}, 5)
    assert starts({"opening": 0}, seat=0) == ({0}, 0)


def test_a_sealed_bid_changes_no_rivals_observation():
    def seen_after(bid):
        env = pettingzoo_env("goofspiel", 2)
        env.reset(seed=0)
        env.step(bid)
        return env.observe("player_1")["observation"].tolist()

    assert seen_after(0) == seen_after(12)


def test_a_masked_action_loses_and_one_that_does_not_exist_is_refused():
    env, table = gymnasium_env("reversi", ["house:starter"]), pettingzoo_env("reversi", 2)
    with pytest.raises(ResetNeeded):
        env.step(0)
    env.reset(seed=0), table.reset(seed=0)
    for action in (-1, 65, "a1", 1.5, None, [1, 2]):
        with pytest.raises(ValueError, match="from 0 to 64"):
            env.step(action)
    passing = env.encoding.actions.index("pass")
    _, reward, is_over, _, info = env.step(passing)
    assert (reward, is_over, info["illegal"]) == (-1, True, True)
    with pytest.raises(ResetNeeded):
        env.step(0)
    table.step(passing)
    assert table.rewards == {"player_0": -1, "player_1": 0}
    assert all(table.terminations.values())


@pytest.mark.parametrize(
    ("name", "players", "options"), [("no-thanks", 3, {"play_to": 60}), ("menorah", 2, {})]
)
def test_the_expert_plays_every_episode_as_a_fresh_one_would(name, players, options):
    env = gymnasium_env(name, ["house:expert"] * (players - 1), options)
    for seed in range(3):
        env.reset()  # This game is given up half-way.
        for _ in range(5):
            env.step(env.action_masks().argmax())
        play(env, seed)
    fresh, record = load_bot(name, "house:expert"), env.record()
    choices = [each for each in records.decisions(record) if record.bots[each[0].seat] != "learner"]
    assert [fresh(view) for view, _ in choices] == [action for _, action in choices] != []


def test_opponents_hear_of_each_end_and_keep_their_numbers(tmp_path, capsys):
    (bot := tmp_path / "teller.py").write_text(
        "def act(view): return view.legal_actions[0]\n"
        "def game_over(view): print(view.game_number, view.bots[view.seat], len(view.scores))"
    )
    env = gymnasium_env("goofspiel", [bot])
    for seed in range(3):
        play(env, seed)
    assert capsys.readouterr().out == "0 0 2\n1 0 2\n2 0 2\n"


def test_an_opponents_mistake_names_it():
    with pytest.raises(games.IllegalAction, match="'jump' is not legal") as raised:
        play(gymnasium_env("reversi", [lambda view: "jump"]))
    assert raised.value.__notes__ == ["It was the turn of the opponent function."]


class NoChoice(goofspiel.State):
    def legal_actions(self):
        return super().legal_actions()[:1]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: gymnasium_env("no-thanks", ["house:guide"]), "3 to 7 players.*make 2"),
        (lambda: gymnasium_env("reversi", "house:guide"), r"as in \['house:guide'\]"),
        (lambda: gymnasium_env("reversi", ["guide"]), "The house bot is house:guide"),
        (lambda: gymnasium_env("reversi", ["house:guide"]).reset(options={"seat": 2}), "0 to 1"),
        (lambda: pettingzoo_env("chess", 2), "There is no game 'chess'"),
        (lambda: pettingzoo_env("reversi", 2, {"size": 7}), "even number"),
        (
            lambda: pettingzoo_env(
                dataclasses.replace(goofspiel.GAME, state=NoChoice), 2, {"cards": 3}
            ).reset(),
            "never had a choice",
        ),
    ],
)
def test_a_wrong_call_says_why(call, message):
    with pytest.raises(Exception, match=message):
        call()


def test_without_the_extra_or_django_bots_load_and_the_environments_say_what_to_install():
    script = """
import sys
sys.modules.update(gymnasium=None, pettingzoo=None, django=None)
from arena import lab
print(lab.load_bot("no-thanks", "house:guide"))
for make, seats in (lab.pettingzoo_env, 2), (lab.gymnasium_env, ["house:guide"]):
    try:
        make("reversi", seats)
    except ImportError as error:
        print(error)
"""
    said = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert said.startswith("<act of house:guide>")
    assert said.count("botarena[rl]") == said.count("-m pip install gymnasium pettingzoo") == 2
