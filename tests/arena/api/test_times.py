"""How the API reads a time, wherever it takes one."""

import pytest

from tests.arena.api.callers import CUP, Caller, listed
from tests.arena.competitions import events

NEW = {"slug": "summer", "name": "Summer", "game": "no-thanks", "players": 3, "format": "swiss"}
TIMES = [
    ("2090-07-01T17:00", "2090-07-01T17:00:00Z"),
    ("2090-07-01 17:00:30", "2090-07-01T17:00:30Z"),
    ("2090-07-01T17:00Z", "2090-07-01T17:00:00Z"),
    ("2090-07-01T17:00+02:00", "2090-07-01T15:00:00Z"),
    ("2090-07-01", "2090-07-01T00:00:00Z"),
]


@pytest.mark.parametrize("encoding", ["json", "multipart"])
@pytest.mark.parametrize(("sent", "read"), TIMES)
def test_a_time_with_no_offset_is_in_utc(organiser_api, organiser, encoding, sent, read):
    def send(method, route, field, **others):
        call = getattr(organiser_api.client, method)
        answer = call(f"/api/v1/{route}", others | {field: sent}, format=encoding)
        assert answer.status_code < 300, answer.text
        return answer.json()[field]

    events.create(organiser, admission="roster", deadline=events.hours(1))
    organiser_api.upload(CUP + "roster/", b"ID,Name\n1,A\n")
    [member] = listed(organiser_api, "members/")
    assert send("patch", f"{CUP}members/{member['id']}/", "extension") == read
    assert send("patch", CUP, "deadline") == read
    assert send("post", "competitions/", "opens_at", **NEW, deadline="2091-01-01") == read


def test_the_description_says_so_and_has_no_filter_that_takes_a_time(db):
    described = Caller(None).get("schema/").json()
    assert "no offset is read as UTC" in described["info"]["description"]
    # django-filter would read one by rules of its own, which would then need a test here.
    formats = {
        parameter["schema"].get("format")
        for route in described["paths"].values()
        for operation in route.values()
        for parameter in operation.get("parameters", [])
    }
    assert not formats & {"date", "date-time"}
