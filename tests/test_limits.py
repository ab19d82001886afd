"""Input past a limit is refused, even by a process that has little memory and little time."""

import gzip
import os
import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest

from pca_core import limits
from pca_core.errors import MemoryShortError

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The caps are Linux's.")

CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (1_500_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
from pca_core.cli import main
sys.exit(main(["fit", sys.argv[1]]))
"""
ROWS = b"1.5,2,3,4\n4,3.5,2,1\n2,2,7,9.5\n" * 200_000


def too_many_cells(file):
    file.write(b"a,b,c,d\n" + ROWS)
    file.truncate(20_000_000_000)  # sparse, so it takes no room


def too_many_columns(file):
    file.write((b"1," * 1_100_000 + b"1\n") * 3)


def too_long_a_line(file):
    file.write(b"a,b\n" + b"7" * 80_000_000)


def too_large_unpacked(file):
    with gzip.GzipFile(fileobj=file, mode="wb", compresslevel=1) as packed:
        packed.writelines([ROWS] * 40)


@pytest.mark.parametrize(
    ("write", "setting"),
    [
        (too_many_cells, "EIGENLENS_MAX_CELLS"),
        (too_many_columns, "EIGENLENS_MAX_COLUMNS"),
        (too_long_a_line, "EIGENLENS_MAX_LINE_MB"),
        (too_large_unpacked, "EIGENLENS_MAX_UNPACKED_MB"),
    ],
)
def test_the_refusal_names_the_limit(write, setting, tmp_path):
    with (path := tmp_path / "large.csv").open("wb") as file:
        write(file)
    # Each thread reserves memory that counts against the cap.
    settings = {"EIGENLENS_MAX_UNPACKED_MB": "200", "OPENBLAS_NUM_THREADS": "1", "POLARS_MAX_THREADS": "2"}
    done = subprocess.run(
        [sys.executable, "-c", CAPPED, path], capture_output=True, text=True, env=os.environ | settings
    )
    path.unlink()
    assert done.returncode == 2
    assert setting in done.stderr
    assert "Traceback" not in done.stderr


V1, V2 = "memory/memory.limit_in_bytes", "memory.max"


@pytest.mark.parametrize(
    ("files", "setting", "free"),
    [
        ({}, "", 8000),
        ({V2: "1000000000\n"}, "", 700),
        ({V2: "max\n"}, "", 8000),
        ({V2: "200000000\n"}, "", 0),
        ({V2: "1000000000\n"}, "500", 200),
        ({V1: "2000000000\n"}, "", 1700),
        ({V1: "9223372036854771712\n"}, "", 8000),
        ({V1: "2000000000\n", V2: ""}, "", 1700),
    ],
)
def test_free_memory_is_the_least_that_machine_container_and_setting_leave(files, setting, free, tmp_path, monkeypatch):
    (tmp_path / "memory").mkdir()
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    monkeypatch.setattr(limits, "CGROUP", tmp_path)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=8_000_000_000))
    monkeypatch.setattr(psutil.Process, "memory_info", lambda _: SimpleNamespace(rss=300_000_000))
    monkeypatch.setenv(limits.MEMORY.variable, setting)
    limits.check_memory(free * 1e6)
    with pytest.raises(MemoryShortError, match=f"and {free:,} MB are free"):
        limits.check_memory((free + 11) * 1e6)
