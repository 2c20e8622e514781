"""What the names in one file stand for: its imports of libraries, and each use of what they bind."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

import libcst as cst
from libcst.helpers import get_full_name_for_node
from libcst.metadata import Assignment, ImportAssignment

from gemmgui.rewrites.parsed import Parsed

_DEEPEST_ALIAS = 5


class Imported(NamedTuple):
    """One name of an import statement."""

    statement: cst.Import | cst.ImportFrom
    name: str  # the whole dotted name of what is imported
    local: str | None  # the name that it binds; None for a star
    binds_its_root: bool  # as `import a.b` binds `a`

    @property
    def bound(self) -> str:
        return self.name.partition(".")[0] if self.binds_its_root else self.name


class Reference(NamedTuple):
    """A use such as `K.sum`: what its first name stands for, and the names after that."""

    local: str
    bound: tuple[str, ...]  # one, but for a name that any of several star imports may have brought
    rest: tuple[str, ...]
    is_starred: bool  # nothing in the file binds its first name, so it may be no library's at all

    @property
    def names(self) -> list[str]:
        return [".".join([each, *self.rest]) for each in self.bound]


def imported_by(statement: cst.Import | cst.ImportFrom) -> Iterator[Imported]:
    if isinstance(statement, cst.Import):
        for alias in statement.names:
            name, local = alias.evaluated_name, alias.evaluated_alias
            yield Imported(statement, name, local or name.partition(".")[0], binds_its_root=not local)
    elif statement.module and not statement.relative:
        module = get_full_name_for_node(statement.module) or ""
        if isinstance(statement.names, cst.ImportStar):
            yield Imported(statement, module, None, False)
            return
        for alias in statement.names:
            name = alias.evaluated_name
            yield Imported(statement, f"{module}.{name}", alias.evaluated_alias or name, False)


class FileNames:
    def __init__(self, parsed: Parsed, libraries: Collection[str]) -> None:
        self.parsed, self._libraries = parsed, libraries
        statements = [node for node in parsed.parents if isinstance(node, cst.Import | cst.ImportFrom)]
        self.every_import = [each for statement in statements for each in imported_by(statement)]
        self.imports = [each for each in self.every_import if self._is_a_librarys(each.name)]
        self._has_other_stars = any(
            isinstance(each.names, cst.ImportStar) and not any(own.statement is each for own in self.imports)
            for each in statements
        )
        self.references: dict[cst.CSTNode, Reference] = {}  # by the whole of each dotted name

    def _is_a_librarys(self, name: str) -> bool:
        return name.partition(".")[0] in self._libraries

    def find_references(self, elsewhere: Mapping[str, str]) -> None:
        """`elsewhere` is what the program's other files import, which a star may bring here."""
        self._elsewhere = elsewhere if self._has_other_stars else {}
        for scope in dict.fromkeys(filter(None, self.parsed.scopes.values())):
            for access in scope.accesses:
                root: cst.CSTNode = access.node
                while isinstance(root, cst.Attribute):  # LibCST takes `a.b` for one name after `import a.b`
                    root = root.value
                if (
                    isinstance(root, cst.Name)
                    and root in self.parsed.parents
                    and (bound := self._bound_to(root))
                ):
                    whole, rest = self._dotted_from(root)
                    if not isinstance(self.parsed.parents[whole], cst.AssignTarget | cst.Del):
                        self.references[whole] = Reference(root.value, bound, rest, not scope[root.value])

    def _dotted_from(self, node: cst.CSTNode) -> tuple[cst.CSTNode, tuple[str, ...]]:
        rest = []
        while isinstance(parent := self.parsed.parents[node], cst.Attribute) and parent.value is node:
            node = parent
            rest.append(parent.attr.value)
        return node, tuple(rest)

    def _bound_to(self, name: cst.Name, depth: int = 0) -> tuple[str, ...]:
        """The library's name that it stands for: by an import, by an alias such as `L = keras.layers`, or
        by a star. Nothing if the program gives it any other value."""
        scope = self.parsed.scopes.get(name)
        assignments = list(scope[name.value]) if scope else []
        if not assignments:
            starred = [f"{each.name}.{name.value}" for each in self.imports if not each.local]
            return (self._elsewhere[name.value],) if name.value in self._elsewhere else tuple(starred[::-1])
        if all(isinstance(each, ImportAssignment) for each in assignments):
            statements = [each.node for each in assignments if isinstance(each, ImportAssignment)]
            own = [
                each
                for each in self.every_import
                if each.local == name.value and each.statement in statements
            ]
            return (own[-1].bound,) if own and all(each in self.imports for each in own) else ()
        if len(assignments) == 1 and isinstance(assignments[0], Assignment) and depth < _DEEPEST_ALIAS:
            return self._aliased_by(assignments[0].node, depth)
        return ()

    def _aliased_by(self, target: cst.CSTNode, depth: int) -> tuple[str, ...]:
        parent = self.parsed.parents.get(target)
        statement = self.parsed.parents[parent] if isinstance(parent, cst.AssignTarget) else None
        value, rest = statement.value if isinstance(statement, cst.Assign) else None, list[str]()
        while isinstance(value, cst.Attribute):
            rest.insert(0, value.attr.value)
            value = value.value
        bound = self._bound_to(value, depth + 1) if isinstance(value, cst.Name) else ()
        return tuple(".".join([each, *rest]) for each in bound)

    def is_guarded(self, node: cst.CSTNode) -> bool:
        """Whether it is in a `try` that catches a failed import, so that it works as it is."""
        while parent := self.parsed.parents.get(node):
            if isinstance(parent, cst.Try) and parent.body is node:
                caught = (
                    self.parsed.code_of(each.type) if each.type else "Exception" for each in parent.handlers
                )
                if any("ImportError" in each or "NotFound" in each or "Exception" in each for each in caught):
                    return True
            node = parent
        return False
