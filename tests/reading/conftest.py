"""Small files for the reading tests."""

import io

import pytest
import xlsxwriter

from pca_core.reading import decoding


@pytest.fixture
def workbook():
    """Makes the bytes of a workbook from rows, by sheet name."""

    def make(**sheets):
        out = io.BytesIO()
        with xlsxwriter.Workbook(out, {"in_memory": True, "default_date_format": "yyyy-mm-dd"}) as book:
            for name, rows in sheets.items():
                sheet = book.add_worksheet(name)
                for at, row in enumerate(rows):
                    sheet.write_row(at, 0, row)
        return out.getvalue()

    return make


@pytest.fixture
def small_blocks(monkeypatch):
    """Lets a file of a few hundred kilobytes take the route of a huge one."""
    monkeypatch.setattr(decoding, "BLOCK_SIZE", 70_000)
