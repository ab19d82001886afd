"""Turning a table, and joining a sample sheet."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from pca_core.errors import DataError
from pca_core.reading import read
from pca_core.recipe import Role

COUNTS = b"""gene,kind,length,run1,run2,run3,run4
batch,,,a,a,b,2
g1,coding,900,1,2,3,5
g2,coding,700,9,4,1,0
g3,other,800,7,7,2,6
g4,other,650,3,8,2,1
g5,other,300,0,5,9,4
"""
SHEET = b"dose,sample,state\n4.5,run4,ill\n1.5,run1,well\n2.5,run2,well\n9,run9,ill\n"


def test_columns_become_samples_and_annotations_find_their_places():
    data = read(COUNTS, transpose=True)
    assert data.numeric == ("g1", "g2", "g3", "g4", "g5")
    assert_array_equal(data.numbers[:, 0], [1, 2, 3, 5])
    assert data.text.to_dict("list") == {"sample": ["run1", "run2", "run3", "run4"], "batch": ["a", "a", "b", "2"]}
    assert [verdict.role for verdict in data.verdicts.values()] == [Role.LABEL, Role.GROUP]
    assert list(data.not_samples) == ["gene", "kind", "length"]
    assert len(read(COUNTS, data.offers[0].options)) == 5


def test_named_columns_are_no_samples():
    data = read(COUNTS, transpose=True, not_samples=("run2", "length", "g1"))
    assert (len(data), data.not_samples["run2"], data.notices) == (3, "excluded", ())


def test_a_column_named_unlike_the_rest_is_pointed_out():
    text = COUNTS.replace(b"length", b"score")
    data = read(text, transpose=True)
    assert len(data) == 5
    assert "'score'" in data.offers[0].text
    assert len(read(text, data.offers[0].options)) == 4


def test_spectra_in_columns_are_named_by_their_wavelengths():
    text = b"x,oak,elm,ash\n" + b"".join(b"%d,0.%d,0.5,0.2%d\n" % (400 + 2 * at, at, at) for at in range(12))
    data = read(text, transpose=True)
    assert (data.numeric[:2], len(data)) == (("400", "402"), 3)


def test_turning_is_suggested_for_genes_but_not_for_an_ordinary_table():
    assert read(COUNTS).offers[-1].options.transpose
    rows = b"".join(
        b"town %d,%d,%d,%d\n" % (at, *row) for at, row in enumerate(np.random.default_rng(0).integers(1, 90, (30, 3)))
    )
    assert read(b"town,a,b,c\n" + rows).offers == ()


def test_a_sheet_joins_in_any_order_and_lists_what_did_not_match():
    data = read(b"name,x,y\nrun1,1,5\nRUN2,4,2\nrun3,2,2\nrun4,8,1\n", metadata=SHEET)
    assert data.text["state"].fillna("").tolist() == ["well", "well", "", "ill"]
    assert_array_equal(data.column("dose"), [1.5, 2.5, np.nan, 4.5])
    assert (data.verdicts["state"].role, data.verdicts["dose"].role) == (Role.GROUP, Role.ASIDE)
    assert "'run3'" in data.notices[0]
    assert "'run9'" in data.notices[1]


def test_columns_that_the_sheet_does_not_list_are_set_aside_with_undo():
    data = read(COUNTS, transpose=True, metadata=SHEET)
    assert list(data.text["sample"]) == ["run1", "run2", "run4"]
    assert data.not_samples["length"] == "not in the sample sheet"
    assert len(read(COUNTS, data.offers[0].options, metadata=SHEET)) == 5


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        (b"id,state\nu,ill\nv,well\n", "names the samples"),
        (SHEET + b"3,run1,ill\n", "more than once"),
        (b"", "Sample sheet"),
    ],
)
def test_a_sheet_that_cannot_be_joined_says_why(sheet, message):
    with pytest.raises(DataError, match=message):
        read(COUNTS, transpose=True, metadata=sheet)
