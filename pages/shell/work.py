"""Everything that a visitor has chosen, as one frozen value."""

from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any, Self

from pca_core.dataset import Dataset
from pca_core.options import ReadOptions
from pca_core.preparing.columns import applicable_roles
from pca_core.recipe import Recipe
from pca_core.samples import SAMPLES
from pca_core.view import Scene, View

_PARTS = {"options": ReadOptions, "recipe": Recipe, "view": View}
_HOME = {choice.name: part for part, kind in _PARTS.items() for choice in fields(kind)}


@dataclass(frozen=True, eq=False)
class Source:
    """One opening of one file. Sources compare by identity, so two uploads never share a result."""

    name: str
    content: bytes | Path = field(repr=False)
    """A path only for a sample or for the file named at launch, never on a visitor's word."""
    sample: str | None = None

    @classmethod
    def of_sample(cls, key: str) -> Self:
        return cls(SAMPLES[key].title, SAMPLES[key].path, key)


@dataclass(frozen=True)
class Work:
    source: Source
    options: ReadOptions = field(default_factory=ReadOptions)
    metadata: Source | None = None
    """The sample sheet."""
    recipe: Recipe = field(default_factory=Recipe)
    view: View = field(default_factory=View)
    scenes: tuple[Scene, ...] = ()

    @property
    def reading(self) -> tuple[Source, ReadOptions, Source | None]:
        """All that decides the dataset."""
        return self.source, self.options, self.metadata

    @property
    def public(self) -> bool:
        """Whether it holds nothing from a visitor's file, and so may go into an address."""
        return self.source.sample is not None and self.metadata is None

    def choice(self, name: str) -> Any:
        """A field of this value, or of its options, recipe or view."""
        return getattr(getattr(self, _HOME[name]) if name in _HOME else self, name)

    def changed(self, **choices: Any) -> Self:
        """With any fields that `choice` knows replaced."""
        work = replace(self, **{name: value for name, value in choices.items() if name not in _HOME})
        for part in _PARTS:
            if own := {name: value for name, value in choices.items() if _HOME.get(name) == part}:
                work = replace(work, **{part: replace(getattr(work, part), **own)})
        return work

    def carried(self, old: Dataset, new: Dataset) -> Self:
        """Without the choices that pointed into `old` and mean nothing in `new`, another reading of the same file."""
        turned = old.options.transpose != new.options.transpose or old.options.sheet != new.options.sheet
        if turned:
            return replace(self, recipe=Recipe(scaling=self.recipe.scaling), view=View(), scenes=())
        same_rows = len(old) == len(new) and old.not_samples == new.not_samples

        def kept(recipe: Recipe, view: View) -> dict[str, Any]:
            rows = recipe.excluded_rows if same_rows else ()
            return {
                "recipe": replace(recipe, roles=applicable_roles(new, recipe), excluded_rows=rows),
                "view": view if same_rows else replace(view, groups=()),
            }

        scenes = tuple(replace(scene, **kept(scene.recipe, scene.view)) for scene in self.scenes)
        return replace(self, scenes=scenes, **kept(self.recipe, self.view))
