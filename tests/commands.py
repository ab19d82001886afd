"""Running the command line and generated scripts in this process, and small files to run them on."""

import io
import runpy
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
import pandas as pd

from pca_core.cli import main

AWKWARD = ["=1+1", "<b>x</b>", "a\"b'c", "![x](y)", "</script><i>", "@SUM(A1)", "-x", '"""\\']


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def table(self):
        assert self.status == 0, self.err
        return read_table(io.StringIO(self.out))


def read_table(file):
    return pd.read_csv(file, index_col=0, dtype={0: str})


def _captured(action):
    out, err = io.TextIOWrapper(io.BytesIO(), encoding="utf-8"), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        try:
            status = action()
        except SystemExit as stop:
            status = stop.code
    out.flush()
    return Ran(status, out.buffer.getvalue().decode(), err.getvalue())


def eigenlens(*arguments):
    return _captured(lambda: main([str(argument) for argument in arguments]))


def python(script, file):
    def action():
        with patch.object(sys, "argv", [str(script), str(file)]):
            runpy.run_path(str(script), run_name="__main__")
        return 0

    return _captured(action)


def measurements(rows=60, columns=8, gaps=0.0, seed=0):
    """Positive, correlated numbers with a label and a group."""
    rng = np.random.default_rng(seed)
    values = np.exp(0.4 * rng.standard_normal((rows, 3)) @ rng.standard_normal((3, columns)))
    values = (values * rng.uniform(5, 50, columns) * rng.uniform(0.8, 1.2, values.shape)).round(4)
    values[rng.random(values.shape) < gaps] = np.nan
    names = pd.Index([f"s{at}" for at in range(rows)], name="name")
    table = pd.DataFrame(values, names, [f"m{at}x" for at in range(columns)])
    return table.assign(kind=np.resize(["red", "blue"], rows))


def awkward_table():
    """Its variables, labels and groups would all be markup or formulas, if they were not kept as text."""
    table = measurements(len(AWKWARD) + 8, len(AWKWARD)).set_axis([*AWKWARD, "kind"], axis=1)
    table[AWKWARD[0]] *= -1
    table["kind"] = np.resize(AWKWARD[:2], len(table))
    return table.set_axis(pd.Index([*AWKWARD, *table.index[len(AWKWARD) :]], name="name"))
