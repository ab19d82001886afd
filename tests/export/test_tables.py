import io
import zipfile

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from pca_core import View, fit, read
from pca_core.analysis.rotation import varimax
from pca_core.export import bundle, workbook
from pca_core.export.tables import rows_table, sheets
from tests.commands import AWKWARD, awkward_table, measurements, read_table
from tests.references import standardized, svd_pca

pytestmark = pytest.mark.filterwarnings("ignore:The default load_merged_cells")  # between pandas and calamine


def fitted(table, **choices):
    return fit(read(table.to_csv().encode()), **choices)


def written(result, name, view=None):
    return io.BytesIO(bundle.in_memory(bundle.files(result, view or View(), bytes)[name]))


def workbook_of(result):
    return pd.read_excel(written(result, "results.xlsx"), None, engine="calamine", header=None)


def test_the_tables_agree_with_a_plain_svd(monkeypatch):
    monkeypatch.setattr(bundle, "PART_CELLS", 1)
    table = measurements(600)
    result, numbers = fitted(table, k=8), table.drop(columns="kind")
    eigenvalues, components, scores = svd_pca(standardized(numbers))
    got = {name: read_table(written(result, f"{name}.csv")) for name in sheets(result)}
    assert list(got["scores"].columns) == [*(f"PC{at}" for at in range(1, 9)), "kind"]
    assert got["scores"]["kind"].equals(table["kind"])
    assert_allclose(got["scores"].iloc[:, :8], scores, atol=1e-9)
    assert_allclose(got["components"], components, atol=1e-9)
    assert_allclose(got["loadings"], components * np.sqrt(eigenvalues), atol=1e-9)
    assert_allclose(got["variance"], np.column_stack([eigenvalues, eigenvalues / 8, eigenvalues.cumsum() / 8]))
    pd.testing.assert_frame_equal(got["reconstruction"], numbers)


def test_chosen_rows_have_every_column_and_scores_wherever_there_can_be_any():
    table = measurements()
    table.iloc[5, 0] = np.nan
    result = fitted(table, k=2, excluded_rows=(3,))
    got = rows_table(result, [59, 3, 5])
    pd.testing.assert_frame_equal(got.iloc[:, :-2], table.iloc[[59, 3, 5]])
    assert_allclose(got.iloc[:, -2:], result.transform(table.iloc[[59, 3, 5]]))
    assert got["PC1"].isna().tolist() == [False, False, True]
    assert read_table(written(result, "excluded_scores.csv")).index.tolist() == ["s3"]


def test_unlabelled_rows_count_from_1_and_no_heading_occurs_twice():
    table = measurements().rename(columns={"kind": "PC1", "m0x": "row"})
    got = rows_table(fit(read(table.to_csv(index=False).encode()), k=2), [0, 2])
    assert got.index.tolist() == [1, 3]
    assert got.reset_index().columns.is_unique
    assert got["PC1"].dtype == float


def test_a_rotation_adds_its_own_tables():
    result = fitted(measurements(), k=3)
    assert "rotated_loadings" not in sheets(result)
    assert_allclose(read_table(written(result, "rotated_loadings.csv", View(rotated=True))), varimax(result).loadings)
    assert_allclose(read_table(written(result, "rotated_scores.csv", View(rotated=True))).cov(), np.eye(3), atol=1e-9)


def test_the_workbook_holds_text_as_text_and_numbers_as_numbers():
    result = fitted(awkward_table().rename(index={"s9": "<r>x</r>", "s10": "http://x.invalid"}), k=2)
    book = workbook_of(result)
    assert list(book) == ["Scores", "Loadings", "Components", "Variance", "Reconstruction", "About"]
    assert book["Scores"][0].str.strip().tolist() == ["name", *result.index]
    assert book["Loadings"][0].tolist() == ["variable", *AWKWARD]
    assert_allclose(book["Scores"].iloc[1:, 1:3].to_numpy().tolist(), result.scores)
    with zipfile.ZipFile(written(result, "results.xlsx")) as archive:
        pages = b"".join(archive.read(name) for name in archive.namelist() if "worksheets" in name)
    assert b"<f>" not in pages
    assert b"hyperlink" not in pages


def test_the_workbook_says_which_table_was_too_large(monkeypatch):
    monkeypatch.setattr(workbook, "MOST_CELLS", 400)
    book = workbook_of(fitted(measurements(), k=2))
    assert "Reconstruction" not in book
    assert "Use reconstruction.csv" in book["About"].set_index(0).loc["Reconstruction", 1]


@pytest.mark.parametrize("shape", [(2, 2), (3, 2), (5, 1), (4, 40)])
def test_the_smallest_tables_give_every_file(shape):
    result = fit(read(measurements(*shape).to_csv().encode()))
    writers = bundle.files(result, View(chart="3D"), lambda: b"{}")
    with zipfile.ZipFile(io.BytesIO(bundle.in_memory(lambda sink: bundle.write_zip(writers, sink)))) as archive:
        assert archive.namelist() == list(writers)
        assert_allclose(read_table(archive.open("scores.csv")).filter(like="PC"), result.scores)
