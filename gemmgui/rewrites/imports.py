"""Decides what each import of a file becomes, and how the file can spell a name afterwards."""

from collections.abc import Iterator

import libcst as cst

from gemmgui import RESOURCES
from gemmgui.rewrites.moves import HELPERS, V1, places_for
from gemmgui.rewrites.references import FileNames, Imported
from gemmgui.rewrites.target import Target

_USUAL_ALIASES = {"tensorflow": "tf", "numpy": "np"}


class Imports:
    def __init__(self, names: FileNames, target: Target) -> None:
        self._names, self._target = names, target
        # None for one that has to go. Its uses are then spelled out.
        self.places = {each: self._place_of(each) for each in names.imports}
        self.added: dict[str, cst.CSTNode] = {}  # code to add, with the first node that needs it

    def _can_import(self, place: str, wanted: Imported) -> bool:
        member = self._target.installed.names.get(place)
        as_a_module = not wanted.local or (place == wanted.name and isinstance(wanted.statement, cst.Import))
        return bool(member and (member.by_import or (member.by_from and not as_a_module)))

    def _place_of(self, imported: Imported) -> str | None:
        """The place under which most of its uses exist, and its own if that does as well as any."""
        target = self._target
        if not target.knows(imported.name) or self._names.is_guarded(imported.statement):
            return imported.name
        if imported.binds_its_root:
            root = target.place_of(imported.bound)
            return (
                imported.name
                if root == imported.bound and self._can_import(imported.name, imported)
                else root
            )
        places = [
            each for each in places_for(imported.name, target.route) if self._can_import(each, imported)
        ]
        uses = {each.rest for each in self._names.references.values() if each.bound == (imported.name,)}
        if imported.name == "tensorflow":  # one old name must not take a 2.x program back to 1.x
            return places[0]
        if not places and not all(target.place_of(".".join([imported.name, *rest])) for rest in uses):
            return imported.name  # so that the program fails at what is missing, and not at a name of ours
        return max(
            places,
            key=lambda place: sum(target.has(".".join([place, *rest])) for rest in uses),
            default=None,
        )

    def bound_now(self, local: str, bound: str) -> str | None:
        """What this name stands for once the imports have changed. None if its import has gone."""
        for imported, place in self.places.items():
            if (imported.local, imported.bound) == (local, bound):
                return bound if place == imported.name else place
            if not imported.local and f"{imported.name}.{local}" == bound:
                return place and f"{place}.{local}"
        return self._target.place_of(bound)  # an alias, whose own line is rewritten

    def statements_for(self, imported: Imported) -> Iterator[str]:
        """The code that takes the place of one imported name."""
        if not (place := self.places[imported]):
            return
        parent, _, last = place.rpartition(".")
        is_from = self._target.installed.has(place) and self._target.installed.names[place].by_from
        if not imported.local:
            yield f"from {place} import *"
        elif imported.binds_its_root and place == imported.name:
            yield f"import {place}"
        elif (
            place != V1
            and is_from
            and (isinstance(imported.statement, cst.ImportFrom) or place != imported.name)
        ):
            yield f"from {parent} import {last}" + ("" if last == imported.local else f" as {imported.local}")
        else:
            yield f"import {place}" + ("" if place == imported.local else f" as {imported.local}")
        if self.switches_to_graphs(imported):
            yield f"{imported.local}.disable_v2_behavior()"

    def switches_to_graphs(self, imported: Imported) -> bool:
        return (
            self.places[imported] == V1 != imported.name
            and bool(imported.local)
            and self._target.route.graphs
        )

    def spell(self, place: str, user: cst.CSTNode) -> str:
        """The shortest way to write this at `user`, adding an import or a helper if it needs one."""
        root, _, rest = place.partition(".")
        if root == "builtins":
            return rest
        if root == HELPERS:
            file = RESOURCES / "rewrites" / HELPERS / f"{rest.partition('.')[0]}.py"
            self.added.setdefault(f"\n\n{file.read_text('utf-8')}\n\n", user)
            return rest
        if spellings := list(self._spellings(place, user)):
            return min(spellings, key=len)
        module = self._module_to_import(place)
        alias = _USUAL_ALIASES.get(module)
        if alias and not self._is_taken(alias):
            self.added.setdefault(f"import {module} as {alias}\n", user)
            return alias + place[len(module) :]
        if self._is_taken(root) and not any(
            each.binds_its_root and each.local == root for each in self.places
        ):
            alias = module.replace(".", "_") + "_module"
            self.added.setdefault(f"import {module} as {alias}\n", user)
            return alias + place[len(module) :]
        self.added.setdefault(f"import {module}\n", user)
        return place

    def _module_to_import(self, place: str) -> str:
        """TensorFlow, Keras and NumPy load their parts with themselves, and other packages do not."""
        root, parent = place.partition(".")[0], place.rpartition(".")[0]
        return root if root in ("tensorflow", "keras", "tf_keras", "tf_slim", "numpy") else parent or root

    def _is_taken(self, name: str) -> bool:
        return any(name in scope for scope in set(self._names.parsed.scopes.values()) if scope)

    def _spellings(self, place: str, user: cst.CSTNode) -> Iterator[str]:
        """By the imports at the top level that come before `user`, and that nothing there shadows."""
        parsed = self._names.parsed
        scope, needs = parsed.scopes.get(user), self._module_to_import(place)
        for imported in self.places:
            line = parsed.parents[imported.statement]
            is_before = parsed.parents[line] is parsed.module and parsed.first_line(line) < parsed.first_line(
                user
            )
            if not (imported.local and is_before and scope):
                continue
            bound = self.bound_now(imported.local, imported.bound) or ""
            is_only_imported = all(
                isinstance(getattr(each, "node", None), cst.Import | cst.ImportFrom)
                for each in scope[imported.local]
            )
            if is_only_imported and f"{place}.".startswith(f"{bound}.") and len(bound) >= len(needs):
                yield imported.local + place[len(bound) :]
            elif is_only_imported and bound == V1 and place.startswith("tensorflow.keras."):
                yield imported.local + place.removeprefix("tensorflow")
