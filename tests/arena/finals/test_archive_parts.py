"""The archive is made once, and again as far as it has changed."""

import zipfile

import pytest

from arena.finals import rejudging, rulings
from arena.finals.archive import keeping, parts
from arena.matches import stored
from arena.privacy.deletion import delete_account
from tests.arena.competitions import events
from tests.arena.competitions.events import CAREFUL, GREEDY, fresh


@pytest.fixture
def read(monkeypatch):
    """The matches whose games were read."""
    monkeypatch.setattr(parts, "_GAMES_IN_A_PART", 12)
    monkeypatch.setattr(keeping, "_complete", {})
    monkeypatch.setattr(keeping, "_SECONDS_AT_ONCE", 60)
    ids, records_of_each = [], stored.records_of_each
    monkeypatch.setattr(stored, "records_of_each", lambda at: ids.extend(at) or records_of_each(at))
    return ids


def test_each_change_makes_anew_only_what_it_touches(organiser, run_jobs, read, tmp_path, client):
    cup, entries = events.finished(organiser, run_jobs, "round-robin", [CAREFUL, GREEDY] * 2)

    def made_by_scheduler():
        read.clear()
        keeping.prepare_all()
        made = len(read)
        assert events.verified(fresh(cup), tmp_path).problem is None
        assert (len(read), cup.archive_parts.count()) == (made, 2)
        return made

    assert (made_by_scheduler(), made_by_scheduler()) == (4, 0)
    rulings.disqualify(entries[0], organiser, "Copied")
    assert made_by_scheduler() == 0
    assert any("disqualified" in note for note in events.verified(cup, tmp_path).notes)

    first = cup.finals.matches.earliest("pk").pk
    rejudge = rejudging.request_rejudge(cup, organiser, "A doubt", matches=[first])
    run_jobs()
    rejudging.apply_rejudge(fresh(rejudge), organiser)
    assert made_by_scheduler() == 2

    delete_account(entries[1].bot.owner)
    assert not cup.archive_parts.exists()

    # With no scheduler, a program still gets its file at once, and it is kept for the next.
    for expected in (4, 0):
        read.clear()
        response = client.get("/api/v1/competitions/cup/archive/", HTTP_ACCEPT_ENCODING="gzip")
        (tmp_path / "got.zip").write_bytes(response.getvalue())
        with zipfile.ZipFile(tmp_path / "got.zip") as archive:
            text = b"".join(map(archive.read, archive.namelist()))
        assert len(read) == expected and b"student03" in text and b"student02" not in text
