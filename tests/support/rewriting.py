"""Rewrites a program for an environment, with no rehearsal."""

import os

from gemmgui.experiments.names import NameLookup
from gemmgui.fixes.repair.inventory import Inventory
from gemmgui.machine.environments import inspect
from gemmgui.project.project import Project
from gemmgui.rewrites.update import updates


def update_for(python, path):
    """The first update that is proposed, or None if it changes nothing."""
    environment, lookup = inspect(str(python)), NameLookup()
    packages = {name: str(each.version) for name, each in Inventory.of(environment).packages.items()}

    def ask(names, variables):
        return lookup.ask(environment.python, names, dict(os.environ) | variables)

    update = next(updates(Project.read(path), environment.tensorflow, packages, ask), None)
    return update if update and (update.changes or update.lacks) else None


def rewrite(python, path):
    """Changes the program's files where they are."""
    if update := update_for(python, path):
        edits = [piece for change in update.changes for piece in change.pieces]
        for source in Project.read(path).edited_sources(edits):
            source.path.write_bytes(source.to_bytes())
    return update
