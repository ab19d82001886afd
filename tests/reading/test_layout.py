"""A table gives the same numbers however it is laid out and saved."""

import gzip
import io

import numpy as np
import pytest
from numpy.testing import assert_array_equal

from pca_core.reading import read

HEADER = "name,length,mass,speed\n"
ROWS = "ant,1.5,20,3.25\nbee,2.5,10,4.5\ncat,0.5,40,1.75\ndog,4.5,30,2.5\n"
CLEAN = HEADER + ROWS
NUMBERS = [[1.5, 20, 3.25], [2.5, 10, 4.5], [0.5, 40, 1.75], [4.5, 30, 2.5]]

QUIETLY_THE_SAME = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "spaces": CLEAN.replace(",", " "),
    "aligned": "".join("".join(f"{cell:>9}" for cell in line.split(",")) + " \n" for line in CLEAN.splitlines()),
    "uneven tabs": CLEAN.replace(",", "\t").replace("\t10", "\t\t10"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "spaces and decimal commas": CLEAN.replace(",", " ").replace(".", ","),
    "quoted decimal commas": '"' + CLEAN.replace(",", '","').replace(".", ",").replace("\n", '"\n"')[:-1],
    "padded": CLEAN.replace(",", " , "),
    "space before quotes": '"' + CLEAN.replace(",", '", "').replace("\n", '"\n"')[:-1],
    "windows": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "doubled line ends": CLEAN.replace("\n", "\r\r\n"),
    "no last line end": CLEAN.rstrip(),
    "blank rows": "\n" + CLEAN.replace("bee", "\n  \n,,,\nbee") + ",,,\n\n",
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "trailing separator in the header": CLEAN.replace("speed", "speed,"),
    "trailing separator in the rows": HEADER + ROWS.replace("\n", ",\n"),
    "blank first column": "".join(f",{line}\n" for line in CLEAN.splitlines()),
    "declared separator": "sep=;\n" + CLEAN.replace(",", ";"),
    "byte-order mark": "\ufeff" + CLEAN,
    "commented header": "# " + CLEAN,
}
SAME_WITH_A_NOTICE = {
    "title": ("Animals of 2020\n\n" + CLEAN, "above the table"),
    "padded title": ("Animals,,,\nCount,4,,\n,,,\n" + CLEAN, "above the table"),
    "title as wide as the table": ("Some animals we saw\n\n" + CLEAN.replace(",", " "), "above the table"),
    "comments": ("# made by, with, and, for us\n# 1, 2, 3, 4\n" + CLEAN, "above the table"),
    "comments that look like rows": ("!title,a,b,c\n!x,1,1,1\n!y,9,9,9\n!z,2,2,2\n!begin\n" + CLEAN, "5 rows above"),
    "long preamble": ("".join(f"Setting {at},{at}\n" for at in range(40)) + CLEAN, "40 rows above"),
    "group names": (",size,size,motion\n" + CLEAN, "above the table"),
    "code fence": ("```csv\n" + CLEAN + "```\n", "below the table"),
    "units": (HEADER + ",cm,g,m/s\n" + ROWS, "row 2 below the header"),
    "one unit": (HEADER + "-,,%,\n" + ROWS, "row 2 below the header"),
    "rule": (HEADER + "----,----,----,----\n" + ROWS, "row 2 below the header"),
    "comment between rows": (CLEAN.replace("cat", "# second day\ncat"), "row 4"),
    "repeated header": (CLEAN.replace("cat", HEADER + "cat"), "row 4"),
    "source": (CLEAN + "Source: our garden, 2020\n", "below the table"),
    "padded notes": (CLEAN + ",,,\nSpecial value,,,\n:,not available,,\n", "2 rows below"),
    "total": (CLEAN + "Total,9,100,12\n", "'Total'"),
    "class average": (CLEAN + "Moyenne de la classe,2.25,25,3\n", "'Moyenne de la classe'"),
    "statistics": (CLEAN + "\nMean,2.25,25,3\nSD,1,2,3\nMax,4.5,40,4.5\n", "'Mean', 'SD' and 'Max'"),
}


@pytest.mark.parametrize("text", QUIETLY_THE_SAME.values(), ids=QUIETLY_THE_SAME)
def test_dialects_read_alike_without_a_notice(text):
    data = read(text.encode())
    assert data.columns == ("name", "length", "mass", "speed")
    assert_array_equal(data.numbers, NUMBERS)
    assert list(data.text["name"]) == ["ant", "bee", "cat", "dog"]
    assert data.notices == ()


@pytest.mark.parametrize(("text", "notice"), SAME_WITH_A_NOTICE.values(), ids=SAME_WITH_A_NOTICE)
def test_what_surrounds_the_table_is_skipped_and_reported(text, notice):
    data = read(text.encode())
    assert data.columns == ("name", "length", "mass", "speed")
    assert_array_equal(data.numbers, NUMBERS)
    assert notice in " ".join(data.notices)
    assert_array_equal(read(text.encode(), data.options).numbers, NUMBERS)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_common_encodings_need_no_choice(encoding):
    assert read(CLEAN.replace("length", "Größe µm").encode(encoding)).numeric[0] == "Größe µm"


def test_utf_8_is_not_mistaken_for_windows_1252_when_it_holds_only_signs():
    assert_array_equal(read("a,b\n−1,2 €\n−3,5 €\n".encode()).numbers, [[-1, 2], [-3, 5]])


def test_any_other_encoding_can_be_chosen():
    assert read(CLEAN.replace("length", "длина").encode("cp1251"), encoding="cp1251").numeric[0] == "длина"


def test_paths_bytes_files_and_gzip_are_all_sources(tmp_path):
    path = tmp_path / "animals[1].xlsx"
    path.write_bytes(gzip.compress(CLEAN.encode()))
    with path.open("rb") as file:
        for source in (path, str(path), path.read_bytes(), io.BytesIO(CLEAN.encode()), file):
            assert_array_equal(read(source).numbers, NUMBERS)
    assert read(path).name == "animals[1].xlsx"


def test_a_file_without_a_header_keeps_its_first_row():
    data = read(ROWS.encode())
    assert data.columns == ("column_1", "column_2", "column_3", "column_4")
    assert_array_equal(data.numbers, NUMBERS)
    assert len(read(ROWS.encode(), data.offers[0].options)) == 3


@pytest.mark.parametrize("header", ["country,1990,2000,2010", ",400,410,420", "sample,10,0.1,1", "x,0,1,2"])
def test_a_header_may_be_numbers(header):
    data = read(f"{header}\n{ROWS}".encode())
    assert data.numeric == tuple(header.split(",")[1:])
    assert_array_equal(data.numbers, NUMBERS)


def test_a_header_of_numbers_alone_can_be_undone():
    text = b"400,410,420\n" + b"".join(b"0.%d,0.5,0.2%d\n" % (at, at) for at in range(8))
    data = read(text)
    assert data.columns == ("400", "410", "420")
    assert len(read(text, data.offers[0].options)) == 9


@pytest.mark.parametrize("text", [b"1,2,4\n4,1,2\n5,4,8\n", b"1,2,3\n4,5,6\n7,8,10\n", b"0,1\n1,0\n1,1\n"])
def test_small_tables_of_numbers_have_no_header(text):
    data = read(text)
    assert (len(data), data.verdicts) == (3, {})


def test_a_header_one_name_short_leaves_row_names():
    data = read(CLEAN.removeprefix("name,").encode())
    assert data.columns == ("column_1", "length", "mass", "speed")


def test_names_with_spaces_survive_aligned_columns():
    data = read(b"city      mean age  area\nNew York  36.5      783\nRome      45.1      1285\nOslo      35.2  454\n")
    assert data.columns == ("city", "mean age", "area")
    assert data.text["city"][0] == "New York"


def test_repeated_names_are_numbered():
    data = read(b"a,a,a_2,a\n1,5,3,4\n2,1,4,9\n")
    assert data.columns == ("a", "a_3", "a_2", "a_4")
    assert "Repeated" in data.notices[0]


def test_quoted_cells_may_hold_line_breaks_separators_and_quotes():
    data = read(CLEAN.replace("length", '"len\ngth"').replace("bee", '"b,\n""e"""').replace("cat", '5" cat').encode())
    assert data.numeric[0] == "len gth"
    assert list(data.text["name"][1:3]) == ['b,\n"e"', '5" cat']
    assert_array_equal(data.numbers, NUMBERS)


def test_a_total_row_can_be_kept():
    text = (CLEAN + "Total,9,100,12\n").encode()
    assert len(read(text, read(text).offers[0].options)) == 5


@pytest.mark.parametrize("last", ["Max,1,2,3", "eel,,,", "eel,NA,NA,NA", "#5,1,2,3"])
def test_a_last_sample_is_not_taken_for_a_footer(last):
    assert len(read((CLEAN + last).encode())) == 5


def test_a_total_among_the_samples_is_pointed_out():
    assert "'Total'" in read((HEADER + "Total,9,100,12\n" + ROWS).encode()).notices[0]


def test_a_last_row_of_sums_is_pointed_out_whatever_its_name():
    assert "the sum of those above" in read((CLEAN + "Yhteensä,9,100,12\n").encode()).notices[0]


def test_a_last_row_without_its_number_may_be_a_summary():
    rows = "".join(f"{at},{row}\n" for at, row in enumerate(ROWS.split(), 1))
    assert len(read(f"no,{HEADER}{rows},Media,2.25,25,3\n".encode())) == 4
    assert len(read(f"no,{HEADER}{rows}5,Media,2.25,25,3\n".encode())) == 5


def test_first_rows_without_values_are_samples():
    assert len(read((HEADER + "elk,,,\nemu,NA,NA,NA\n" + ROWS).encode())) == 6


def test_a_short_row_is_named():
    data = read(CLEAN.replace(",4.5\n", "\n").encode())
    assert np.isnan(data.numbers[1, 2])
    assert "row 3" in data.notices[0]


def test_a_long_tail_of_empty_rows_is_passed_over():
    data = read((CLEAN + "eel,,,\n" * 5_000 + "Source: us,,,\n" + ",,,\n" * 100_000).encode())
    assert (len(data), len(data.notices)) == (5_004, 2)
    assert "1 row below the table" in data.notices[0]
    assert "more than half empty" in data.notices[1]


def test_text_beside_an_unnamed_index_has_a_header():
    assert read(b",id,state\n0,u,ill\n1,v,ill\n2,w,well\n").columns == ("column_1", "id", "state")


def test_a_table_of_text_reads():
    data = read(b"Samples\n\nid;condition\ns1;day 1\ns2;day 1\ns3;day 2\n")
    assert (data.columns, data.numbers.shape) == (("id", "condition"), (3, 0))
