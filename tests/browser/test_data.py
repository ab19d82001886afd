import numpy as np
import pandas as pd
from playwright.sync_api import expect

from benchmarks.driving import settle
from tests.browser.visiting import choose, click, go, plot, traces, upload

SAMPLES = ["c1", "c2", "c3", "k1", "k2", "k3"]
SHEET = b"id,condition\nk2,knockdown\nc1,control\nk1,knockdown\nc3,control\nc2,control\nk3,knockdown\n"


def gene_counts():
    """Sequencing depth varies more than the condition does, and across it."""
    rng = np.random.default_rng(0)
    means = rng.lognormal(3, 1.5, (700, 1)) * [1, 6, 2, 5, 1, 3]
    means[:80, 3:] *= 8
    counts = pd.DataFrame(rng.poisson(means), [f"gene{at}" for at in range(700)], SAMPLES)
    counts.insert(0, "length", rng.integers(300, 9000, 700))
    return counts.rename_axis("gene").to_csv()


def test_a_biologist_separates_two_conditions(visit):
    page = visit("/data")
    upload(page, gene_counts())
    click(page, "Samples are in columns")
    click(page, "Sample sheet")
    sheet = {"name": "sheet.csv", "mimeType": "text/csv", "buffer": SHEET}
    page.locator("[data-testid=stPopoverBody] input[type=file]").set_input_files(sheet)
    page.get_by_text("every sample matched").wait_for()
    page.keyboard.press("Escape")
    settle(page)
    expect(page.get_by_text("Not samples:")).to_contain_text("length")

    for step in "Transforms", "Counts per million", "Logarithm", "Keep the most variable":
        click(page, step)
    choose(page, "Scaling", "center")
    expect(page.get_by_text("Before scaling:")).to_contain_text("per million, then log2(x + 1), then the 500 most")
    expect(plot(page, "transform")).to_contain_text("After the 500 most variable")

    go(page, "Explore")
    expect(page.get_by_role("heading").first).to_contain_text("6 rows × 500 variables")
    drawn = [trace for trace in traces(page, "projection") if "customdata" in trace]
    pc1 = {row: x for trace in drawn for row, x in zip(trace["customdata"], trace["x"], strict=True)}
    sides = np.sign([pc1[row] for row in sorted(pc1)])
    assert (sides * sides[0]).tolist() == [1, 1, 1, -1, -1, -1]
    expect(plot(page, "projection")).to_contain_text("knockdown")
