"""Variables whose names are places on an axis, such as wavelengths or years."""

from collections.abc import Sequence

import numpy as np

from pca_core.dataset import Floats
from pca_core.reading.axis import axis_positions


def ordered_axis(names: Sequence[str]) -> Floats | None:
    """The position of each name, if there are at least three and all are numbers that rise or fall throughout."""
    places = axis_positions(list(names))
    return np.array(list(places.values())) if places and len(places) == len(names) else None
