"""What the packages of an environment have, of the names that were asked about."""

import msgspec


class Member(msgspec.Struct, frozen=True):
    parameters: list[str]  # that it names, if it can be called
    by_import: bool  # whether `import a.b` gives it
    by_from: bool  # whether `from a import b` does


class InstalledNames(msgspec.Struct, frozen=True):
    names: dict[str, Member] = {}  # those that exist
    has_graphviz: bool = True

    def has(self, name: str) -> bool:
        return name in self.names
