import pytest
from hypothesis import given
from hypothesis import strategies as st

from bots.logs import CUT, LEFT_OUT, without_repeats
from bots.referee import log as log_module
from bots.referee.log import Log
from tests.bots.referee.matches import STEADY, faults, printed, spec


@pytest.mark.pitfall("print read as a move")
def test_output_of_any_kind_goes_to_the_log(any_referee):
    source = """
        import logging, os, sys, warnings
        def act(view):
            if not view.history[3:]:
                print("take")
                print("65536", file=sys.stderr)
                os.write(1, b"raw\\n")
                logging.warning("logged")
                warnings.warn("warned")
                print("no newline é🎲", end="")
            return "pass"
    """
    noisy = any_referee.play(spec(source))
    quiet = any_referee.play(spec("def act(view): return 'pass'"))
    assert noisy.games[0].record == quiet.games[0].record
    log = printed(noisy.players[0])
    assert log.startswith("take\n65536\nraw\nWARNING:root:logged\n")
    assert "warned" in log
    assert log.endswith("no newline é🎲")


def test_each_print_is_tied_to_its_game_and_move(any_referee):
    source = """
        print(None, None)
        def act(view):
            print(view.game_number, len(view.history))
            return "pass"
        def game_over(view):
            print(view.game_number, None)
    """
    log = any_referee.play(spec(source, games=3)).players[0].log
    assert len(log) > 30
    assert [entry.text for entry in log] == [f"{entry.game} {entry.action}\n" for entry in log]


def test_last_words_survive_a_kill(confined):
    source = "def act(view):\n    print('thinking')\n    while True: pass"
    report = confined.play(spec(source, time_ms=30)).players[0]
    assert [(entry.kind, entry.action) for entry in report.log] == [
        ("print", report.failure.action),
        ("notice", report.failure.action),
    ]


@pytest.mark.pitfall("log blocked on a full pipe")
@pytest.mark.pitfall("endless output held up the queue")
def test_a_flood_is_drained_capped_and_marked_and_leaves_room_for_a_traceback(any_referee):
    source = """
        def act(view):
            print("x" * 300_000)
            return "pass"
        def game_over(view):
            assert view.game_number == 0
    """
    result = any_referee.play(spec(source, games=2))
    log = list(without_repeats(result.players[0].log))
    assert faults(result) == [{"crash": 1}, {}, {}]
    assert 55_000 < sum(len(entry.text) for entry in log) <= 64 * 1024
    assert [entry.kind for entry in log] == ["print", "notice", "notice", "traceback"]
    assert [(entry.game, entry.text) for entry in log[1:3]] == [(0, CUT), (1, LEFT_OUT)]


@pytest.mark.parametrize("game", ["no-thanks", "menorah"])
@pytest.mark.parametrize("line", ["print('x' * 50)", "1 / 0"])
def test_a_full_log_marks_each_move_that_it_has_no_room_for(confined, game, line):
    source = f"def act(view):\n    {line}\n    return view.legal_actions[0]"

    def moments(log_kb):
        log = confined.play(spec(source, game=game, games=12, log_kb=log_kb)).players[0].log
        return {(entry.game, entry.action) for entry in log}, {entry.text for entry in log}

    (whole, roomy), (marked, full) = moments(1024), moments(1)
    assert marked == whole and LEFT_OUT in full - roomy


def test_a_very_long_match_gets_only_a_mark_for_each_game(monkeypatch):
    monkeypatch.setattr(log_module, "_MOST_MARKED_MOVES", 10)
    log = Log(100)
    for log.game in range(5):
        for log.action in range(50):
            log.write(b"x" * 200)
    marks = [entry.game for entry in log.entries() if entry.kind == "notice"]
    assert marks == [0] * 10 + [1, 2, 3, 4]


def test_a_bot_may_close_its_output(confined):
    result = confined.play(
        spec(("import os, sys; sys.stdout.close(); os.closerange(1, 3)", STEADY))
    )
    assert faults(result) == [{}] * 3


@given(st.lists(st.binary(max_size=400), max_size=30), st.integers(100, 3000))
def test_any_output_is_stored_safely_and_within_the_limit(chunks, limit):
    log = Log(limit)
    for log.action, chunk in enumerate(chunks):
        log.write(chunk)
        log.note("notice", "fault")
    text = "".join(entry.text for entry in log.entries() if entry.text != LEFT_OUT)
    assert len(text.encode()) <= limit
    assert not {"\0", "\x1b", "\x9b", "\r"} & set(text)


def test_a_character_split_between_reads_is_kept_and_colours_are_dropped():
    log = Log(1000)
    for chunk in (b"\x1b[31m\xc3", b"\xa9\x1b[0m\r\n"):
        log.write(chunk)
    assert [entry.text for entry in log.entries()] == ["é\n"]
