from pathlib import Path
from types import SimpleNamespace

import pytest

import games
from arena.cli import local
from arena.cli.tune import playing
from arena.cli.tune.saving import Destination
from arena.cli.tune.variants import Variants
from benchmarks.simulation import tuning as simulation
from bots.submission.archive import unzip, zip_files

BOT = """LIMIT = {}  # très cher
NAME = "mine"
RISK = 0.5
def act(view):
    return "take" if view.card - view.pot <= LIMIT else "pass"
"""


def saved(limit):
    return BOT.format(limit).replace("\n", "\r\n").encode("utf-16")


def written(bot, out=None):
    """Where the bot goes, with LIMIT = 7."""
    (player,) = local.load_players(games.get("no-thanks"), [bot])
    variants = Variants(player, ["LIMIT=0..30"])
    return Destination(variants, "no-thanks", bot, out and Path(out), []).write((7,))


def test_a_bad_constant_is_mended_and_the_gain_is_shown(arena):
    Path("bot.py").write_bytes(saved(30))
    flags = ["--against", "house:starter", "--players", 3, "--games", 500, "--jobs", 1, "--seed", 1]
    found = arena("tune", "no-thanks", "bot.py", "--vary", "LIMIT=0..30", *flags, "--json").json
    assert list(found) == ["values", "elo", "low", "high", "games"]
    assert 6 <= found["values"]["LIMIT"] <= 18 and 0 < found["low"] < found["elo"] < found["high"]
    assert Path("bot_tuned.py").read_bytes() == saved(found["values"]["LIMIT"])
    assert Path("bot.py").read_bytes() == saved(30)


def test_nothing_is_written_if_nothing_was_tried(arena):
    Path("bot.py").write_bytes(saved(30))
    flags = ["--vary", "LIMIT=0..30", "--seconds", 0.001, "--jobs", 1]
    assert "Wrote nothing" in arena("tune", "no-thanks", "bot.py", *flags).out
    assert not Path("bot_tuned.py").exists()


def test_candidates_share_their_deals_and_the_gain_is_measured_on_others(monkeypatch):
    specs, submit = [], simulation.MadeUpReferees.submit
    monkeypatch.setattr(
        simulation.MadeUpReferees, "submit", lambda *given: specs.append(given[2]) or submit(*given)
    )
    tuning = simulation.tune("X = 0.5", ["X=0..1"], lambda x: 0, 1000, seed=1)
    searched = {spec.seed for spec in specs if "other values" in spec.players[0].label}
    measured = {spec.seed for spec in specs if spec.players[0].label == "bot.py"}
    assert len(searched) == tuning.search.rounds and measured and not searched & measured


@pytest.mark.parametrize("seconds_to_start", [0.01, 1])
def test_the_time_is_filled_with_rounds_however_slowly_the_bots_start(
    monkeypatch, seconds_to_start
):
    clock, submit = SimpleNamespace(now=0), simulation.MadeUpReferees.submit

    def take_time(referees, task, spec):
        played = (job := submit(referees, task, spec)).result()
        played.starting_seconds = seconds_to_start
        played.seconds += seconds_to_start
        clock.now += played.seconds / referees.jobs
        return job

    monkeypatch.setattr(simulation.MadeUpReferees, "submit", take_time)
    monkeypatch.setattr(simulation, "Budget", lambda *given: playing.Budget(0, 60))
    monkeypatch.setattr(playing, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(playing.Tuning, "_measure", lambda *given: None)
    search = simulation.tune("X = 30", ["X=0..30"], lambda x: -2 * (x - 13) ** 2, 0, 1).search
    assert 40 < clock.now < 50 and 10 <= search.best[0] <= 16
    assert search.rounds == 30 if seconds_to_start < 1 else 4 <= search.rounds < 10


def test_a_bot_that_always_faults_is_told_so_at_once(arena):
    Path("bot.py").write_text("X = 1\ndef act(view): return X / 0")
    flags = ["--vary", "X=0..1", "--against", "house:random", "--jobs", 1]
    ended = arena("tune", "no-thanks", "bot.py", *flags)
    assert ended.status == 2 and "every game" in ended.err and "ZeroDivisionError" in ended.err
    assert not Path("bot_tuned.py").exists()


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("", "Say what to tune"),
        ("--vary LIMT=0..9", "'LIMT'. These can be tuned: LIMIT = 9, RISK = 0.5\n"),
        ("--vary NAME=0..9", "plain number on line 2. These can be tuned: LIMIT = 9, RISK = 0.5\n"),
        ("--vary LIMIT=0-9", "NAME=LOW..HIGH"),
        ("--vary LIMIT=0...9", "NAME=LOW..HIGH"),
        ("--vary LIMIT=9..0", "first number must be below"),
        ("--vary LIMIT=0..1e30", "must lie within"),
        ("--vary LIMIT=0..9 --vary LIMIT=1..2", "twice"),
        ("--vary LIMIT=0..9 --seconds inf", "finite"),
        ("--vary LIMIT=0..9 --out bot.py", "would be overwritten"),
        ("--vary LIMIT=0..9 --out .", "not a file"),
        ("--vary LIMIT=0..9 --out no/bot.py", "No such file"),
    ],
)
def test_bad_input_is_named_before_any_game(arena, flags, message):
    Path("bot.py").write_bytes(saved(9))
    ended = arena("tune", "no-thanks", "bot.py", *flags.split())
    assert ended.status == 2 and message in ended.err
    assert [path.name for path in Path().iterdir()] == ["bot.py"]


def test_a_constant_is_whole_only_if_it_and_its_range_are(arena):
    Path("bot.py").write_text("A1 = 1\nA2 = 1\nA3 = 1.0\ndef act(view): pass")
    (player,) = local.load_players(games.get("no-thanks"), ["bot.py"])
    ranges = Variants(player, ["A1=-1..2", "A2=-1..2.0", "A3=-1..2"]).ranges
    assert [each.is_whole for each in ranges] == [True, False, False]


def test_no_earlier_file_is_lost(arena):
    Path("bot.py").write_bytes(saved(9))
    Path("bot_tuned.py").write_text("work")
    assert written("bot.py") == Path("bot_tuned2.py")
    assert written("bot.py", "bot_tuned.py").read_bytes() == saved(7)
    assert Path("bot_tuned.py.old").read_text() == "work"


def test_a_zip_or_folder_keeps_its_form_and_all_its_files(arena):
    def files(limit):
        entry = b"import brain\nLIMIT = brain.LIMIT\nact = brain.act"
        return {"v2/bot.py": entry, "v2/brain.py": saved(limit), "old/brain.py": saved(9)}

    Path("mine.zip").write_bytes(zip_files(files(9)))
    assert unzip("", written("mine.zip").read_bytes()) == files(7)
    folder = written("mine.zip", "unpacked")
    assert {name: (folder / name).read_bytes() for name in files(7)} == files(7)
    assert (written("unpacked") / "v2/brain.py") == Path("unpacked_tuned/v2/brain.py")
    ended = arena("tune", "no-thanks", folder, "--vary", "LIMIT=0..9", "--out", "one.py")
    assert ended.status == 2 and "a .zip or a new folder" in ended.err
