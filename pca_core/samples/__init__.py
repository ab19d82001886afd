"""The sample tables. They are files, so they take an upload's path and need no import of scikit-learn."""

from pathlib import Path
from typing import NamedTuple


class Sample(NamedTuple):
    title: str
    file: str
    notice: str
    """What to look for."""
    credit: str

    @property
    def path(self) -> Path:
        return Path(__file__).with_name(self.file)


_COPY = "UCI Machine Learning Repository, as bundled with scikit-learn"

SAMPLES = {
    "iris": Sample(
        "Iris flowers",
        "iris.csv.gz",
        "One species stands apart on PC1 alone; the other two touch.",
        f"E. Anderson and R. A. Fisher (1936); {_COPY}",
    ),
    "wine": Sample(
        "Wine chemistry",
        "wine.csv.gz",
        "Three cultivars separate. Set Scaling to center and proline's units take over.",
        f"M. Forina and others; {_COPY}",
    ),
    "breast-cancer": Sample(
        "Breast cancer cells",
        "breast_cancer.csv.gz",
        "PCA never sees the diagnosis, yet PC1 nearly separates it.",
        f"W. H. Wolberg, W. N. Street and O. L. Mangasarian; {_COPY}",
    ),
    "digits": Sample(
        "Handwritten digits",
        "digits.csv.gz",
        "Two components keep little of 8 × 8 pixels. Try 3D.",
        f"E. Alpaydin and C. Kaynak; {_COPY}",
    ),
    "textbook": Sample(
        "Textbook 3 x 3",
        "textbook.csv.gz",
        "Small enough to follow by hand on the Learn screen.",
        "A worked example",
    ),
}
