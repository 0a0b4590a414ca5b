import re
from pathlib import Path

from benchmarks.harness.waiting import wait_for


def test_the_demo_plays_its_competition_and_leaves_nothing_behind(new_site):
    site = new_site(bare=True, ARENA_LADDER="off")
    demo = site.serve("demo", "--practice", "0")
    with site.client() as api:

        def status():
            return api.get("competitions/demo/").json()["status"]

        wait_for(lambda: status() == "finished", "the demo's finals to end", 300, every=1)
        rows = api.get("competitions/demo/standings/").json()["results"]
    assert len(rows) == 11
    assert all(row["games"] for row in rows)
    assert "miser" not in [row["name"] for row in rows[:3]]

    scratch = Path(re.search(r"Its data is in (\S+)\.", site.log)[1])
    assert scratch.is_dir()
    site.stop()
    assert (demo.returncode, scratch.exists(), site.data.exists()) == (0, False, False)
