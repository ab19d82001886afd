"""Every choice that changes only the picture, as one frozen value."""

from dataclasses import dataclass

from pca_core.errors import DataError
from pca_core.recipe import Recipe, require_one_of

NO_COLUMN = ""
"""As a colour or shape: none at all, where `None` leaves the choice to the data."""
NAMED_GROUPS = "(named groups)"
"""As a colour or shape: the view's own `groups`."""

CHARTS = ("2D", "3D", "Matrix")
LABELS = {
    "auto": "All rows of a small table",
    "none": "None",
    "extreme": "The most extreme rows",
    "selected": "The selected rows",
    "all": "All rows",
}
OUTLINES = {
    "none": "None",
    "prediction": "Where 95% of new points fall",
    "confidence": "95% confidence for the mean",
    "hull": "Hull around each group",
}


@dataclass(frozen=True)
class View:
    chart: str = "2D"
    axes: tuple[int, ...] = (1, 2, 3)
    colour: str | None = None
    shape: str = NO_COLUMN
    arrows: bool = False
    equal_axes: bool = True
    labels: str = "auto"
    outline: str = "none"
    centroids: bool = False
    camera: tuple[float, ...] = ()
    """The 3D camera's eye, centre and up vectors: nine numbers, or none for the default."""
    names: tuple[tuple[int, str], ...] = ()
    """The names that components were given."""
    groups: tuple[tuple[str, tuple[int, ...]], ...] = ()
    """Rows of the dataset that were given a name. A row in several belongs to the last."""
    rotated: bool = False
    """Whether the kept components are read after a varimax rotation. Projections stay unrotated."""
    rotated_names: tuple[tuple[int, str, str], ...] = ()
    """The names of rotated components, each as k, the component's marker variable and the name."""
    hide_below: float = 0.0
    """Loadings are left blank where the variable's correlation with the component is smaller than this."""

    def __post_init__(self) -> None:
        require_one_of("chart", self.chart, CHARTS)
        require_one_of("choice of labels", self.labels, LABELS)
        require_one_of("outline", self.outline, OUTLINES)
        if len(self.camera) not in (0, 9):
            raise DataError(f"The camera has {len(self.camera)} numbers. Give nine: eye, centre and up.")
        if not 0 <= self.hide_below < 1:
            raise DataError(f"Cannot hide loadings below {self.hide_below}. Give a correlation from 0 to under 1.")

    def title(self, component: int) -> str:
        """'PC1', or 'PC1 · Size' once it has a name."""
        name = dict(self.names).get(component)
        return f"PC{component} · {name}" if name else f"PC{component}"

    def shown(self, count: int, rank: int) -> tuple[int, ...]:
        """Up to `count` distinct axes among `rank` components: the chosen ones, made up with the leading ones."""
        candidates = dict.fromkeys([*self.axes, *range(1, count + 1)])
        return tuple(axis for axis in candidates if 1 <= axis <= rank)[:count]


@dataclass(frozen=True)
class Scene:
    """A picture pinned for a presentation."""

    title: str
    recipe: Recipe
    view: View
