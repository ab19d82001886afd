"""A text file as blocks of UTF-8 that hold whole records and end their lines with a line feed."""

import codecs
import io
import math
from collections.abc import Iterable, Iterator

import numpy as np

from pca_core import limits
from pca_core.errors import DataError
from pca_core.reading.source import SAVE_AS, Source

BLOCK_SIZE = 1 << 21
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_NOT_TEXT = f"The file is not text in UTF-8, UTF-16 or Windows-1252. If it is text, choose its encoding. {SAVE_AS}"


class Text:
    """The encoding is detected at the first byte outside ASCII, since the candidates agree until then."""

    def __init__(self, source: Source, encoding: str | None) -> None:
        self.source = source
        self.encoding = _known(encoding) if encoding else None

    def blocks(self) -> Iterator[bytes]:
        for at, block in enumerate(_whole_records(self._utf8())):
            if at == 0:
                block = block.removeprefix(codecs.BOM_UTF8)
                if block.count(0, 0, 4096) > 0.3 * min(len(block), 4096):
                    raise DataError(_NOT_TEXT)
            yield _with_line_feeds(block).replace(b"\0", b"").replace(b"\x1a", b"")

    def _utf8(self) -> Iterator[bytes]:
        decoder = None
        try:
            for chunk in self.source.chunks(BLOCK_SIZE):
                if self.encoding is None and not chunk.isascii():
                    self.encoding = _detected(chunk)
                if self.encoding is None:
                    yield chunk
                    continue
                decoder = decoder or codecs.getincrementaldecoder(self.encoding)()
                yield decoder.decode(chunk).encode()
            if decoder:
                yield decoder.decode(b"", final=True).encode()
        except UnicodeError as error:
            raise DataError(f"The file is not valid {self.encoding}. Choose the encoding it was saved in.") from error


def _known(encoding: str) -> str:
    try:
        io.TextIOWrapper(io.BytesIO(), encoding)
    except (LookupError, ValueError):
        raise DataError(f"There is no encoding called {encoding!r}. Choose one such as utf-8 or cp1250.") from None
    return codecs.lookup(encoding).name


def _detected(chunk: bytes) -> str:
    from charset_normalizer import from_bytes

    if len(chunk) == BLOCK_SIZE and (end := chunk.rfind(b"\n")) > 0:
        chunk = chunk[: end + end % 2]  # An even place beside a line feed splits no character.
    # A table is no prose: judged by how natural a sample looks, UTF-8 minus signs lose to their garbled form.
    match = from_bytes(
        chunk, steps=1, chunk_size=1, threshold=math.inf, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    if match is None:
        raise DataError(_NOT_TEXT)
    return _known(match.encoding)


def _whole_records(chunks: Iterable[bytes]) -> Iterator[bytes]:
    rest = b""
    for chunk in chunks:
        if end := _end_of_records(rest, chunk):
            yield b"".join((rest, memoryview(chunk)[:end]))
            rest = chunk[end:]
        else:
            rest += chunk
        limits.LINE.check(len(rest) / limits.MEGABYTE, "A line of the file has")
    if rest:
        yield rest + b"\n"


def _end_of_records(rest: bytes, chunk: bytes) -> int:
    """Just after the chunk's last line end outside quotes; 0 if it has none."""
    last = chunk.rfind(b"\n") + 1 or chunk.rfind(b"\r", 0, -1) + 1
    if b'"' not in chunk and b'"' not in rest:
        return last
    codes = np.frombuffer(chunk, np.uint8, last)
    inside = (rest.count(b'"') + np.count_nonzero(codes == ord('"'))) % 2
    end = last
    while inside and end and last - end < 1 << 17:
        start = chunk.rfind(b"\n", 0, end - 1) + 1
        inside, end = (inside + chunk.count(b'"', start, end)) % 2, start
    # No cell is that long: the odd quote is part of a value, as in 5".
    return last if inside else end


def _with_line_feeds(block: bytes) -> bytes:
    if b"\r" not in block:
        return block
    # Searching for one byte is much faster than for two.
    codes = np.frombuffer(block, np.uint8)
    if block.endswith(b"\n") and (codes[np.flatnonzero(codes == ord("\r")) + 1] == ord("\n")).all():
        return block.replace(b"\r", b"")
    return block.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
