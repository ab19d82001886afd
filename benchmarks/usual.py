"""The usual way, with pandas and scikit-learn: `python benchmarks/usual.py FILE`."""

import sys
from pathlib import Path
from typing import Any

import pandas as pd
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

K = 10


def from_array(values: Any) -> Any:
    return PCA(min(K, values.shape[1]), random_state=0).fit_transform(StandardScaler().fit_transform(values))


def from_file(path: Path) -> Any:
    return from_array(pd.read_csv(path))


if __name__ == "__main__":
    print(from_file(Path(sys.argv[1])).shape)
