import pytest

from arena.matches.models import Pool
from arena.web.paging import page_by_id


@pytest.fixture
def ids(db):
    return [Pool.objects.create().pk for _ in range(7)][::-1]


@pytest.fixture
def page_of(rf):
    return lambda **query: page_by_id(rf.get("/", query), Pool.objects.all(), size=3)


def test_older_and_newer_walk_the_same_pages(ids, page_of):
    first = page_of()
    second = page_of(before=first.older)
    last = page_of(before=second.older)
    assert [row.pk for page in (first, second, last) for row in page] == ids
    assert (first.newer, last.older) == (None, None)
    assert page_of(after=last.newer) == second
    assert page_of(after=second.newer) == first


def test_new_rows_do_not_shift_a_later_page(ids, page_of):
    older = page_of().older
    Pool.objects.create()
    assert [row.pk for row in page_of(before=older)] == ids[3:6]


@pytest.mark.parametrize("value", ["", "x", "-1", "1.5", "9" * 30, "²", "\0"])
def test_nonsense_gives_the_first_page(ids, page_of, value):
    assert page_of(before=value) == page_of(after=value) == page_of()
