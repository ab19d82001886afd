"""Taking back a remedy or an exclusion."""

from dataclasses import replace
from functools import partial

from pages.panels import remedies
from pages.shell.visitor import Visitor
from pca_core.recipe import Recipe


def apply(visitor: Visitor, label: str, recipe: Recipe) -> None:
    """A callback that proposes `recipe`, and remembers the one before it."""
    visitor.notes["remedy"] = label, visitor.recipe, recipe
    visitor.change(recipe=recipe)


def show(visitor: Visitor) -> None:
    """Offer the way back for as long as nothing else has changed."""
    label, before, after = visitor.notes.get("remedy", ("", None, None))
    in_force = after is not None and replace(visitor.recipe, flips=after.flips) == after
    if in_force and before.excluded_rows == after.excluded_rows:
        remedies.Line(f"Applied: {label.lower()}.", "Undo", partial(visitor.change, recipe=before), "gray").show()
    else:
        remedies.show(remedies.exclusions(visitor))
