"""The provenance lets plain pandas get the same numbers from the original file, detecting nothing."""

import gzip
import io
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from pca_core.reading import read


def reread(path, p):
    file = io.BytesIO(gzip.decompress(Path(path).read_bytes())) if p.gzip else path
    if p.format == "parquet":
        numbers = pd.read_parquet(file).iloc[:, list(p.columns)].to_numpy(float, na_value=np.nan, copy=True)
    else:
        grid = read_grid(file, p).fillna("").map(lambda cell: cell.strip() if isinstance(cell, str) else cell)
        grid = grid[(grid != "").any(axis=1)]
        numbers = np.array([[number(cell, at in p.decimal_commas, p) for cell in grid[at]] for at in p.columns]).T
    numbers = numbers.T if p.transpose else numbers
    for code, columns in p.missing_codes:
        numbers[:, columns] = np.where(numbers[:, columns] == code, np.nan, numbers[:, columns])
    return numbers[:, p.order]


def read_grid(file, p):
    rows = {"header": None, "dtype": object, "na_filter": False}
    rows["skiprows"] = lambda row: row not in p.rows or row in p.skipped_rows
    if p.format == "workbook":
        return pd.read_excel(file, p.sheet, engine="calamine", **rows).reindex(columns=range(p.width))
    sep, engine = {" ": (r"\s+", "c"), "  ": (r"\s{2,}|\t", "python")}.get(p.separator, (p.separator, "c"))
    columns = {"names": range(p.width), "skipinitialspace": True}
    return pd.read_csv(file, sep=sep, engine=engine, encoding=p.encoding, **columns, **rows)


def number(cell, has_decimal_comma, p):
    if isinstance(cell, str):
        cell = "" if cell in p.missing_words else cell
        for pattern, replacement in p.rewrites:
            cell = re.sub(pattern, replacement, cell)
        for mark, pattern in p.spellings[:: -1 if has_decimal_comma else 1]:
            if re.match(pattern, cell):
                return float(re.sub(rf"[^-+\w{mark}]", "", cell).replace(mark, "."))
    try:
        return float(cell)
    except (TypeError, ValueError):
        return np.nan


MESSY = (
    'Prices, "and more"\n\nid;"two\nlines";cost;share;ok;;\n;cm;EUR;%;;;\n007;1,5;1.234 €;12%;TRUE;;\n;;;;;;\n# later\n'
    "012;NA;(2.000,50);<1;FALSE;;\n013;oops;17;3.5;TRUE;;\n019;−2,25;1 200;4;TRUE;;\n020;8;3;5\n"
    "021;8;3;5;TRUE;;\nTotal;1;2;3;;;\nSource: us\n"
)
CODED = "a,b,c\n" + "".join(f"{at},{-999 if at % 3 else at},{-999 if at % 4 else at * at}\n" for at in range(12))
GENES = "gene,kind,length,s1,s2,s3\nbatch,,,a,a,b\ng1,x,9,1,2,4\ng2,x,8,0,0,0\ng3,y,7,5,1,3\ng4,y,7,2,8,3\n"
FILES = {
    "clean": (b"year,a,b\n2001,0.1,2\n2005,1e-7,inf\n2003,3,4\n", {}),
    "messy": (MESSY.encode("utf-16"), {}),
    "messy gzip": (gzip.compress(MESSY.replace("\n", "\r\n").encode("utf-8-sig")), {"missing_codes": ("<1", "17")}),
    "uneven ends": (b"a,b,c,\n1,2\n4,5,6,,,\n7,1,2\n3,3,9\n", {}),
    "missing codes": (CODED.encode(), {}),
    "labels and years": (
        b"id,2001,2002\nu,1 - Never,2\nv,3,5 (high)\nid,2001,2002\nw,2,.a\nx,4,1 f\n",
        {"header_row": 1},
    ),
    "units": ("a;b;c;d\n1,5 kg;7/10;3;35,-\n2kg;;１２;4\nNA;9/10;5;8,-\n<1 kg;2/10;1;2\n".encode(), {}),
    "answers": (b"who,a,b\nu,Yes,n\nv,no,?\nw,YES,y\n", {}),
    "row names": (b'Title\n\n  "a"   "b"\n"r 1"  1.5 2\n\n"r 2"   3 1\n"r 3" 7   4 \n', {}),
    "aligned": (b"city       mean age   area\nNew York   36.5   783\nRome       45.1  1285\nOslo    35.2   454\n", {}),
    "transposed": (GENES.encode(), {"transpose": True}),
    "parquet": (
        pd.DataFrame({"s": list("abc"), "id": [3, 9, 4], "a": [1.5, None, 2], "b": [5, 1, 2]}).to_parquet(),
        {},
    ),
}


@pytest.mark.parametrize(("content", "options"), FILES.values(), ids=FILES)
def test_pandas_gets_the_same_numbers(tmp_path, content, options):
    (path := tmp_path / "file").write_bytes(content)
    data = read(path, **options)
    assert len(data) > 1
    assert_array_equal(reread(path, data.provenance), data.numbers)


def test_pandas_gets_the_same_numbers_from_a_workbook(tmp_path, workbook):
    rows = [
        [],
        ["", "Title"],
        ["", "name", "a", "b"],
        ["", "u", 1.234, "1,5"],
        [],
        ["", "v", 2, "n/a"],
        ["", "w", 7, "2.000,5"],
    ]
    (path := tmp_path / "file.xlsx").write_bytes(workbook(About=[["text"]], Data=[*rows, ["", "Total", 1, 2]]))
    data = read(path)
    assert_array_equal(data.numbers, [[1.234, 1.5], [2, np.nan], [7, 2000.5]])
    assert_array_equal(reread(path, data.provenance), data.numbers)


def test_the_provenance_of_a_long_clean_file_is_short():
    assert len(repr(read(b"a,b\n" + b"1.5,2\n2.5,1\n" * 50_000).provenance)) < 400
