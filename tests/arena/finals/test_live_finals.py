"""Every format at awkward sizes, with real workers and two schedulers, across a restart."""

import subprocess
import sys
from pathlib import Path

from arena.finals.archive.reading import open_archive
from arena.finals.archive.verifying import verify
from arena.finals.formats import FORMATS
from benchmarks.harness.waiting import wait_for
from tests.arena.competitions.events import CAREFUL

MANAGE = Path(__file__).parents[3] / "manage.py"
# A bot that always crashes would never pass its check, so these entries are made from inside.
# At three seats, `few` has too few; `odd` has one too many once student02 has withdrawn.
ENTER = """
from arena.accounts.models import User
from arena.competitions import entering
from arena.lifecycle import control, progress
from arena.finals.formats import FORMATS
from tests.arena.competitions.events import CAREFUL, CRASHING, with_entries
organiser = User.objects.get(username="organiser")
for format in FORMATS:
    settings = {"budget": 3, "swiss_rounds": 2}
    with_entries(organiser, format, [CAREFUL], slug=f"{format}-few", **settings)
    bots = [CRASHING] + [CAREFUL] * 4
    odd, entries = with_entries(organiser, format, bots, slug=f"{format}-odd", **settings)
    control.start(odd, organiser)
    progress.advance(odd)
    entering.withdraw(entries[1], organiser)
"""
FINISHERS = {
    "few": {"student01", "organiser"},
    "odd": {"student01", "student03", "student04", "student05"},
}


def test_each_format_reaches_standings_that_verify(new_site, tmp_path):
    site = new_site(ARENA_LADDER="off", ARENA_WORKERS="2")
    token = site.add_user("organiser", organiser=True).token
    # The first rounds are queued by a process that then ends, as if the site had been restarted.
    subprocess.run([sys.executable, MANAGE, "shell", "-c", ENTER], env=site.env, check=True)
    site.serve()
    site.start("beat")
    with site.client(token) as api:
        for format in FORMATS:
            fields = {"name": "own", "game": "no-thanks", "competition": f"{format}-few"}
            api.post("bots/", data=fields, files={"file": ("bot.py", CAREFUL)}).raise_for_status()
            api.post(f"competitions/{format}-few/start/").raise_for_status()

        def all_finished():
            return len(api.get("competitions/?status=finished").json()["results"]) == 8

        wait_for(all_finished, "all the finals", seconds=300, every=0.5)
        for format in FORMATS:
            for size, owners in FINISHERS.items():
                path = f"competitions/{format}-{size}/"
                rows = api.get(f"{path}standings/").json()["results"]
                assert sorted(row["owner"] for row in rows) == sorted(owners)
                if size == "odd":
                    (crasher,) = (row for row in rows if row["owner"] == "student01")
                    assert crasher["faults"] == crasher["games"] > 0
                    # A knockout ranks by round and place, and its draw may give an emptier table.
                    assert crasher in rows[-2 if format == "knockout" else -1 :]
                (tmp_path / "archive.zip").write_bytes(api.get(f"{path}archive/").content)
                with open_archive(tmp_path / "archive.zip") as archive:
                    report = verify(archive, api.get(path).json()["seed_hash"])
                assert report.problem is None
                assert report.notes == (["student02/bot@1 withdrew."] if size == "odd" else [])
                assert archive.manifest.revision == 1
    assert "Traceback" not in site.log, site.log
