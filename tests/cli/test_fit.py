import errno
import json
import os
import subprocess
import sys
from dataclasses import fields
from importlib.metadata import version
from unittest.mock import Mock

import numpy as np
import pytest
from numpy.testing import assert_allclose

from pca_core import ReadOptions, Recipe, Role, Transform
from pca_core.cli import main, serve, terminal
from pca_core.cli.arguments import parse
from pca_core.export import bundle
from pca_core.export.saved import load
from tests.commands import eigenlens, measurements
from tests.references import standardized, svd_pca

FILES = {"scores.csv", "loadings.csv", "components.csv", "variance.csv", "reconstruction.csv"}
FILES |= {"results.xlsx", "report.html", "analysis.json", "reproduce.py"}
EIGENVALUES = svd_pca(standardized(measurements().drop(columns="kind")))[0]


def facts(*arguments):
    ran = eigenlens("fit", *arguments, "--json")
    assert ran.status == 0, ran.err
    return json.loads(ran.out)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_summary_has_the_headline_the_eigenvalues_and_the_notices(file):
    ran = eigenlens("fit", file, "-k", "2")
    assert (ran.status, ran.err) == (0, "")
    for part in f"keep {EIGENVALUES[:2].sum() / 8:.0%}", f"{EIGENVALUES[7]:.5g}", "Used as group: kind":
        assert part in ran.out


def test_json_has_the_facts(file):
    found = facts(file)
    assert (found["rows_read"], found["rows_used"], len(found["variables"])) == (60, 60, 8)
    assert found["set_aside"].keys() == {"name", "kind"}
    assert_allclose(found["eigenvalues"], EIGENVALUES)
    assert_allclose(found["explained_ratio"], EIGENVALUES / 8)


def test_every_recipe_choice_has_a_flag(file, tmp_path):
    flags = "--scaling pareto -k 95% --solver eigen --missing mean --flip PC2 --exclude-row s7 --exclude-row 1"
    flags += " --exclude m0x --group m1x --label name --transform log:base=e --transform savgol:5,derivative=1"
    assert eigenlens("fit", file, *flags.split(), "--out", tmp_path).status == 0
    roles = ("m0x", Role.ASIDE), ("m1x", Role.GROUP), ("name", Role.LABEL)
    steps = Transform("log", base=np.e), Transform("savgol", window=5, derivative=1)
    recipe = load(tmp_path / "analysis.json").recipe
    assert recipe == Recipe(roles, (0, 7), "mean", steps, "pareto", 0.95, "eigen", (2,))
    assert all(getattr(recipe, field.name) != field.default for field in fields(Recipe))


def test_every_reading_option_has_a_flag():
    by_exclude_and_include = {"not_samples", "samples"}
    assert {field.name for field in fields(ReadOptions)} - vars(parse(["fit", "x"])).keys() == by_exclude_and_include


def test_with_transpose_a_name_may_be_a_row_or_a_column(tmp_path):
    table = measurements(6, 20).drop(columns="kind").rename(index={"s5": "length"})
    table.T.rename_axis("gene").to_csv(file := tmp_path / "genes.csv")
    found = facts(
        file, "--transpose", "--exclude", "s1", "--exclude", "m2x", "--exclude", "gene", "--include", "length"
    )
    assert_allclose(found["eigenvalues"], svd_pca(standardized(table.drop(index="s1", columns="m2x")))[0])
    assert "no row or column called 's9'" in eigenlens("fit", file, "--transpose", "--exclude", "s9").err


BAD = {
    "--exclude nothing": "no column called 'nothing'",
    "--include kind": "holds text",
    "--include m0x --exclude m0x": "both excluded and included",
    "--exclude-row 61": "no row called '61'",
    "--flip 9": "no component 9",
    "--flip 0": "count them from 1",
    "-k 0": "Give a count from 1",
    "-k many": "neither a count nor a share",
    "--scaling magic": "invalid choice",
    "--transform magic": "no transform called",
    "--transform log:size=2": "log takes numbers for base, offset",
    "--transform snv:1": "takes no settings",
    "--transform savgol:4": "odd window",
    "--separator ab": "cannot separate cells",
    "--metadata absent.csv": "no file",
    "--unknown": "unrecognized",
}


@pytest.mark.parametrize(("flags", "message"), BAD.items())
def test_bad_input_gets_one_message_and_status_2(file, flags, message):
    status, out, err = eigenlens("fit", file, *flags.split(), "--out", file.parent / "out")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err
    assert not (file.parent / "out").exists()


def test_a_name_cannot_steer_the_terminal(tmp_path):
    measurements().rename(columns={"kind": "a\x1b[2Jb"}).to_csv(file := tmp_path / "lab.csv")
    for text in eigenlens("fit", file).out, eigenlens("fit", file, "--include", "a\x1b[2Jb").err:
        assert "[2Jb" in text
        assert "\x1b" not in text


def test_out_writes_every_file_and_no_leftover_of_an_earlier_run(file, tmp_path):
    out = tmp_path / "new" / "out"
    eigenlens("fit", file, "--exclude-row", "1", "--out", out)
    assert contents(out).keys() == {*FILES, "excluded_scores.csv"}
    (out / "mine.txt").write_text("kept")
    assert facts(file, "--out", out)["rows_used"] == 60
    assert contents(out).keys() == {*FILES, "mine.txt"}


@pytest.mark.parametrize(("failure", "status"), [(OSError(errno.ENOSPC, "Disk full"), 2), (KeyboardInterrupt(), 130)])
def test_a_failure_halfway_changes_nothing(file, tmp_path, monkeypatch, failure, status):
    def fail(*_):
        raise failure

    eigenlens("fit", file, "--out", tmp_path / "old")
    before = contents(tmp_path / "old")
    monkeypatch.setattr(bundle, "script", fail)
    for out in "old", "new/deeper":
        assert eigenlens("fit", file, "--scaling", "center", "--out", tmp_path / out).status == status
    assert contents(tmp_path / "old") == before
    assert not (tmp_path / "new").exists()


def test_out_never_replaces_the_input(file):
    before, file = file.read_bytes(), file.rename(file.with_name("scores.csv"))
    assert "which is being read" in eigenlens("fit", file, "--out", file.parent).err
    assert "Cannot write" in eigenlens("fit", file, "--out", file).err
    assert contents(file.parent) == {"scores.csv": before}


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_file_name_that_is_not_utf_8_is_exported(file):
    file = file.rename(file.with_name(os.fsdecode(b"caf\xe9.csv")))
    assert eigenlens("fit", file, "--out", file.parent).status == 0
    assert "caf?.csv" in (file.parent / "report.html").read_text(encoding="utf-8")


def test_a_path_that_the_system_refuses_gets_one_message():
    status, _, err = eigenlens("fit", "x" * 300)
    assert (status, err.count("\n")) == (2, 1)


@pytest.mark.parametrize(("code", "status", "messages"), [(errno.EPIPE, 0, 0), (errno.ENOSPC, 2, 1)])
def test_a_closed_pipe_is_no_error_but_a_full_disk_is(file, monkeypatch, capsys, code, status, messages):
    with file.with_name("output").open("w") as output, monkeypatch.context() as patch:
        patch.setattr(output, "write", Mock(side_effect=OSError(code, os.strerror(code))))
        patch.setattr(sys, "stdout", output)
        assert main(["fit", str(file), "--quiet"]) == status
    assert capsys.readouterr().err.count("Cannot use standard output") == messages


def test_long_work_reports_progress_on_standard_error_only(file, monkeypatch):
    monkeypatch.setattr(terminal, "QUIET_SECONDS", 0)
    monkeypatch.setattr(terminal, "LOG_SECONDS", 0)
    ran = eigenlens("fit", file, "--json")
    assert "Finding the components" in ran.err
    assert json.loads(ran.out)["rows_used"] == 60
    assert not eigenlens("fit", file, "--quiet").err


@pytest.mark.parametrize("command", [[], ["fit"], ["project"]])
def test_help_and_version(command):
    assert eigenlens(*command, "--help").out.startswith(" ".join(["usage: eigenlens", *command]))
    assert eigenlens("--version") == (0, f"eigenlens {version('eigenlens')}\n", "")


@pytest.mark.skipif(os.name == "nt", reason="no /dev/stdin")
def test_a_fit_reads_a_pipe_and_loads_only_what_it_needs(file):
    code = """
import sys
from pca_core.cli import main
assert "numpy" not in sys.modules
assert main(["fit", "/dev/stdin", "--json"]) == 0
assert not {"streamlit", "plotly", "sklearn", "scipy.stats", "jinja2", "xlsxwriter"} & sys.modules.keys()
"""
    ran = subprocess.run([sys.executable, "-c", code], input=file.read_bytes(), capture_output=True, check=True)
    assert json.loads(ran.stdout)["rows_used"] == 60


@pytest.mark.skipif(os.name == "nt", reason="Windows does not exec")
def test_a_file_is_served_on_loopback_only(file, monkeypatch):
    started = []
    monkeypatch.setattr(os, "execv", lambda _, command: started.extend(command))
    monkeypatch.setenv(serve.OPEN_FILE, "")
    assert eigenlens(file.with_name("absent.csv")).status == eigenlens("--port", "70000").status == 2
    assert not started
    eigenlens(file, "--port", "8600", "--no-browser")
    assert {"--server.address=127.0.0.1", "--server.port=8600", "--server.headless=true"} <= set(started)
    assert os.environ[serve.OPEN_FILE] == str(file.resolve())
