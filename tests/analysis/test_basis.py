import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

from pca_core import DataError, fit
from pca_core.analysis.basis import Basis, communality_sentence
from pca_core.analysis.conventions import conventions
from pca_core.analysis.rotation import varimax
from pca_core.view import View
from tests.references import reference


def rotated(result, **view):
    return Basis(result, View(rotated=True, **view), varimax(result))


@pytest.mark.parametrize("name", ["iris", "wine"])
def test_contributions_and_cos2_match_factominer(name):
    frame, expected = reference(name)
    basis, expected = Basis(fit(frame, k=3), View()), expected["standardized"]
    assert_allclose(basis.table("Contributions"), expected["variable_contributions_percent"], rtol=1e-9)
    assert_allclose(basis.table("cos²"), expected["variable_cos2"], rtol=1e-9)
    assert_allclose(basis.communalities, np.sum(expected["variable_cos2"], axis=1), rtol=1e-9)


@pytest.mark.parametrize("scaling", ["standardize", "pareto"])
def test_rotated_tables_describe_the_rotated_scores(scaling):
    frame, _ = reference("wine")
    basis = rotated(fit(frame, k=3, scaling=scaling, flips=(2,)))
    assert_allclose(basis.table("Correlations"), np.corrcoef(frame.T, basis.scores().T)[:13, 13:], atol=1e-9)
    assert_allclose(basis.table("Loadings"), basis.rotation.loadings)
    assert_allclose(basis.table("Contributions").sum(), 100)
    assert_allclose(basis.table("cos²").sum(axis=1), basis.communalities)
    assert_allclose([basis.share(number) for number in (1, 2, 3)], basis.rotation.explained_ratio)
    with pytest.raises(DataError, match="no eigenvectors"):
        basis.table("Eigenvectors")


def test_small_loadings_are_judged_by_correlation_whatever_the_units():
    result = fit(reference("wine")[0], k=3, scaling="center")
    hidden = Basis(result, View(hide_below=0.4)).salient("Loadings").isna()
    assert hidden.equals(result.correlations.abs() < 0.4)


def test_rotated_and_unrotated_names_are_kept_apart_and_a_blank_removes_one():
    result = fit(reference("wine")[0], k=3)
    view = rotated(result, names=((1, "Phenols"),)).renamed(2, " Body ")
    assert Basis(result, view).titles == ["PC1 · Phenols", "PC2", "PC3"]
    basis = Basis(result, view, varimax(result))
    assert basis.titles == ["RC1", "RC2 · Body", "RC3"]
    assert basis.renamed(2, " ").rotated_names == ()


def test_the_communality_sentence_names_what_is_lost():
    frame, _ = reference("iris")
    assert communality_sentence(Basis(fit(frame, k=1), View())).endswith("1 variable of 4: sepal width (cm).")
    assert "at least 92%" in communality_sentence(Basis(fit(frame, k=2), View()))


@pytest.mark.parametrize("scaling", ["standardize", "center"])
def test_conventions_give_what_each_program_computes(scaling):
    frame, _ = reference("iris")
    table, variable, _ = conventions(fit(frame, scaling=scaling))
    at, n = frame.columns.get_loc(variable), len(frame)
    by_n = StandardScaler(with_std=scaling == "standardize").fit_transform(frame)
    by_n_less_1 = (frame - frame.mean()) / (frame.std() if scaling == "standardize" else 1)
    pca, prcomp = PCA().fit(by_n), PCA().fit(by_n_less_1.to_numpy())
    weight, score = pca.components_[0, at], pca.transform(by_n)[0, 0]
    variance, own_score = prcomp.explained_variance_[0], prcomp.transform(by_n_less_1.to_numpy())[0, 0]
    inertia = np.linalg.eigvalsh(by_n.T @ by_n / n)[-1]
    expected = {
        "R prcomp": [variance, weight, own_score],
        "scikit-learn": [pca.explained_variance_[0], weight, score],
        "SPSS": [variance, weight * variance**0.5, own_score / variance**0.5],
        "FactoMineR": [inertia, weight * inertia**0.5, score],
    }
    assert_allclose(table.loc[list(expected), ["eigenvalue", "loading", "score"]], pd.DataFrame(expected).T)
