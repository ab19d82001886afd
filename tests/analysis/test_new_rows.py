import numpy as np
import pandas as pd
import pytest

from pca_core import fit, read
from pca_core.analysis.new_rows import flagging_limits, heavy_tail_caution, ignored_columns, place
from pca_core.analysis.second_file import precedent, read_like
from pca_core.errors import DataError
from pca_core.recipe import SCALINGS, Transform
from tests.references import planted, reference, svd_pca

WINE = reference("wine")[0]


def placed_from(result, text):
    return place(result.model, read_like(precedent(result), text.encode()))


def fitted_from(text, **options):
    return fit(read(text.encode(), **options), k=2)


def test_new_rows_get_the_fitted_preparation_and_their_own_distances():
    old, new = WINE.iloc[::2], WINE.iloc[1::2]
    eigenvalues, components, _ = svd_pca(((old - old.mean()) / old.std()).to_numpy())
    z = ((new - old.mean()) / old.std()).to_numpy()
    scores = z @ components[:, :3]
    placed = place(fit(old, k=3, flips=(2,)).model, new.iloc[:, ::-1].assign(extra=1.0))
    np.testing.assert_allclose(placed.scores, scores * [1, -1, 1])
    np.testing.assert_allclose(placed.t2, (scores**2 / eigenvalues[:3]).sum(axis=1))
    np.testing.assert_allclose(placed.q, (z**2).sum(axis=1) - (scores**2).sum(axis=1))
    assert ignored_columns(placed) == ["extra"]


@pytest.mark.parametrize("scaling", SCALINGS)
def test_the_fitted_rows_land_on_themselves(scaling):
    gappy = WINE.copy()
    gappy.iloc[::7, 2] = np.nan
    result = fit(gappy, scaling=scaling, transforms=(Transform("log"),))
    table = place(result.model, gappy).table(flagging_limits(result))
    expected = pd.concat([result.scores, result.t2, result.q], axis=1)
    np.testing.assert_allclose(table[expected.columns], expected, atol=1e-9)


@pytest.mark.parametrize(("n", "p", "k"), [(300, 10, 5), (300, 6, 6), (40, 1000, 5), (15, 300, 2)])
def test_ordinary_rows_are_flagged_no_more_often_than_alpha(n, p, k):
    shares = []
    for seed in range(12):
        rows = planted(n + 400, p, seed=seed)
        result = fit(rows[:n], k=k)
        shares.append(place(result.model, rows[n:]).flagged(flagging_limits(result, 0.05)).mean())
    assert np.mean(shares) <= 0.05 + 2 * np.std(shares) / np.sqrt(len(shares))


def test_a_strict_alpha_holds_where_few_rows_leave_a_factor_in_q():
    shares = []
    for seed in range(60):
        rows = planted(315, 100, seed=seed)
        result = fit(rows[:15], k=3)
        shares.append(place(result.model, rows[15:]).flagged(flagging_limits(result, 0.01)).mean())
    assert np.mean(shares) <= 0.01 + 2 * np.std(shares) / np.sqrt(len(shares))


@pytest.mark.parametrize("alpha", [1.5, "0.01"])
def test_a_bad_alpha_is_refused_before_it_is_halved(alpha):
    with pytest.raises(DataError, match="between 0 and 1"):
        flagging_limits(fit(WINE), alpha)


def test_heavy_tails_come_with_a_caution():
    normal, heavy = fit(planted(2000, 6)), fit(np.random.default_rng(0).standard_t(3, (2000, 6)))
    assert heavy_tail_caution(normal, flagging_limits(normal), 0.01) is None
    assert "of the fitted rows lie beyond" in heavy_tail_caution(heavy, flagging_limits(heavy), 0.01)


def test_a_row_of_another_kind_is_flagged_on_wide_data():
    rows = planted(50, 1000)
    rows[-1] += np.random.default_rng(1).standard_normal(1000)
    result = fit(rows[:40], k=5)
    placed, limits = place(result.model, rows[40:]), flagging_limits(result)
    assert placed.farthest_first(limits)[0] == 9
    assert placed.headline(limits) == "1 of 10 new rows (10.0%) lies beyond the limits"


def test_rows_that_cannot_be_placed_are_counted_with_their_cause():
    new = WINE.head(4).copy()
    new.loc[0, "ash"], new.loc[1, "hue"] = np.nan, -5
    result = fit(WINE, transforms=(Transform("log"),))
    placed = place(result.model, new)
    assert placed.table(flagging_limits(result))["placed"].tolist() == [False, False, True, True]
    assert "1 row (new row 1): values are missing in ash" in placed.problems[0]
    assert "1 row (new row 2): values lie outside what log2(x + 1) can take" in placed.problems[1]


def test_filled_in_cells_are_counted():
    gappy = WINE.copy()
    gappy.iloc[::7, 2] = np.nan
    assert place(fit(gappy).model, gappy.head(10)).problems[0].startswith("Filled in 2 cells in 2 rows")


def test_an_array_is_taken_in_the_fitted_order_if_it_is_as_wide():
    result = fit(WINE)
    np.testing.assert_allclose(place(result.model, WINE.to_numpy()).scores, result.scores)
    with pytest.raises(DataError, match="have 12 columns, and the model takes 13"):
        place(result.model, WINE.to_numpy()[:, 1:])


def test_a_missing_column_is_named():
    with pytest.raises(DataError, match="lack 1 column: hue"):
        placed_from(fitted_from(WINE.to_csv(index=False)), WINE.drop(columns="hue").to_csv(index=False))


@pytest.mark.parametrize("dialect", [{}, {"sep": ";", "decimal": ","}, {"sep": "\t"}])
@pytest.mark.parametrize("names", [list(WINE), range(900, 913)])
def test_one_new_row_is_enough_in_any_dialect(dialect, names):
    table = WINE.set_axis(names, axis=1)
    result = fitted_from(table.to_csv(index=False), header_row=1)
    placed = placed_from(result, table.iloc[[4], ::-1].to_csv(index=False, **dialect))
    np.testing.assert_allclose(placed.scores, result.scores.iloc[[4]])


@pytest.mark.parametrize("names", [[f"wine {at}" for at in range(178)], range(700_000, 700_178)])
def test_one_new_row_is_named_by_the_column_that_names_the_fitted_ones(names):
    table = WINE.set_axis(names).rename_axis("id")
    placed = placed_from(fitted_from(table.to_csv()), table.head(1).to_csv())
    assert placed.names(np.array([0])) == [str(names[0])]


def test_one_new_row_without_a_header():
    result = fitted_from(WINE.to_csv(index=False, header=False))
    placed = placed_from(result, WINE.iloc[[4]].to_csv(index=False, header=False))
    np.testing.assert_allclose(placed.scores, result.scores.iloc[[4]])


@pytest.mark.parametrize("blank", ["", "NA"])
def test_a_column_that_is_wholly_empty_is_a_gap_not_a_missing_column(blank):
    result = fitted_from(WINE.to_csv(index=False))
    placed = placed_from(result, WINE.head(1).assign(ash=np.nan).to_csv(index=False, na_rep=blank))
    assert "missing in ash" in placed.problems[0]


@pytest.mark.parametrize("turned", [True, False])
@pytest.mark.parametrize("count", [1, 3])
def test_the_second_file_is_turned_like_the_first_unless_its_names_say_otherwise(turned, count):
    table = WINE.head(30).rename(index="s{}".format)
    result = fitted_from(table.T.to_csv(), transpose=True)
    placed = placed_from(result, (table.head(count).T if turned else table.head(count)).to_csv())
    np.testing.assert_allclose(placed.scores, result.scores.head(count))


@pytest.mark.parametrize("options", [{}, {"missing_codes": ("-999",)}])
def test_the_missing_codes_of_the_first_file_hold_for_a_single_row(options):
    coded = WINE.copy()
    coded.iloc[::7, [2, 5]] = -999
    result = fitted_from(coded.to_csv(), **options)
    placed = placed_from(result, coded.head(1).to_csv(index=False))
    np.testing.assert_allclose(placed.scores, result.scores.head(1))
    assert placed.problems[0].startswith("Filled in 2 cells")


def test_an_unreadable_file_gets_the_message_of_the_reader():
    with pytest.raises(DataError, match="empty"):
        placed_from(fitted_from(WINE.to_csv(index=False)), "")
