import pandas as pd
import pytest

from pca_core import View, fit
from pca_core.analysis.grouping import groups_of
from tests.references import planted


@pytest.mark.parametrize("ordered", [["batch 2", "Batch 3", "batch 10"], ["zero", "Two", "three"]])
def test_groups_are_in_natural_order(ordered):
    written = ordered[::-1] * 4
    groups = groups_of(fit(pd.DataFrame(planted(12, 3), columns=list("abc")).assign(kind=written)), View(), "kind")
    assert groups.names == ordered
    assert [groups.names[code] for code in groups.codes] == written
