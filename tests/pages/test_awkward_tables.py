"""Tables at the edge of what PCA can take give every screen a result or a message, never an exception."""

import numpy as np
import pandas as pd
import pytest

from pages.shell.navigation import SCREENS
from pca_core import Role, Transform
from tests.pages.driving import go, run, start, tab, upload, visitor, words
from tests.references import planted

VALUES = planted(30, 4)


def csv(values):
    return pd.DataFrame(values).add_prefix("v").to_csv(index=False)


@pytest.mark.parametrize(
    "values",
    [np.outer(VALUES[:, 0], [1, 2, -3]), VALUES * [1e60, 1, 1e-60, 1], VALUES[:2], np.repeat(VALUES[:3], 10, axis=0)],
    ids=["collinear", "far-apart sizes", "two rows", "repeated rows"],
)
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_every_screen_draws(values):
    app = upload(start(sample="iris", scaling="center"), csv(values))
    for name in SCREENS:
        assert not go(app, name).error
        for title in [found.label for found in app.tabs][::-1]:
            assert not tab(app, title).error
    assert visitor(app).work.source.name == "mine.csv"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (csv(VALUES * 1e300), "too large or too small"),
        (csv(VALUES * 1e-300), "too large or too small"),
        ("a,b\n" + "1,2\n" * 9, "constant"),
        ("a,b,c\n", "no rows"),
        ('a,b\n1,"2\n3,4\n5,6\n', "never closed"),
        (b"\x89PNG\r\n\x1a\n" + bytes(99), "a picture"),
    ],
    ids=["huge", "tiny", "identical rows", "header alone", "unclosed quote", "picture"],
)
def test_a_refused_file_leaves_the_open_analysis(content, cause):
    app = upload(start(sample="wine"), content)
    assert cause in words(app)
    assert "in 178 rows" in words(app)


@pytest.mark.parametrize(
    ("change", "remedy"),
    [
        ({"transforms": (Transform("log"),)}, "Use an offset above"),
        ({"excluded_rows": tuple(range(30))}, "Exclude fewer rows"),
        ({"roles": tuple((f"v{at}", Role.ASIDE) for at in range(4))}, "Include a numeric column"),
    ],
)
def test_a_refused_change_leaves_the_open_analysis(change, remedy):
    app = upload(start(), csv(VALUES))
    before = visitor(app).result
    visitor(app).change(**change)
    assert remedy in words(run(app))
    assert visitor(app).result is before
