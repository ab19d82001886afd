"""The script, and `eigenlens project` on the same file, give the exported scores."""

import gzip
import io
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from pca_core import DataError, fit
from pca_core.export import bundle
from pca_core.export.script import script
from pca_core.recipe import MISSING_RULES, SCALINGS, SOLVERS, TRANSFORMS
from tests.commands import awkward_table, eigenlens, measurements, python, read_table

pytestmark = pytest.mark.filterwarnings("ignore:The default load_merged_cells")  # between pandas and calamine

SETTINGS = {"top": "top:5", "savgol": "savgol:5,2,1", "log": "log:10,0.5"}


@pytest.fixture
def agree(tmp_path, monkeypatch):
    monkeypatch.setattr(bundle, "report", lambda *_: "")  # tested elsewhere, and most of the time that --out takes
    monkeypatch.setattr(bundle, "workbook_bytes", lambda *_: b"")

    def agree(content, *flags, project_flags=()):
        file, out = tmp_path / "data", tmp_path / "out"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        ran = eigenlens("fit", file, *flags, "--out", out)
        assert ran.status == 0, ran.err
        exported = read_table(out / "scores.csv").filter(regex=r"^PC\d+$")
        projected = eigenlens("project", out / "analysis.json", file, *project_flags).table
        for got in python(out / "reproduce.py", file).table, projected.loc[exported.index]:
            pd.testing.assert_frame_equal(got, exported, rtol=0, atol=1e-6)
        return exported

    return agree


@pytest.mark.parametrize("missing", MISSING_RULES)
@pytest.mark.parametrize("scaling", SCALINGS)
def test_every_scaling_with_every_missing_value_rule(agree, scaling, missing):
    table = measurements(gaps=0.08)
    table.iloc[3, :5], table.iloc[4, :8], table.iloc[7, 2] = np.nan, np.nan, np.inf
    rows = len(agree(table.to_csv(), "--scaling", scaling, "--missing", missing))
    assert rows == {"auto": 58, "drop": len(table.replace(np.inf, np.nan).dropna())}.get(missing, 59)


@pytest.mark.parametrize("kinds", [*([kind] for kind in TRANSFORMS), ["cpm", "log", "top"], ["snv", "savgol"]], ids=str)
@pytest.mark.parametrize("scaling", ["center", "unit-rows"])
def test_every_transform(agree, kinds, scaling):
    flags = [f"--transform={SETTINGS.get(kind, kind)}" for kind in kinds]
    assert len(agree(measurements(gaps=0.05).to_csv(), "--scaling", scaling, *flags)) == 60


@pytest.mark.parametrize("solver", SOLVERS)
def test_wide_data_with_gaps_flips_and_excluded_rows(agree, solver):
    flags = ["--solver", solver, "-k", "3", "--flip", "2", "--exclude-row", "s1", "--exclude", "m3x"]
    assert agree(measurements(15, 50, gaps=0.03).to_csv(), *flags).shape == (14, 3)


def test_constant_empty_and_mostly_tied_columns(agree):
    table = measurements().assign(flat=[9.0] + [2.0] * 59, sparse=[1.5, 2.5] + [np.nan] * 58, tied=[0] * 55 + [3.5] * 5)
    assert len(agree(table.to_csv(), "--scaling", "robust", "--exclude-row", "1", "--include", "tied")) == 59


def test_unit_rows_of_values_too_large_to_square(agree):
    assert len(agree((measurements().drop(columns="kind") * 1e300).to_csv(), "--scaling", "unit-rows")) == 60


def test_a_missing_code_that_was_detected(agree):
    assert len(agree(measurements(gaps=0.05).fillna(-999).to_csv())) == 60


def workbook(table):
    sink = io.BytesIO()
    with pd.ExcelWriter(sink, engine="xlsxwriter") as writer:
        pd.DataFrame(["About"]).to_excel(writer, sheet_name="Cover")
        table.to_excel(writer, sheet_name="It's data", startrow=2, startcol=1)
    return sink.getvalue()


TABLE = measurements(gaps=0.02)
EUROPEAN = "Survey of 2024\nSecond title\n\n" + TABLE.to_csv(sep=";", decimal=",") + "\nSource: none\n"
FILES = {
    "semicolons, decimal commas and title rows": EUROPEAN,
    "UTF-16": EUROPEAN.encode("utf-16"),
    "gzip": gzip.compress(TABLE.to_csv(sep="\t").encode()),
    "spaces": TABLE.to_csv(sep=" ", na_rep="NA"),
    "currency": TABLE.assign(m0x=(TABLE["m0x"] * 100).map("${:,.2f}".format, na_action="ignore")).to_csv(),
    "an empty first column": "".join(f",{line}\n" for line in TABLE.to_csv().splitlines()),
    "workbook": workbook(TABLE),
    "Parquet with an index": TABLE.to_parquet(),
    "gzipped Parquet": gzip.compress(TABLE.to_parquet()),
}


@pytest.mark.parametrize("content", FILES.values(), ids=FILES)
def test_every_kind_of_file(agree, content):
    assert agree(content).index.tolist() == TABLE.index.tolist()


def test_reading_options_that_were_given(agree):
    content = TABLE.rename(index={"s0": "Юг"}).fillna(7).to_csv(header=False, sep="|").encode("cp1251")
    flags = ["--encoding", "cp1251", "--separator", "|", "--header-row", "0", "--missing-code", "7"]
    assert agree(content, *flags).index[0] == "Юг"


def test_a_transposed_file_with_a_variable_from_its_sample_sheet(agree, tmp_path):
    table = measurements(12, 30)
    table[["kind"]].assign(dose=np.arange(12) ** 1.5).to_csv(sheet := tmp_path / "sheet.csv")
    content = table.drop(columns="kind").T.rename_axis("gene").to_csv()
    assert len(agree(content, "--transpose", "--exclude", "s2", "--exclude", "m4x")) == 11
    flags = ["--metadata", sheet]
    assert len(agree(content, "--transpose", "--include", "dose", *flags, project_flags=flags)) == 12


def test_awkward_names_stay_text(agree):
    labels = agree(awkward_table().rename_axis('=a"""\nb').to_csv(), "--label", '=a""" b').index
    assert labels[:4].tolist() == ["'=1+1", "<b>x</b>", "a\"b'c", "![x](y)"]


def test_the_script_is_short_and_runs_without_eigenlens(agree, tmp_path):
    exported, path = agree(measurements().to_csv()), tmp_path / "out" / "reproduce.py"
    assert len(path.read_text().splitlines()) < 80
    assert "pca_core" not in path.read_text()
    printed = subprocess.run([sys.executable, path, tmp_path / "data"], capture_output=True, check=True)
    assert not printed.stderr
    assert_allclose(read_table(io.BytesIO(printed.stdout)), exported, atol=1e-9)


def test_the_script_refuses_a_file_with_too_few_rows(agree, tmp_path):
    agree(measurements().to_csv())
    measurements(20).to_csv(other := tmp_path / "other.csv")
    assert "has 20 rows" in python(tmp_path / "out" / "reproduce.py", other).status


def test_a_table_from_python_has_no_script():
    with pytest.raises(DataError, match="did not come from a file"):
        script(fit(measurements()))
