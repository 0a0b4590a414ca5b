import csv
import io
from datetime import datetime, timedelta, timezone

import pytest

from arena.exports.spreadsheets import csv_lines


def cells_for(value, delimiter=","):
    text = b"".join(csv_lines(["a", "b"], [{"a": 1, "b": value}])).decode("utf-8-sig")
    rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
    return [cell for row in rows[1:] for cell in row]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1+2", "@SUM(A1)", " =1", "＝1"])
def test_a_cell_that_starts_like_a_formula_stays_text(text):
    assert cells_for(text) == ["1", f"'{text}"]


@pytest.mark.parametrize("text", ["a;=1+1", "a\n=1+1", "a\r=1", "\t=1", 'a;"=1'])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_no_separator_that_a_spreadsheet_may_assume_lets_a_formula_out(text, delimiter):
    assert not any(cell.lstrip().startswith("=") for cell in cells_for(text, delimiter))


@pytest.mark.parametrize(
    ("value", "cell"),
    [
        (-12.5, "-12.5"),
        (None, ""),
        (True, "yes"),
        ('Zoë, "Z"', 'Zoë, "Z"'),
        (datetime(2030, 1, 2, 3, tzinfo=timezone(timedelta(hours=2))), "2030-01-02T01:00:00Z"),
    ],
)
def test_other_values_keep_their_meaning(value, cell):
    assert cells_for(value) == ["1", cell]
