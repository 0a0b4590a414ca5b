import json
from pathlib import Path

import pytest


def line(ranks, **more):
    return json.dumps({"match": 1, "bots": ["zoë.py", "b=1.py"], "ranks": ranks} | more)


LINES = [line([1, 2])] * 30 + [line([2, 1])] * 10


def rate(arena, lines, *flags, encoding="utf-8", end="\n"):
    Path("results.jsonl").write_bytes(end.join(lines).encode(encoding))
    return arena("rate", "results.jsonl", *flags)


def test_it_lists_ratings_best_first_around_1500(arena):
    first, second = rate(arena, LINES, "--json").json
    assert (first["name"], first["games"]) == ("zoë.py", 40)
    assert first["elo"] == pytest.approx(1595, abs=1) and first["elo"] + second["elo"] == 3000
    assert first["low"] < first["elo"] < first["high"]


def test_an_anchor_keeps_its_elo(arena):
    first, second = rate(arena, LINES, "--anchor", "b=1.py=1000", "--json").json
    assert second["elo"] == 1000 and first["elo"] == pytest.approx(1190, abs=1)


def test_ranks_may_be_written_as_data_tools_write_them(arena):
    averaged = rate(arena, [line([1.0, 2.0]), line([1.5, 1.5])], "--json")
    assert averaged == rate(arena, [line([1, 2]), line([1, 1])], "--json")


def test_the_table_marks_ties(arena):
    assert "cannot tell" in rate(arena, LINES[27:33]).out
    assert "cannot tell" not in rate(arena, LINES).out


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_gives_the_same(arena, encoding):
    clean = rate(arena, LINES, "--json")
    assert rate(arena, [*LINES, "", ""], "--json", encoding=encoding, end="\r\n") == clean


def test_records_on_one_deal_count_as_one_piece_of_evidence(arena):
    def width(copies):
        games = [([1, 2] if deal % 2 else [2, 1], deal) for deal in range(200)]
        lines = [line(ranks, shuffles=[[deal]]) for ranks, deal in games for _ in range(copies)]
        rating = rate(arena, lines, "--json").json[0]
        return rating["high"] - rating["low"]

    assert width(copies=4) == pytest.approx(width(copies=1), rel=0.03)


def test_it_rates_what_arena_play_wrote(arena):
    bots = ["house:guide", "house:random", "house:random"]
    arena("play", "no-thanks", *bots, "--games", 12, "--seed", 1, "--records", "games.jsonl")
    ratings = arena("rate", "games.jsonl", "--json").json
    assert ratings[0]["name"] == "house:guide" and [each["games"] for each in ratings] == [12] * 3


@pytest.mark.parametrize(
    ("lines", "flags", "complaint"),
    [
        ([], [], "no results"),
        ([LINES[0], "{oops"], [], "Line 2 is not JSON"),
        (['{"bots": ["a", "b"], "ranks": [1, 2]}'], [], "`match`"),
        ([line([1])], [], "2 bots and 1 ranks"),
        ([line([1, 10**30])], [], "ranks"),
        ([line([1, 2], bots=["a", "a"])], [], "same label"),
        ([line([1, 2], faults=[{"seat": 2}])], [], "not at the table"),
        (LINES, ["--anchor", "nobody=1500"], "not among its bots"),
        (LINES, ["--anchor", "zoë.py=nan"], "LABEL=ELO"),
        (LINES, ["--k-factor", "0"], "above 0"),
    ],
)
def test_bad_input_is_named(arena, lines, flags, complaint):
    ended = rate(arena, lines, *flags)
    assert (ended.status, ended.out) == (2, "") and complaint in ended.err
