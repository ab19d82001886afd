import numpy as np
import pandas as pd
import pytest
from scipy.ndimage import gaussian_filter
from sklearn.datasets import load_digits

from pca_core import fit, read
from pca_core.analysis.images import image_frame, mean_picture, original_pictures, rebuilt_pictures
from pca_core.frames import as_dataset
from pca_core.samples import SAMPLES
from tests.references import planted

DIGITS = load_digits()


def blobs(height, width):
    smooth = gaussian_filter(np.random.default_rng(0).standard_normal((80, height, width)), (0, 2, 2))
    return (128 + 100 * smooth / np.abs(smooth).max()).round().reshape(80, -1)


def frame_of(values, names=None):
    return image_frame(as_dataset(pd.DataFrame(values, columns=names)))


def test_constant_pixels_are_put_back_into_the_pictures():
    result, rows = fit(read(SAMPLES["digits"].path), k=64), np.arange(5)
    frame = image_frame(result.dataset)
    assert len(result.variables) == 61
    np.testing.assert_array_equal(original_pictures(result, frame, rows), DIGITS.images[:5])
    rebuilt = rebuilt_pictures(result, frame, rows, mean_picture(result, frame))
    np.testing.assert_allclose(rebuilt, DIGITS.images[:5], atol=1e-8)


def test_a_pixel_outside_the_pca_is_rebuilt_as_its_mean_not_copied():
    result = fit(read(SAMPLES["digits"].path), exclude=["pixel_3_3"])
    frame = image_frame(result.dataset)
    rebuilt = rebuilt_pictures(result, frame, np.arange(5), mean_picture(result, frame))
    np.testing.assert_allclose(rebuilt[:, 3, 3], DIGITS.images[:, 3, 3].mean())


@pytest.mark.parametrize("name", ["pixel{at}", "{line}x{place}", "V{at}", "{at}"])
@pytest.mark.parametrize("shape", [(28, 28), (20, 14)])
def test_pictures_are_recognised_under_the_usual_names(name, shape):
    names = [name.format(at=at, line=at // shape[1] + 1, place=at % shape[1] + 1) for at in range(np.prod(shape))]
    assert frame_of(blobs(*shape), names) == (*shape, tuple(names))


def test_named_pixels_may_come_in_any_order():
    table = pd.DataFrame(DIGITS.data, columns=DIGITS.feature_names)
    assert image_frame(as_dataset(table.iloc[:, ::-1])).columns == tuple(DIGITS.feature_names)


@pytest.mark.parametrize("label_first", [True, False])
def test_a_file_without_a_header_may_have_its_class_at_either_end(label_first):
    parts = [DIGITS.target[:300, None], DIGITS.data[:300]][:: 1 if label_first else -1]
    frame = image_frame(read(pd.DataFrame(np.hstack(parts)).to_csv(header=False, index=False).encode()))
    assert (frame.height, frame.width, frame.columns[0]) == (8, 8, "column_2" if label_first else "column_1")


def test_other_tables_of_a_square_width_are_no_pictures():
    rng = np.random.default_rng(0)
    spectra = gaussian_filter(rng.standard_normal((100, 400)), (0, 25))
    answers = (3 + np.repeat(rng.standard_normal((300, 5)), 5, axis=1) + rng.standard_normal((300, 25))).round()
    assert frame_of(spectra) is None
    assert frame_of(planted(100, 64)) is None
    assert frame_of(answers, [f"q{scale}_{item}" for scale in range(5) for item in range(5)]) is None
    assert frame_of(planted(10, 2)) is None
