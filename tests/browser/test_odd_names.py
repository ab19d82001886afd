import numpy as np
import pandas as pd

from tests.browser.visiting import click, go, upload
from tests.references import planted

ODD = [
    "![x](y)",
    "<b>x</b>",
    "=1+1",
    "a\"b'c",
    "www.example.org :smile: :red[r] $z$",
    "<a href='y'>x</a> :material/home:",
]
MARKUP = """() => [...document.querySelectorAll('[data-testid=stMain] *, [data-testid=stSidebarUserContent] *')]
    .filter(node => node.matches('img[src="y"], a[href*="example"], a[href="y"], a[*|href="y"]')
        || (node.matches('b, tspan[style*=bold]') && node.textContent === 'x')
        || (node.matches('span') && !node.children.length && ['r', 'home'].includes(node.textContent))
        || (!node.children.length && node.textContent.includes('😄')))
    .map(node => node.outerHTML)"""
PARTS = {
    "Explore": ["Arrows"],
    "Data": ["Columns", "Correlations", "Notes"],
    "Components": ["Other columns", "Other software"],
    "Checks": ["Outliers"],
    "Learn": ["Next"],
    "Apply": ["Place new rows"],
    "Export": [],
    "Present": [],
}


def test_odd_names_stay_text_on_every_screen(visit):
    values = planted(24, 4)
    values[0] += 40
    frame = pd.DataFrame(values, [f"{ODD[at % 6]} {at}" for at in range(24)], [ODD[0], ODD[1], ODD[4], ODD[2]])
    page = visit()
    upload(page, frame.assign(**{ODD[5]: np.tile(ODD, 4), ODD[3]: 1}).to_csv(), "![x](y).csv")
    assert "One row, ![x](y) 0, supplies" in page.get_by_test_id("stMain").inner_text()
    for screen, parts in PARTS.items():
        go(page, screen)
        assert page.evaluate(MARKUP) == [], screen
        for part in parts:
            click(page, part)
            assert page.evaluate(MARKUP) == [], part
