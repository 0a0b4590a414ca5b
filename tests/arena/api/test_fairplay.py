from tests.arena.api.callers import listed
from tests.arena.competitions import events
from tests.arena.fairplay.programs import DISGUISED, ORIGINAL


def test_similar_entries_are_listed_with_their_shared_lines(organiser_api, organiser):
    events.with_entries(organiser, "swiss", [ORIGINAL.encode(), DISGUISED.encode()])
    [pair] = listed(organiser_api, "similarity/")
    lines = listed(organiser_api, f"similarity/{pair['first']['key']}/{pair['second']['key']}/")
    assert (20, 7) in [(line["line"], line["twin_line"]) for line in lines]
