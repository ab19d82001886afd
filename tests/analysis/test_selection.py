import numpy as np
import pandas as pd
import pytest

from pca_core import DataError, Role, Transform, fit
from pca_core.analysis.selection import contrast, contrast_sentence, find_rows, rows_within
from tests.references import planted, reference


def test_the_contrast_is_cohens_d_in_original_units():
    frame = reference("iris")[0]
    table = contrast(fit(frame, transforms=[Transform("log")]), range(50))
    setosa, rest = frame["petal length (cm)"][:50], frame["petal length (cm)"][50:]
    pooled = np.sqrt((49 * setosa.var() + 99 * rest.var()) / 148)
    assert table.iloc[0].tolist() == pytest.approx([setosa.mean(), rest.mean(), (setosa.mean() - rest.mean()) / pooled])
    assert table.effect_size.abs().is_monotonic_decreasing
    assert contrast_sentence(table) == "They differ most in petal length (cm), which is lower: 1.46 against 4.91."


def test_one_row_can_be_contrasted_but_not_all():
    result = fit(planted(20, 3))
    assert np.isfinite(contrast(result, [4])).all(axis=None)
    with pytest.raises(DataError, match="not all"):
        contrast(result, range(20))
    with pytest.raises(DataError, match="Give their positions"):
        contrast(result, np.arange(20) < 5)


def test_a_box_selects_from_all_rows_drawn_or_excluded():
    values = planted(50_000, 3)
    result = fit(values, k=2, excluded_rows=list(range(10)))
    scores = result.transform(values)
    expected = np.flatnonzero(scores.PC1.between(0, 9) & scores.PC2.between(-9, 0.5))
    assert rows_within(result, [1, 2], [0, 9], [0.5, -9]).tolist() == expected.tolist()


def test_finding_rows_by_label_or_number():
    frame = pd.DataFrame(planted(4, 2)).assign(state=["Virginia", "West Virginia", "Ohio (a+b)", "Straße"])
    result = fit(frame, roles=[("state", Role.LABEL)])
    found = [find_rows(result, text).tolist() for text in ("virginia ", "irg", "(a+", "straße", "Utah")]
    assert found == [[0], [0, 1], [2], [3], []]
    assert find_rows(fit(frame), "row 3").tolist() == [2]
