import numpy as np
import pandas as pd
from numpy.testing import assert_allclose
from scipy import stats

from pca_core import fit
from pca_core.analysis.association import MOST_COLUMNS, associations, links
from pca_core.analysis.basis import Basis
from pca_core.view import NAMED_GROUPS, View
from tests.references import planted


def batches(n=90):
    rng = np.random.default_rng(1)
    batch = np.arange(n) % 3
    frame = pd.DataFrame(rng.standard_normal((n, 5)) + 3 * batch[:, None], columns=list("abcde"))
    frame["batch"] = pd.Series([f"run {code}" for code in batch]).mask(np.arange(n) < 7)
    frame["dose"] = pd.Series(rng.standard_normal(n) - 2 * batch).mask(np.arange(n) > 80)
    frame["coin"] = rng.choice(["heads", "tails"], n)
    return frame.assign(flat=1.0, note=[f"n{at}" for at in range(n)], other=[f"o{at}" for at in range(n)])


def test_eta_squared_and_correlations_match_scipy_over_the_fitted_rows_with_a_value():
    frame = batches()
    result = fit(frame, k=2, exclude=["dose", "flat"], excluded_rows=(20, 21))
    found, frame = associations(Basis(result, View())), frame.iloc[result.rows]
    assert set(found.p_values.index) == {"batch", "coin", "dose"}
    for name in "PC1", "PC2":
        scores = pd.Series(result.scores[name].to_numpy(), frame.index)
        anova = stats.f_oneway(*(part for _, part in scores.groupby(frame.batch)))
        ratio = anova.statistic * 2 / (frame.batch.count() - 3)
        assert_allclose(found.eta_squared.loc["batch", name], ratio / (1 + ratio))
        assert_allclose(found.p_values.loc["batch", name], anova.pvalue)
        pearson = stats.pearsonr(scores[frame.dose.notna()], frame.dose.dropna())
        assert_allclose([found.correlations.loc["dose", name], found.p_values.loc["dose", name]], pearson)


def test_a_batch_effect_is_told_first_and_a_coin_not_at_all():
    basis = Basis(fit(batches(), k=3, exclude=["dose"]), View(names=((1, "Level"),)))
    batch, dose = links(associations(basis), basis)
    assert batch.sentence.startswith("batch accounts for 9") and batch.sentence.endswith("of PC1 · Level.")
    assert dose.sentence.startswith("PC1 · Level falls with dose")


def test_chance_among_few_rows_is_no_finding():
    frame = pd.DataFrame(planted(8, 4)).assign(coin=list("hthhttht"))
    basis = Basis(fit(frame, k=3), View())
    found = associations(basis)
    assert found.eta_squared.max().max() > 0.1
    assert links(found, basis) == []


def test_an_outlier_with_a_group_of_its_own_is_no_finding():
    frame = pd.DataFrame(planted(41, 4)).assign(site=["alone", *["north", "south"] * 20])
    frame.iloc[0, :4] += 100
    basis = Basis(fit(frame, k=1), View())
    assert associations(basis).eta_squared.loc["site", "PC1"] < 0.1


def test_one_named_group_is_compared_with_the_rest():
    basis = Basis(fit(batches()[list("abcde")]), View(groups=(("first run", tuple(range(0, 90, 3))),)))
    assert [link.column for link in links(associations(basis), basis)] == [NAMED_GROUPS]


def test_columns_beyond_the_limit_are_counted_and_cropped_ones_are_not_examined():
    for stem, examined, unexamined in ("v", MOST_COLUMNS, 20), ("", 0, 0):
        frame = pd.DataFrame(planted(20, MOST_COLUMNS + 30)).rename(columns=f"{stem}{{}}".format)
        found = associations(Basis(fit(frame, exclude=frame.columns[10:]), View()))
        assert (len(found.correlations), found.unexamined) == (examined, unexamined)


def test_a_close_link_is_not_called_perfect():
    table = pd.DataFrame(planted(200, 4), columns=list("abcd"))
    first = fit(table).scores.to_numpy()[:, 0]
    dose = first + 0.07 * first.std() * np.random.default_rng(0).standard_normal(200)
    result = fit(table.assign(dose=dose), exclude=["dose"])
    r = np.corrcoef(first, dose)[0, 1]
    basis = Basis(result, View())
    [link] = links(associations(basis), basis)
    assert r > 0.995 and link.sentence == f"PC1 rises with dose (r = {r:.3f})."
