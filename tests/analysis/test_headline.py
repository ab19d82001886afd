import numpy as np
import pandas as pd

from pca_core import fit
from pca_core.analysis.alignment import aligned_flips
from pca_core.analysis.headline import dominant_row, drivers, headline
from tests.references import planted, reference


def test_the_headline_follows_the_result():
    iris = reference("iris")[0]
    assert headline(fit(iris, flips=[2])) == [
        "2 components keep 96% of the variance in 150 rows × 4 variables.",
        "PC1 rises with petal length (cm), petal width (cm) and sepal length (cm).",
        "PC2 falls with sepal width (cm).",
    ]
    assert "over 99%" in headline(fit(reference("wine")[0], scaling="center"))[0]


def test_the_headline_counts_rows_and_cells_with_missing_values():
    values = planted(40, 4)
    values[:6, 0] = values[39] = np.nan
    assert "Missing values: 1 row left out (4 empty cells); 6 cells filled in across 6 rows." in headline(fit(values))


def test_a_row_that_supplies_most_of_pc1_is_named():
    values = planted(40, 4)
    assert dominant_row(fit(values)) is None
    values[6] = -200
    assert dominant_row(fit(values, excluded_rows=[0])).row == 6
    assert "One row, row 7, supplies" in headline(fit(values))[-1]


def test_aligned_flips_keep_the_picture_the_same_way_round():
    iris = reference("iris")[0]
    before = fit(iris, flips=[2])
    flips = aligned_flips(fit(iris, scaling="robust"), before)
    assert 1 in flips
    assert fit(iris, scaling="robust", flips=flips).scores.PC1.corr(before.scores.PC1) > 0.8
    assert aligned_flips(fit(iris, excluded_rows=[3], flips=[1]), before) == (2,)


def test_a_size_component_names_no_favourites():
    rng = np.random.default_rng(0)
    values = rng.standard_normal((200, 1)) + 0.3 * rng.standard_normal((200, 8))
    assert drivers(fit(values), 1) == "rises with all 8 variables together"
    assert drivers(fit(values, flips=[1]), 1) == "falls with all 8 variables together"


def test_a_contrast_is_named_from_both_ends():
    rng = np.random.default_rng(0)
    values = np.outer(rng.standard_normal(200), [10, 9.5, 9, 8.5, -8, 1]) + 0.01 * rng.standard_normal((200, 6))
    result = fit(pd.DataFrame(values, columns=list("abcdef")), scaling="center")
    assert drivers(result, 1) == "rises with a and b, and falls with e, among others"
