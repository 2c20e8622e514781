"""Brings a whole program forward, in one pass over all its files."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from gemmgui.machine.compatibility import version
from gemmgui.model.installed import InstalledNames
from gemmgui.model.program import Failure, Update
from gemmgui.project.project import Project
from gemmgui.rewrites.moves import Route
from gemmgui.rewrites.reading import Reading
from gemmgui.rewrites.rewriter import Rewriter
from gemmgui.rewrites.target import Target

# A loss that uses a layer's output from outside the model works only in a graph.
_SYMBOLIC_LOSS = re.compile(
    r"an intermediate (?:TF-)?Keras symbolic input|convert a symbolic Keras input/output"
)
Ask = Callable[[set[str], dict[str, str]], InstalledNames]  # with the names, and variables to set


def updates(
    project: Project,
    tensorflow: str | None,
    packages: Mapping[str, str],
    ask: Ask,
    failures: Sequence[Failure] = (),
) -> Iterator[Update]:
    """The update for the installed Keras, if one can keep the meaning, and then the one for Keras 2."""
    reading = Reading(project)
    if not any(file.imports for file in reading.files):
        return

    has_symbolic_loss = any(_SYMBOLIC_LOSS.search(each.error) for each in failures)
    needs_graphs = project.habits.graphs or (has_symbolic_loss and not project.habits.eager)

    def target_for(keras_2: bool) -> Target:
        route = Route(graphs=needs_graphs and version(tensorflow) >= (2,), keras_2=keras_2)
        installed = ask(reading.questions(route), {"TF_USE_LEGACY_KERAS": "1"} if keras_2 else {})
        return Target(
            installed=installed, route=route, tensorflow=tensorflow, packages=packages, failures=failures
        )

    target = target_for(keras_2=False)
    first = _update(reading, target)
    if not target.needs_keras_2:
        yield first
    if target.is_keras_3 and (target.needs_keras_2 or reading.says(r"\bkeras\b")):
        second = Update(lacks=("tf_keras", *first.lacks), keras_2=True)
        if "tf-keras" in packages:
            second = _update(reading, target_for(keras_2=True))
        yield replace(second, is_a_guess=not target.needs_keras_2)


def _update(reading: Reading, target: Target) -> Update:
    entry, *modules = rewriters = [Rewriter(file, reading, target) for file in reading.files]
    has_graphs_on = reading.says(r"disable_(?:v2_behavior|eager_execution)\(")
    has_graphs_on |= any(each.switches_to_graphs for each in rewriters)
    changes = list(entry.rewrite(is_entry=True, turns_graphs_on=target.route.graphs and not has_graphs_on))
    changes += (change for each in modules for change in each.rewrite(is_entry=False, turns_graphs_on=False))
    return Update(
        changes=tuple(changes),
        lacks=tuple(sorted(target.lacks)),
        keras_2=target.route.keras_2,
        mends_a_misreading=target.misreads,
    )
