import numpy as np
import pytest
from numpy.testing import assert_allclose

from pca_core import fit, read
from pca_core.export.saved import save
from tests.commands import eigenlens, measurements
from tests.references import standardized, svd_pca

ALL = measurements(260).drop(columns="kind")
FITTED, NEW = ALL[:200], ALL[200:]


@pytest.fixture
def project(tmp_path):
    def project(new, *flags, first=None, **options):
        data = (first or FITTED.to_csv()).encode()
        (tmp_path / "analysis.json").write_bytes(save(fit(read(data, **options), k=2), data))
        (tmp_path / "new.csv").write_text(new)
        return eigenlens("project", tmp_path / "analysis.json", tmp_path / "new.csv", *flags)

    return project


def expected(rows):
    return ((rows - FITTED.mean()) / FITTED.std()).to_numpy() @ svd_pca(standardized(FITTED))[1][:, :2]


@pytest.mark.parametrize("rows", [60, 1])
def test_columns_match_by_name_in_a_file_with_its_own_dialect(project, rows):
    got = project(NEW[:rows].iloc[:, ::-1].assign(extra=1.5).to_csv(sep=";", decimal=",")).table
    assert got.index.equals(NEW.index[:rows])
    assert list(got.columns) == ["PC1", "PC2"]
    assert_allclose(got, expected(NEW[:rows]))


def test_reading_flags_apply_to_the_new_file(project):
    assert_allclose(project("1,2\n" + NEW.to_csv(sep="|"), "--separator=|", "--header-row=2").table, expected(NEW))


def test_the_saved_transposition_applies(project):
    first, new = (table.T.rename_axis("gene").to_csv() for table in (FITTED, NEW))
    assert_allclose(project(new, first=first, transpose=True).table, expected(NEW))


def test_a_code_detected_in_the_first_file_is_missing_in_one_new_row(project):
    first, new = measurements(gaps=0.08), NEW[:1].assign(m2x=np.nan)
    got = project(new.fillna(-999).to_csv(), first=first.fillna(-999).to_csv())
    assert_allclose(got.table, fit(first, k=2).transform(new))
    assert "-999 counts as missing" in got.err


def test_a_row_that_cannot_be_prepared_has_no_scores_and_is_named(project):
    new = NEW.copy()
    new.iloc[4, 1] = np.nan
    ran = project(new.to_csv(), "--quiet")
    assert_allclose(ran.table, expected(new))
    assert "1 row (s204)" in ran.err


def test_an_unusual_row_is_flagged(project):
    new = NEW.copy()
    new.iloc[0, 0] *= 40
    got = project(new.to_csv(), "--outliers").table
    assert_allclose(got["t2"], (expected(new) ** 2 / svd_pca(standardized(FITTED))[0][:2]).sum(axis=1))
    assert got["beyond_q"].iloc[0]
    assert got["beyond_q"].mean() < 0.1


@pytest.mark.parametrize(
    ("new", "flags", "message"),
    [
        (NEW.drop(columns="m3x"), [], "m3x"),
        (NEW.assign(m1x=[1.5] + [np.nan] * 59, m2x=[np.nan] + [2.5] * 59), [], "Could not place 60 rows"),
        (NEW, ["--alpha", "0.2"], "Choose one of: 0.05, 0.01, 0.001"),
    ],
)
def test_bad_input_gets_one_message_and_status_2(project, new, flags, message):
    status, out, err = project(new.to_csv(), *flags)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_swapped_or_absent_files_get_a_message(file):
    assert "not a saved analysis" in eigenlens("project", file, file).err
    assert "cannot be opened" in eigenlens("project", file.with_name("absent.json"), file).err


def test_absent_new_rows_are_named(project, tmp_path):
    project(NEW.to_csv())
    assert (
        "absent.csv cannot be opened" in eigenlens("project", tmp_path / "analysis.json", tmp_path / "absent.csv").err
    )
