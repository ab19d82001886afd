import pytest

from pca_core.analysis.axis import ordered_axis


@pytest.mark.parametrize(
    ("names", "positions"),
    [
        (["1960", "1961", "1965"], [1960, 1961, 1965]),
        (["900 nm", "902.5 nm", "905 nm"], [900, 902.5, 905]),
        (["4000", "3998", "3996"], [4000, 3998, 3996]),
    ],
)
def test_numbers_in_order_are_an_axis(names, positions):
    assert ordered_axis(names).tolist() == positions


@pytest.mark.parametrize("names", [[], ["1", "2"], ["1", "3", "2"], ["A1", "A2", "A3"], ["fat", *"1234567"]])
def test_other_names_are_not(names):
    assert ordered_axis(names) is None
