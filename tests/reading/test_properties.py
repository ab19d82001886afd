"""Random tables in random dialects, and random bytes."""

import contextlib
import csv
import gzip
import io
import math

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_array_equal

from pca_core.errors import DataError
from pca_core.reading import read

seeded = settings(max_examples=200, derandomize=True, deadline=None, database=None)
values = st.floats(allow_nan=False) | st.integers(-9999, 9999).map(lambda cents: cents / 100) | st.just(math.nan)


@seeded
@given(st.lists(st.text("−€°µéß±²‰½Ω高", min_size=1, max_size=3), min_size=2, max_size=30))
def test_utf_8_stays_utf_8_however_unlike_prose(signs):
    labels = [f"r{sign}{at}" for at, sign in enumerate(signs)]
    rows = "".join(f"{label},{at}.5,{at % 3}.25\n" for at, label in enumerate(labels))
    assert list(read(f"name,a,b\n{rows}".encode()).column("name")) == labels


PIECES = [*',,;;\t |\n\n\n\r"".-#%$(<0112359aeé\0', "NA", "id", "Total", "TRUE", "1,234", "1.5", "-999", "inf", "sep="]


@st.composite
def files(draw):
    width = draw(st.integers(2, 5))
    table = [[0.5] * width, *draw(st.lists(st.lists(values, min_size=width, max_size=width), min_size=1, max_size=8))]
    table = [row for row in draw(st.permutations(table)) if not np.isnan(row).all()]
    separator, decimal = draw(st.sampled_from(",;\t| ")), draw(st.sampled_from(".,"))
    missing = draw(st.sampled_from(["NA", "?", "#N/A", *([] if separator == " " else [""])]))
    rows = [[f"größe{at}" for at in range(width)]]
    rows += [[missing if math.isnan(x) else repr(x).replace(".", decimal) for x in row] for row in table]
    if draw(st.booleans()):
        rows = [[f"row {at}", *row] for at, row in enumerate(rows)]
    rows = [["My measurements"], []] * draw(st.booleans()) + rows + [[], ["Source: me"]] * draw(st.booleans())
    out = io.StringIO()
    quoting, ending = (
        draw(st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])),
        draw(st.sampled_from(["\n", "\r\n", "\r"])),
    )
    csv.writer(out, delimiter=separator, quoting=quoting, lineterminator=ending).writerows(rows)
    content = out.getvalue().encode(draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"])))
    return (gzip.compress(content) if draw(st.booleans()) else content), table


@seeded
@given(files())
def test_a_table_in_any_dialect_reads_back_the_same_numbers(file):
    content, table = file
    names = tuple(f"größe{at}" for at in range(len(table[0])))
    data = read(content, detect_missing_codes=False)
    assert_array_equal(data.matrix(names), table)
    assert_array_equal(read(content, data.options).matrix(names), table)


@seeded
@given(st.sampled_from([b"", b"\x1f\x8b", b"PK\x03\x04", b"PAR1\x15", b"\xff\xfe", b"\xd0\xcf\x11\xe0"]), st.binary())
def test_random_bytes_give_a_table_or_a_data_error(start, rest):
    with contextlib.suppress(DataError):
        read(start + rest)


@settings(seeded, max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=60), st.booleans(), st.sampled_from([None, None, 0, 1, 2]))
def test_random_text_gives_a_sound_table_or_a_data_error(pieces, transpose, header_row):
    with contextlib.suppress(DataError):
        data = read("".join(pieces).encode(), transpose=transpose, header_row=header_row)
        assert data.numbers.shape == (len(data.text), len(data.numeric))
        assert sorted(data.columns) == sorted({*data.numeric, *data.text.columns})
        assert set(data.columns) - set(data.numeric) <= set(data.verdicts)
