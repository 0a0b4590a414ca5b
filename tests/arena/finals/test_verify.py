"""`arena verify` on an archive kept from the first release, as it is and tampered with."""

import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from arena.cli.main import main
from arena.finals.archive import reading

KEPT = Path(__file__).with_name("archive-format-1.zip")
FIRST_TABLE = "records/round-1-table-1.jsonl"


@pytest.fixture
def folder(tmp_path):
    shutil.unpack_archive(KEPT, tmp_path / "archive")
    return tmp_path / "archive"


@pytest.fixture
def verify(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main(["verify", *map(str, arguments)])
        return ended.value.code, "".join(capsys.readouterr())

    return run


def edit_manifest(folder, change):
    manifest = json.loads((folder / "competition.json").read_text())
    change(manifest)
    (folder / "competition.json").write_text(json.dumps(manifest))


def test_it_verifies_without_loading_django():
    command = [sys.executable, "-X", "importtime", "-m", "arena.cli", "verify", KEPT, "--json"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    report = json.loads(done.stdout)
    assert (report["ok"], report["matches"], report["games"]) == (True, 4, 24)
    assert " django\n" not in done.stderr and " bots.referee\n" not in done.stderr


def test_it_verifies_unpacked_and_when_zipped_again_with_other_line_ends(folder, verify):
    for file in folder.rglob("*.json*"):
        file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    again = shutil.make_archive(folder.parent / "again", "zip", folder.parent, folder.name)
    assert verify(folder) == verify(again) == verify(KEPT)
    assert verify(KEPT)[0] == 0


def test_a_seed_other_than_the_promised_one_is_found_out(verify):
    status, message = verify(KEPT, "--seed-hash", "0" * 64)
    assert status == 1 and "not the one whose hash was published" in message


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda m: m.update(seed="1" * 64), "does not have the hash"),
        (lambda m: m["standings"].reverse(), "in place 1"),
        (lambda m: m["standings"][0].update(elo=3000), "elo should be"),
        (lambda m: m["standings"].pop(), "should have 4 rows"),
        (lambda m: m["rounds"][1]["tables"].reverse(), "Round 2 is not drawn"),
        (lambda m: m["rounds"][0]["tables"][0]["seated"].reverse(), "those who were drawn"),
        (lambda m: m["rounds"].append(m["rounds"][0]), "Round 3 is not in the plan"),
        (lambda m: m["plan"].update(budget=3), "unfinished"),
        (lambda m: m.update(options={"chips": 3}), "options"),
    ],
)
def test_a_changed_manifest_is_found_out(folder, verify, change, expected):
    edit_manifest(folder, change)
    status, message = verify(folder)
    assert status == 1 and expected in message


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda games: games.pop(), "5 games, not 6"),
        (lambda games: games[2]["bots"].reverse(), "Game 3: The bots are not in the seats"),
        (lambda games: games[0].update(games[1], bots=games[0]["bots"]), "The deal is not"),
        (lambda games: games[0].update(scores=[0, 0, 0]), "The scores are"),
        (lambda games: games[0]["actions"].pop(), "The record stops"),
        (lambda games: games[0]["actions"].insert(0, "cheat"), "cheat"),
    ],
)
def test_a_changed_record_is_found_out(folder, verify, change, expected):
    games = [json.loads(line) for line in (folder / FIRST_TABLE).read_text().splitlines()]
    change(games)
    (folder / FIRST_TABLE).write_text("\n".join(map(json.dumps, games)))
    status, message = verify(folder)
    assert status == 1 and "Round 1, table 1: " in message and expected in message


def test_other_intervals_are_reported_as_unchecked(folder, verify):
    edit_manifest(folder, lambda manifest: manifest["standings"][0].update(low=0))
    status, message = verify(folder)
    assert status == 0 and "They are unchecked" in message


def test_a_missing_match_is_found_out(folder, verify):
    (folder / FIRST_TABLE).unlink()
    assert verify(folder) == (1, "Cup does not verify. Round 1, table 1 has no records.\n")


@pytest.mark.parametrize(
    "change",
    [
        lambda m: m.update(format=2),
        lambda m: m.update(game="chess"),
        lambda m: m.update(withdrawn=[99]),
        lambda m: m["plan"].update(players=0),
        lambda m: m["plan"].update(budget=10**12),
        lambda m: m.pop("rounds"),
    ],
)
def test_a_malformed_manifest_gets_one_line(folder, verify, change):
    edit_manifest(folder, change)
    status, message = verify(folder)
    assert (status, message.count("\n")) == (2, 1)


def test_a_cut_download_or_a_bomb_is_refused(tmp_path, verify, monkeypatch):
    (cut := tmp_path / "cut.zip").write_bytes(KEPT.read_bytes()[:-100])
    assert verify(cut) == (
        2,
        f"arena: {cut}: This is not a zip file, or its download was cut short.\n",
    )
    monkeypatch.setattr(reading, "LARGEST_FILE_MB", 1)
    with zipfile.ZipFile(bomb := tmp_path / "bomb.zip", "w", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr("competition.json", b" " * 2**21)
    assert "larger than 1 MB" in verify(bomb)[1]


def test_a_prize_for_games_that_were_not_played_is_found_out(verify):
    status, message = verify(KEPT.with_name("archive-1.1-unearned-prize.zip"))
    assert status == 1 and "student07/bot@1 has place 3 through games that it did not" in message


def test_an_earlier_releases_missed_matches_are_noted_if_they_won_no_prize(verify):
    status, message = verify(KEPT.with_name("archive-1.1-missed-rounds.zip"))
    assert status == 0 and "a missed match was not lost" in " ".join(message.split())
