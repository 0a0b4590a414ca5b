import json
import webbrowser
from pathlib import Path
from statistics import fmean

import pytest

import sandbox

RIVALS = ["house:random", "house:random"]


def play(arena, *arguments, code="def act(view): return 'take'"):
    Path("mine.py").write_text(code)
    return arena("play", "no-thanks", "mine.py", *RIVALS, "--games", 7, *arguments)


def records(path="r.jsonl"):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


def test_the_summary_agrees_with_the_records(arena):
    summary = play(arena, "--records", "r.jsonl", "--json", "--option", "chips=4").json
    assert (summary["games"], summary["sandboxed"], len(records())) == (7, True, 7)
    assert [bot["name"] for bot in summary["bots"]] == ["mine.py", "house:random", "house:random#2"]
    assert records()[0]["options"]["chips"] == 4
    for bot in summary["bots"]:
        seats = [(game, game["bots"].index(bot["name"])) for game in records()]
        assert bot["mean_score"] == fmean(game["scores"][seat] for game, seat in seats)
        assert bot["mean_rank"] == fmean(game["ranks"][seat] for game, seat in seats)


def test_a_shared_win_is_split(arena):
    Path("a.py").write_text("raise ValueError")
    ended = arena("play", "no-thanks", "a.py", "a.py", "a.py", "--games", 3, "--json")
    assert [bot["wins"] for bot in ended.json["bots"]] == pytest.approx([1, 1, 1])


def test_the_same_seed_gives_the_same_file_and_another_does_not(arena):
    seed = play(arena, "--records", "first", "--json").json["seed"]
    play(arena, "--records", "same", "--seed", seed)
    play(arena, "--records", "other")
    assert records("first") == records("same")
    assert records("first")[0]["shuffles"] != records("other")[0]["shuffles"]
    assert records("first")[0]["match"] != records("other")[0]["match"]


def test_a_faulting_bot_is_reported_with_status_0(arena):
    ended = play(arena, "--json", code="def act(view):\n    print('hello')\n    1 / 0")
    mine = ended.json["bots"][0]
    assert (ended.status, mine["faults"], mine["wins"]) == (0, {"crash": 7}, 0)
    assert "hello" in mine["log"] and "ZeroDivisionError" in mine["log"]


def test_a_full_log_is_pointed_out_and_marked_in_each_later_game(arena):
    code = "def act(view): print('x' * 70_000); return 'take'"
    assert "The log reached its limit in game 1" in play(arena, "--seed", "1", code=code).out
    assert (
        play(arena, "--logs", "--seed", "1", code=code).out.count("the log was already full") == 6
    )


def test_a_bot_cannot_steer_the_terminal(arena):
    ended = play(arena, code=r"def act(view): print('\x1b[2J[bold]'); raise OSError('\x9b2J')")
    assert "2J[bold]" in ended.out and "7 crash" in ended.out
    assert not {"\x1b", "\x9b"} & set(ended.out)


def test_without_a_sandbox_there_is_a_notice(arena, monkeypatch):
    asked = play(arena, "--json", "--no-sandbox")
    monkeypatch.setattr(sandbox, "available", lambda: False)
    for ended in asked, play(arena, "--json"):
        assert ended.json["sandboxed"] is False
        assert "without a sandbox" in ended.err


def test_records_never_overwrite_a_bot(arena):
    assert play(arena, "--records", "./mine.py").status == 2
    assert Path("mine.py").read_text().startswith("def act")


@pytest.mark.pitfall("local games in the viewer")
def test_watch_opens_a_replay_with_the_log(arena, monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)
    code = "def act(view): print('canary' + 'print'); return 'take'"
    play(arena, "--watch", "--html", "out.html", code=code)
    assert opened == [Path("out.html").resolve().as_uri()]
    assert "canaryprint" in Path("out.html").read_text()


def test_repeated_games_add_no_certainty_in_any_command(arena, tmp_path):
    for name, index in (("left.py", 0), ("right.py", -1)):
        (tmp_path / name).write_text(f"def act(view): return view.legal_actions[{index}]")
    table = ["four-in-a-row", "left.py", "right.py", "--option", "opening=0"]
    played = arena("play", *table, "--games", 80, "--records", "games.jsonl")
    assert "only 2 different games" in played.out and "±" not in played.out
    assert [row["games"] for row in arena("rate", "games.jsonl", "--json").json] == [2, 2]
    compared = arena("compare", *table, "--against", "left.py", "--jobs", 1, "--json").json
    assert (compared["verdict"], compared["games"]) == ("undecided", 2)

    table[-1] = "opening=1"
    played = arena("play", *table, "--games", 80, "--records", "games.jsonl", "--seed", 1, "--json")
    assert played.json["repeats"] == 80 - 14
    assert [row["games"] for row in arena("rate", "games.jsonl", "--json").json] == [14, 14]

    records = (tmp_path / "games.jsonl").read_text()
    (tmp_path / "mixed.jsonl").write_text(records + records.replace('"rules":1', '"rules":2'))
    assert "mixes versions 1, 2 of the rules" in arena("rate", "mixed.jsonl").err


def test_a_clock_for_each_move_reaches_the_bot(arena, tmp_path):
    (tmp_path / "bot.py").write_text("def act(view):\n    print(view.time_left)\n    return 'take'")
    table = ["no-thanks", "bot.py", "house:starter", "house:starter"]
    log = arena("play", *table, "--games", 1, "--move-ms", 2000, "--json").json["bots"][0]["log"]
    assert {line.split()[-1] for line in log.splitlines()} == {"2.0"}


def test_a_package_that_is_installed_but_not_named_gets_the_flag(arena):
    Path("ml.py").write_text("import sklearn.tree")
    ended = arena("play", "menorah", "ml.py", "house:random", "--games", "2")
    assert "add --package scikit-learn" in ended.out


@pytest.mark.parametrize(
    "code",
    [
        "import random\ndef act(view): print(view.card); return random.choice(view.legal_actions)",
        "seen = []\ndef act(view): seen.append(1); return view.legal_actions[len(seen) // 5 % 2]",
        "def act(view):\n    while view.game_number: pass\n    return 'take'",
    ],
    ids=["forgets", "remembers", "forfeits"],
)
def test_more_cores_give_the_same_games(arena, code):
    def outcome(jobs):
        flags = ["--jobs", jobs, "--seed", 1, "--time-ms", 100, "--records", "r.jsonl", "--json"]
        bots = play(arena, *flags, code=code).json["bots"]
        return records(), [bot | {"cpu_ms": 0} for bot in bots]

    assert outcome(2) == outcome(1)
