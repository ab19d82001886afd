"""A path, bytes or a binary file as a stream of unpacked bytes, and the format that they hold."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import IO

from pca_core import limits
from pca_core.errors import DataError

Input = str | Path | bytes | IO[bytes]

_FORMATS = {b"PK\x03\x04": "workbook", b"\xd0\xcf\x11\xe0": "workbook", b"PAR1\x15": "parquet"}
_FOREIGN = {
    "a PDF document": (b"%PDF-",),
    "a picture": (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\x00", b"MM\x00*"),
    "an archive": (b"BZh91AY", b"\xfd7zXZ", b"7z\xbc\xaf", b"Rar!\x1a", b"\x28\xb5\x2f\xfd", b"\x1f\x8b"),
    "a web page or XML": (b"<!doctype", b"<!DOCTYPE", b"<html", b"<?xml", b"<table"),
    "JSON or rich text": (b'{"', b'[{"', b"{\n", b"[\n", b"{\r", b"[\r", b"{\\rtf"),
    "a data file of another program": (b"\x89HDF", b"\x93NUMPY", b"MATLAB 5", b"$FL2@", b"RDX3\n", b"SQLite format"),
}
SAVE_AS = "Save the table as CSV, Excel or Parquet."


class Source:
    """Can be read again and again. A file on disk is never held whole."""

    def __init__(self, given: Input) -> None:
        name = given if isinstance(given, str | Path) else getattr(given, "name", None)
        self.name = Path(name).name if isinstance(name, str | Path) else "data"
        with self._failures_explained():
            self._content = _content(given)
            with self._open() as stream:
                self.gzip = stream.read(2) == b"\x1f\x8b"
                self.stored_size = stream.seek(0, io.SEEK_END)
                stream.seek(max(self.stored_size - 4, 0))
                # A gzip file ends with its unpacked size modulo 4 GiB; in a truncated one those bytes are noise.
                stated = min(int.from_bytes(stream.read(4), "little"), 1032 * self.stored_size)
        self.size = max(stated, self.stored_size) if self.gzip else self.stored_size
        """Unpacked bytes; for gzip, an estimate."""
        self.share_read = 0.0
        self._check_unpacked(self.size)

    @cached_property
    def format(self) -> str:
        start = next(self.chunks(64), b"")
        for kind, marks in _FOREIGN.items():
            if start.startswith(marks):
                raise DataError(f"The file is {kind}, not a table. {SAVE_AS}")
        return next((kind for mark, kind in _FORMATS.items() if start.startswith(mark)), "text")

    def chunks(self, size: int) -> Iterator[bytes]:
        with self._failures_explained(), self._open() as stored:
            stream = gzip.GzipFile(fileobj=stored) if self.gzip else stored
            while chunk := stream.read(size):
                self._check_unpacked(stream.tell())
                self.share_read = stored.tell() / max(self.stored_size, 1)
                yield chunk

    def whole(self) -> bytes:
        if isinstance(self._content, bytes) and not self.gzip:
            return self._content
        return b"".join(self.chunks(1 << 24))

    def _open(self) -> IO[bytes]:
        return io.BytesIO(self._content) if isinstance(self._content, bytes) else self._content.open("rb")

    def _check_unpacked(self, size: int) -> None:
        if self.gzip:
            limits.UNPACKED.check(size / limits.MEGABYTE, "The file unpacks to")

    @contextmanager
    def _failures_explained(self) -> Iterator[None]:
        try:
            yield
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise DataError("The gzip file is damaged or cut short. Download or compress it again.") from error
        except FileNotFoundError as error:
            raise DataError(f"There is no file {error.filename!r}. Check the name and the folder.") from error
        except IsADirectoryError as error:
            raise DataError(f"{error.filename!r} is a folder. Choose a file in it.") from error
        except DataError:
            raise
        except (OSError, ValueError) as error:
            raise DataError(f"The file cannot be opened ({error}). Check its name and permissions.") from error


def _content(given: Input) -> Path | bytes:
    if isinstance(given, str | Path):
        # A pipe can be read only once.
        return Path(given) if Path(given).is_file() else Path(given).read_bytes()
    content: object = given
    if isinstance(given, io.BytesIO):
        content = given.getvalue()
    elif hasattr(given, "read"):
        content = given.read()
    if not isinstance(content, bytes | bytearray | memoryview):
        raise DataError(f"A {type(given).__name__} cannot be read. Give a path, bytes or a file opened with 'rb'.")
    return bytes(content)
