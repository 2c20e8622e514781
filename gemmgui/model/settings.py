"""Saved settings, and the overrides that take their place in a trial."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from gemmgui.model.ids import FixId, Framework
from gemmgui.model.program import Edit


@dataclass(frozen=True, kw_only=True)
class Setting:
    """One fix as probe/settings_hook.py reads it. Each fix has values of its own."""

    id: FixId
    values: dict[str, Any] = field(default_factory=dict)

    @property
    def precedes_import(self) -> bool:
        """Whether it must be in place before TensorFlow is imported, and not just before CUDA starts."""
        return self.id in (FixId.LIBRARY_PATH, FixId.ADD_CUDA)

    @property
    def module(self) -> str:
        """The one whose import puts it into effect. Format 1 knew only TensorFlow."""
        return str(self.values.get("module", Framework.TENSORFLOW.module))

    @property
    def row(self) -> dict[str, Any]:
        """The setting as the .pth record and the probe's plan hold it."""
        return {"id": self.id.value, **self.values}


def in_effect(saved: Sequence[Setting], framework: Framework) -> tuple[Setting, ...]:
    """Those for this framework, less use-cpu if a fix that was meant for the GPU was applied after it."""
    settings = [each for each in saved if each.module == framework.module]
    latest = [each for each in settings if each.id is not FixId.TF1_MODE][-1:]
    return tuple(each for each in settings if each.id is not FixId.USE_CPU or each in latest)


def merged(settings: Sequence[Setting], added: Iterable[Setting]) -> tuple[Setting, ...]:
    """One setting for each id and module, the latest last. A second keeps the value that it corrects."""
    for new in added:
        old = next((each for each in settings if (each.id, each.module) == (new.id, new.module)), new)
        if new.values.get("replaces") is None and old.values.get("replaces") is not None:
            new = replace(new, values={**new.values, "replaces": old.values["replaces"]})
        settings = [*(each for each in settings if each is not old), new]
    return tuple(settings)


@dataclass(frozen=True, kw_only=True)
class Overrides:
    """Changes that last only as long as one process."""

    settings: tuple[Setting, ...] | None = None  # in place of the saved ones; None leaves those in force
    variables: dict[str, str | None] = field(default_factory=dict)  # None unsets one
    edits: tuple[Edit, ...] = ()  # to the user's program
    arguments: tuple[str, ...] | None = None  # in place of its own

    def plus(self, more: "Overrides") -> "Overrides":
        settings = merged(self.settings or (), more.settings or ())
        return Overrides(
            settings=settings,
            variables=self.variables | more.variables,
            edits=self.edits + more.edits,
            arguments=self.arguments if more.arguments is None else more.arguments,
        )

    def applied_to(self, variables: dict[str, str]) -> dict[str, str]:
        return {name: value for name, value in (variables | self.variables).items() if value is not None}
