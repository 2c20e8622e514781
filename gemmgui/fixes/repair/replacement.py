"""Puts staged packages in an environment, and keeps what they replace, so that undo needs no network."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count, dropwhile
from pathlib import Path

from gemmgui.fixes.change import Change
from gemmgui.fixes.installing.stage import sites_in
from gemmgui.fixes.journal import Journal, editing
from gemmgui.fixes.repair import later_work, moves
from gemmgui.fixes.repair.inventory import Inventory
from gemmgui.fixes.repair.staging import packages_of
from gemmgui.i18n.errors import UserError, reason
from gemmgui.i18n.messages import Message, msg
from gemmgui.machine.environments import described_by_files, interpreter_in
from gemmgui.machine.packages import conda_records, every_package_in, files_of_conda_record, packages_by_name
from gemmgui.model.ids import FixId
from gemmgui.model.machine import Environment
from gemmgui.system.files import remove_tree

# Files in the change's folder. The repair stands exactly as long as the last of them exists.
_APPLYING, _UNDOING, _APPLIED = "applying.json", "undoing.json", "applied.json"
_ROOM, _ROOM_BYTES = "room", 1 << 20  # given up when undo begins, so that it works on a full disk


def replace_packages(
    environment: Environment, site: Path, trees: Sequence[Path], remove: Sequence[str]
) -> None:
    """Uses up the trees. Whatever goes wrong, the environment is left as it was."""
    prefix, site = Path(environment.prefix).resolve(), site.resolve()
    root = prefix if site.is_relative_to(prefix) else site
    with editing() as journal:
        folder = next(path for n in count(1) if not os.path.lexists(path := root / f".gemmgui-{n}"))
        change = ReplacedPackages(
            path=str(folder),
            prefix=environment.prefix,
            site=str(site),
            packages=tuple(sorted({package.name for package in packages_of(trees)})),
            conda_packages=tuple(name for tree in trees for name in conda_records(tree)),
        )
        journal.put(change)
        with change.settled_afterwards(journal):
            for tree in trees:
                for staged in sites_in(tree):
                    moves.merge(staged, folder / "new" / site.relative_to(root))
                    remove_tree(staged)
                if root == prefix:  # its commands, and conda's libraries and records
                    moves.merge(tree, folder / "new")
                remove_tree(tree)
            (folder / _ROOM).write_bytes(os.urandom(_ROOM_BYTES))
            change.exchange([*change.packages, *change.conda_packages, *remove], "new", "old", _APPLYING)
            os.replace(folder / _APPLYING, folder / _APPLIED)


@dataclass(frozen=True, kw_only=True)
class ReplacedPackages(Change):
    """Its path is the folder that keeps what was replaced."""

    kind = "packages"
    named = ".gemmgui-*"

    site: str
    packages: tuple[str, ...]  # that it installed
    conda_packages: tuple[str, ...]

    @property
    def fixes(self) -> list[FixId]:
        return [FixId.REPAIR_PACKAGES]

    @property
    def is_complete(self) -> bool:
        return os.path.exists(Path(self.path, _APPLIED)) or not os.path.exists(self.prefix)

    @property
    def description(self) -> Message:
        if not os.path.exists(self.prefix):
            return super().description
        return msg("changes.packages", date=self.date, prefix=self.prefix, names=self.packages)

    @property
    def reach(self) -> list[Message]:
        return [msg("affects.packages", names=self.packages)]

    def exchange(self, names: Collection[str], incoming: str, aside: str, list_name: str) -> None:
        """Sets aside whichever versions of these are installed now, and brings in a tree."""
        folder = Path(self.path)
        outgoing = self._files_of(names, Path(self.site), folder.parent)
        (folder / incoming).mkdir(exist_ok=True)
        planned = moves.plan_exchange(folder.parent, outgoing, folder / incoming, folder / aside)
        moves.carry_out(planned, folder / list_name)

    def _files_of(self, names: Collection[str], site: Path, root: Path) -> set[Path]:
        """Their files, by pip's lists in `site`, and by conda's in `root` for those that came from conda."""
        of_pip = (package.files for package in every_package_in(site) if package.name in names)
        of_conda = (
            files_of_conda_record(record)
            for name, record in conda_records(root).items()
            if name in names and name in self.conda_packages
        )
        return set[Path]().union(*of_pip, *of_conda)

    def revert(self, fix: FixId | None, journal: Journal) -> list[FixId]:
        if fix not in (None, FixId.REPAIR_PACKAGES):
            return []
        if not (applied := Path(self.path, _APPLIED)).exists():
            journal.drop(self)
            return []
        for later in reversed(self._built_upon_by(journal)):
            later.revert(fix, journal)
        with self.settled_afterwards(journal):
            Path(self.path, _ROOM).unlink(missing_ok=True)
            left = self._to_leave()
            self._discard_old(left)
            going = {*self.packages, *self.conda_packages} - left
            self.exchange(going, "old", "undone", _UNDOING)
            applied.unlink()
        return self.fixes if going else []

    def _site_in(self, tree: str) -> Path:
        return Path(self.path, tree, Path(self.site).relative_to(Path(self.path).parent))

    def _to_leave(self) -> set[str]:
        """The packages that undo must not take back, for the sake of what the user has installed since."""
        site, interpreter = Path(self.site), interpreter_in(Path(self.prefix))
        python = described_by_files(interpreter).python_version if interpreter else None
        now, old = (
            Inventory(packages=packages_by_name([each]), python=python)
            for each in (site, self._site_in("old"))
        )
        later = later_work.installed_since(Path(self.path, _APPLIED), site)
        left = later_work.to_leave({*self.packages, *old.packages}, now, old, later)
        # conda's packages were solved as one set.
        return left | set(self.conda_packages) if left & set(self.conda_packages) else left

    def _discard_old(self, names: Collection[str]) -> None:
        old = Path(self.path, "old")
        files = self._files_of(names, self._site_in("old"), old)
        for part in moves.parts_covering(old, files) if files else []:
            remove_tree(part) if part.is_dir() and not part.is_symlink() else part.unlink()

    def left_by_undo(self) -> list[Message]:
        left = self._to_leave() if Path(self.path, _APPLIED).exists() else set()
        return [msg("undo.packages-left", names=sorted(left))] if left else []

    def _built_upon_by(self, journal: Journal) -> list[ReplacedPackages]:
        """The later repairs of this environment, which count on this one's packages or keep them."""
        rows = [each for each in journal.changes(ReplacedPackages) if each.prefix == self.prefix]
        return list(dropwhile(lambda each: each.path != self.path, rows))[1:]

    @contextmanager
    def settled_afterwards(self, journal: Journal) -> Iterator[None]:
        try:
            try:
                yield
            finally:
                self.recover(journal)
        except PermissionError as error:  # Windows will not move a file that a program has loaded
            raise UserError("repair.in-use", path=error.filename) from error
        except OSError as error:
            raise UserError("error.write", path=error.filename or self.path, reason=reason(error)) from error

    def recover(self, journal: Journal) -> None:
        folder = Path(self.path)
        if (folder / _APPLIED).exists():
            self._take_back(folder / _UNDOING, "old", "undone")
            remove_tree(folder / "undone")
        elif os.path.exists(self.prefix):  # one that is out of reach, as on an unplugged disk, keeps its row
            self._take_back(folder / _APPLYING, "old", "new")
            remove_tree(folder)
            journal.drop(self)

    def _take_back(self, list_file: Path, *trees: str) -> None:
        """Puts the old packages back. After a kill, the user may have run pip to mend what was half moved."""
        if list_file.exists():
            site = Path(self.site)
            theirs = {each.name for each in later_work.installed_since(list_file, site)}
            moves.take_back(list_file, later_work.paths_of(theirs, site, list(map(self._site_in, trees))))
