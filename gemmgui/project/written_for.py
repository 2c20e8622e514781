"""The packages that a program was written for: those that it declares, and else those of its year."""

from dataclasses import dataclass, field

from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from gemmgui.machine.compatibility import table, version


@dataclass(frozen=True, kw_only=True)
class WrittenFor:
    year: int | None = None
    declared: dict[str, SpecifierSet] = field(default_factory=dict, hash=False)

    @property
    def _of_its_year(self) -> dict[str, str]:
        """The last versions of the first year in the table that is not before its own."""
        years = table("years")["years"]
        later = [each for each in sorted(years) if self.year and int(each) >= self.year]
        return dict(years[later[0]]) if later else {}

    @property
    def pinned_tensorflow(self) -> str | None:
        """The release that it declares, if it names just one."""
        exact = (each for each in self.declared.get("tensorflow", ()) if each.operator in ("==", "~="))
        return next((each.version.removesuffix(".*") for each in exact), None)

    @property
    def tensorflow(self) -> str | None:
        return self.pinned_tensorflow or self._of_its_year.get("tensorflow")

    def suits(self, tensorflow: str | None) -> bool:
        """Whether this is the release that it pins, or else of the generation that it was written for."""
        if self.pinned_tensorflow:
            return version(tensorflow, 2) == version(self.pinned_tensorflow, 2)
        own = version(self.tensorflow, 2)
        is_of_its_time = version(tensorflow, 1) == own[:1] and (
            own < (2,) or version(tensorflow, 2) < (2, 16)
        )
        return not own or is_of_its_time

    def requirement(self, package: str, tensorflow: str) -> str | None:
        """The package with its bound beside this release. None if the program's time does not bind it."""
        name = canonicalize_name(package)
        if name in self.declared and (not self.pinned_tensorflow or self.suits(tensorflow)):
            return f"{name}{self.declared[name]}"
        is_of_its_year = version(tensorflow, 2) == version(self._of_its_year.get("tensorflow"), 2)
        last = self._of_its_year.get(name) if is_of_its_year else None
        return last and f"{name}<={last}"
