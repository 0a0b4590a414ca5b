import json
import zipfile
from base64 import b64decode
from collections import defaultdict
from pathlib import Path

import httpx
import pytest

from arena.submissions import cutting
from benchmarks.harness.site import Site
from benchmarks.harness.waiting import wait_for
from tests.arena.hosting.uploads import upload, verdict
from tests.bots.referee.matches import SIMPLE

# Each was written by a released version. Add to them; never change or remove one.
RELEASED = sorted((Path(__file__).parent / "released").glob("*/"))


def rows_of(backup):
    with zipfile.ZipFile(backup) as archive:
        tables = json.loads(archive.read("manifest.json"))["tables"]
        return {
            name: [
                dict(zip(table["columns"], json.loads(line), strict=True))
                for line in archive.read(f"tables/{name}.jsonl").splitlines()
            ]
            for name, table in tables.items()
        }


def uploads_in(tables):
    files = {
        row["digest"]: b64decode(row["data"]) for row in tables.get("submissions_largefile", ())
    }
    cuts = defaultdict(list)
    for row in tables.get("submissions_cut", ()):
        cuts[row["source_id"]].append((row["offset"], files[row["file_id"]]))
    return {
        row["digest"]: cutting.join(b64decode(row["data"]), cuts[row["digest"]])
        for row in tables["submissions_source"]
    }


def succeed(site, *arguments):
    done = site.run(*arguments)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_live_sqlite_site_moves_whole_to_another_database(new_site, tmp_path):
    """On PostgreSQL and Redis, this is the move from the embedded default to production."""
    backup = tmp_path / "site backup.zip"
    small = {"ARENA_WORKERS": "1", "ARENA_WEB_PROCESSES": "1", "ARENA_OPEN_LADDERS": "no-thanks"}
    with Site(tmp_path / "old", **small) as old:
        old.serve()
        owner = old.add_user("owner")
        api = old.client(owner.token)
        bot = upload(api, "zoë", SIMPLE.encode("utf-16"))
        verdict(api, bot)
        finished = f"matches/?bot={bot}&status=finished&competition=no-thanks"
        match = wait_for(lambda: api.get(finished).json()["results"], "a match")[0]["id"]
        records = api.get(f"matches/{match}/records/").raise_for_status().content
        succeed(old, "backup", backup)
        assert "is running" in old.run("restore", backup, "--replace").stderr
    assert backup.stat().st_mode & 0o077 == 0

    new = new_site(bare=True, ARENA_LADDER="off", **small)
    succeed(new, "restore", backup)
    succeed(new, "backup", tmp_path / "again.zip")
    assert rows_of(tmp_path / "again.zip") == rows_of(backup)
    assert (new.data / "secret_key").read_text() == (old.data / "secret_key").read_text()
    new.serve()
    api = new.client(owner.token)
    assert api.get(f"matches/{match}/records/").content == records
    assert api.get(f"bots/{bot}/versions/1/source/").content == SIMPLE.encode("utf-16")
    assert verdict(api, upload(api, "next", SIMPLE))["status"] == "ready"


@pytest.mark.parametrize("release", RELEASED, ids=lambda folder: folder.name)
def test_a_released_versions_backup_opens_whole(new_site, tmp_path, release):
    site = new_site(bare=True)
    succeed(site, "restore", release / "backup.zip")
    succeed(site, "backup", tmp_path / "now.zip")
    now = rows_of(tmp_path / "now.zip")
    then = rows_of(release / "backup.zip")
    for table, rows in then.items():
        assert len(now[table]) >= len(rows), table
    for old, new in zip(then["competitions_grade"], now["competitions_grade"], strict=True):
        assert old.items() <= new.items() and (new["games"] or new["result"] is None)
    assert all(row["entry_file"] for row in now["submissions_version"] if row["source_id"])
    assert uploads_in(then).items() <= uploads_in(now).items() and now["submissions_cut"]

    site.serve("web")
    api = site.client(site.add_user("reader", True, "--operator").token)
    expected = [json.loads(line) for line in (release / "records.jsonl").read_text().splitlines()]
    served = [
        json.loads(line)
        for match in dict.fromkeys(record["match"] for record in expected)
        for line in api.get(f"matches/{match}/records/").raise_for_status().text.splitlines()
    ]
    assert [
        {key: new[key] for key in old} for old, new in zip(expected, served, strict=True)
    ] == expected
    for review in then.get("reviews_review", ()):
        shown = api.get(f"reviews/{review['id']}/").raise_for_status().json()
        assert bool(shown["findings"]) == bool(review["result"])
    succeed(site, "replay", release / "records.jsonl")
    for slug, rows in json.loads((release / "standings.json").read_text()).items():
        shown = api.get(f"competitions/{slug}/standings/").json()["results"]
        # House bots of later releases join the open ladders.
        known = {row["bot"] for row in rows}
        shown = [row for row in shown if row["bot"] in known or row["owner"] != "house"]
        assert [
            {key: new[key] for key in old} for old, new in zip(rows, shown, strict=True)
        ] == rows


def test_the_first_releases_hand_games_go_on_and_its_bots_stay_as_they_are(new_site, tmp_path):
    released = RELEASED[0].with_name("1.0-hand-games") / "backup.zip"
    site = new_site(bare=True, ARENA_LADDER="off")
    succeed(site, "restore", released)
    site.serve()
    with httpx.Client(base_url=site.url) as browser:
        browser.get("/accounts/login/")
        form = {"login": "owner", "password": "correct horse"}
        token = {"csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        browser.post("/accounts/login/", data=form | token)

        def table(game):
            return browser.get(f"/play/{game}/state.json").json()["table"]

        wait_for(lambda: table(6)["status"] == table(7)["status"] == "person", "the bots' turns")
        assert [table(game)["status"] for game in (2, 3, 5)] == ["finished", "person", "failed"]
        assert browser.get("/play/4/").status_code == 404
        move = {"action": "take", "moves": table(3)["moves"]}
        token = {"csrfmiddlewaretoken": browser.cookies["csrftoken"]}
        assert browser.post("/play/3/state.json", data=move | token).json()["notice"] is None
        wait_for(lambda: table(3)["status"] == "person", "the bots' reply")

    succeed(site, "backup", tmp_path / "now.zip")
    old, now = rows_of(released), rows_of(tmp_path / "now.zip")
    for before, after in zip(old["play_sitting"], now["play_sitting"], strict=True):
        assert after["actions"][: len(before["actions"])] == before["actions"]
        assert after["faults"] == []
    entries = {row["filename"]: row["entry_file"] for row in now["submissions_version"]}
    assert (entries["expert.zip"], entries["guide.py"]) == ("bot.py", "guide.py")
    zipped = [row["entry_file"] for row in now["submissions_version"] if row["filename"] == "z.zip"]
    assert zipped == ["my/main.py", "Clever.py"]
    added = now["submissions_version"][len(old["submissions_version"]) :]
    assert {row["filename"] for row in added} == {"master.zip"}


def test_a_restore_loses_nothing_that_is_there(new_site, tmp_path):
    site, backup = new_site(), tmp_path / "backup.zip"
    site.add_user("early")
    succeed(site, "backup", backup)
    site.add_user("late")
    (tmp_path / "cut.zip").write_bytes(backup.read_bytes()[:-500])
    for arguments, cause in [
        ([backup], "--replace"),
        ([tmp_path / "cut.zip", "--replace"], "not a whole backup"),
    ]:
        done = site.run("restore", *arguments)
        assert (done.returncode, cause in done.stderr) == (2, True), done.stderr

    succeed(site, "restore", backup, "--replace")
    (saved,) = site.data.glob("replaced-*.zip")
    assert "late" in [user["username"] for user in rows_of(saved)["accounts_user"]]
    assert site.add_user("late").username == "late"


def test_a_backup_overwrites_no_other_file(tmp_path):
    (notes := tmp_path / "notes.txt").write_text("mine")
    assert Site(tmp_path).run("backup", notes).returncode == 2
    assert notes.read_text() == "mine"
