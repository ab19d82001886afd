"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from pca_core.cli import main
from pca_core.samples import SAMPLES

ROOT = Path(__file__).parents[1]
PAGES = {str(page.relative_to(ROOT)): page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]}
TEXTS = {name: page.read_text(encoding="utf-8") for name, page in PAGES.items()}


@pytest.fixture
def example_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    wine, samples = pd.read_csv(SAMPLES["wine"].path), [f"s{at}" for at in range(6)]
    wine.to_csv("wine.csv", index=False)
    wine[::20].to_csv("new.csv", index=False)
    counts = pd.DataFrame(np.random.default_rng(0).poisson(50, (1200, 6)), columns=samples)
    counts.rename(index="gene{}".format).to_csv("counts.csv")
    pd.DataFrame({"id": samples, "condition": list("aaabbb")}).to_csv("samples.csv", index=False)


@pytest.mark.parametrize("name", [name for name, text in TEXTS.items() if "```python" in text])
def test_python_examples_run(name, example_files):
    names = {}
    for example in re.findall(r"```python\n(.*?)```", TEXTS[name], re.DOTALL):
        exec(example, names)
    assert "pca_core" in names


def test_command_line_examples_run(example_files):
    examples = re.findall(
        r"^eigenlens ((?:fit|project) [a-z].*)", TEXTS["docs/command-line.md"].replace("\\\n", ""), re.M
    )
    assert [main(shlex.split(example.partition(" > ")[0])) for example in examples] == [0, 0, 0]


@pytest.mark.parametrize("name", PAGES)
def test_links_lead_somewhere(name):
    targets = re.findall(r"\]\(([^)#:]+)[)#]", re.sub("`.*?`", "", TEXTS[name]))
    assert [target for target in targets if not (PAGES[name].parent / target).exists()] == []
