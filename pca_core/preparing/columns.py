"""The role of each column once the recipe has had its say."""

from pca_core.dataset import Dataset, Verdict
from pca_core.errors import DataError
from pca_core.phrases import listed
from pca_core.preparing.labels import label_column
from pca_core.recipe import Recipe, Role


def verdicts(dataset: Dataset, recipe: Recipe) -> dict[str, Verdict]:
    """Every column that is not a variable, and why."""
    found = dict(dataset.verdicts)
    known = set(dataset.columns) if recipe.roles else set()
    for name, role in recipe.roles:
        if name not in known:
            raise DataError(f"There is no column called {name!r}. The columns are {listed(dataset.columns, 8)}.")
        if role is Role.VARIABLE:
            if name not in dataset.position:
                raise DataError(f"{name} holds text, so it cannot be a variable. Use it as a group or a row label.")
            found.pop(name, None)
            continue
        if role is Role.LABEL and (label := label_column(found)):
            found[label] = Verdict(Role.ASIDE, "another column is the row label")
        found[name] = Verdict(role, "by choice")
    return found


def require_apart(excluded: list[str], included: list[str]) -> None:
    if both := sorted({*excluded} & {*included}):
        raise DataError(f"{listed(both)} is both excluded and included. Choose one.")


def applicable_roles(dataset: Dataset, recipe: Recipe) -> tuple[tuple[str, Role], ...]:
    """Those of a recipe's roles, chosen for another table, that this one can take."""
    columns = set(dataset.columns)
    return tuple(
        (name, role) for name, role in recipe.roles if name in (dataset.position if role is Role.VARIABLE else columns)
    )


def variables(dataset: Dataset, verdicts: dict[str, Verdict]) -> tuple[str, ...]:
    """The columns that go into the analysis, in the file's order."""
    names = tuple(name for name in dataset.columns if name not in verdicts) if verdicts else dataset.columns
    if not dataset.numeric:
        raise DataError(
            f"No column holds numbers (the columns are {listed(dataset.columns, 5) or 'none'}). "
            "PCA needs numeric columns: check the separator and the header row, or write worded answers as numbers."
        )
    if not names:
        reasons = [f"{name} ({verdicts[name].reason})" for name in dataset.numeric]
        raise DataError(f"No variable is left: {listed(reasons, 5)}. Include a numeric column that varies.")
    return names


def verdict_notices(verdicts: dict[str, Verdict]) -> list[str]:
    """A sentence for each reason, with the columns that share it."""
    by_verdict: dict[Verdict, list[str]] = {}
    for name, verdict in verdicts.items():
        by_verdict.setdefault(verdict, []).append(name)
    return [
        f"{'Set aside' if role is Role.ASIDE else f'Used as {role}'}: {listed(names, 4)} ({reason})."
        for (role, reason), names in by_verdict.items()
    ]
