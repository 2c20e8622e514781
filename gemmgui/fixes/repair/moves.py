"""Exchanges packages by renaming, which is quick, needs no room, and can be taken back from any point."""

import json
import os
from collections.abc import Container, Iterator
from pathlib import Path

from gemmgui.system.files import move_tree, write_atomically

Move = tuple[str, str]  # from, and to
_BYTECODE = "__pycache__"


def plan_exchange(root: Path, outgoing: set[Path], incoming: Path, aside: Path) -> list[Move]:
    """Sets the `outgoing` files aside, and brings in the tree `incoming`. Both trees mirror `root`."""
    leaving = parts_covering(root, outgoing)
    arriving = list(_arrivals(incoming, root, set(leaving)))
    in_the_way = [path for _, path in arriving if os.path.lexists(path) and path not in leaving]
    return [
        *((str(path), str(aside / path.relative_to(root))) for path in leaving + in_the_way),
        *((str(source), str(path)) for source, path in arriving),
    ]


def parts_covering(root: Path, files: set[Path]) -> list[Path]:
    """The fewest paths below `root` that hold these files, and no others but bytecode."""
    return _largest_parts(root, files, {folder for file in files for folder in file.parents})[1]


def _is_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()


def _largest_parts(folder: Path, files: set[Path], folders: set[Path]) -> tuple[bool, list[Path]]:
    """Whether it holds only these files and bytecode, and the fewest paths in it that cover them."""
    is_whole, parts = True, []
    for entry in folder.iterdir():
        is_all, inner = entry in files, list[Path]()
        if entry in folders and _is_folder(entry):
            is_all, inner = _largest_parts(entry, files, folders)
        parts += [entry] if is_all else inner
        is_whole = is_whole and (is_all or entry.name == _BYTECODE)
    return is_whole, parts


def _arrivals(tree: Path, folder: Path, leaving: set[Path]) -> Iterator[tuple[Path, Path]]:
    for entry in tree.iterdir():
        target = folder / entry.name
        if _is_folder(entry) and target.is_dir() and target not in leaving:
            yield from _arrivals(entry, target, leaving)
        else:
            yield entry, target


def merge(tree: Path, into: Path) -> None:
    """Moves one tree into another, which may be on another disk."""
    into.mkdir(parents=True, exist_ok=True)
    for source, target in list(_arrivals(tree, into, set())):
        target.unlink(missing_ok=True)
        move_tree(source, target)


def carry_out(moves: list[Move], list_file: Path) -> None:
    """Lists them first, so that `take_back` knows what may have been moved."""
    write_atomically(list_file, json.dumps(moves).encode())
    for source, target in moves:
        os.makedirs(os.path.dirname(target), exist_ok=True)
        os.rename(source, target)


def take_back(list_file: Path, spared: Container[Path]) -> None:
    """All but the moves to and from `spared`. It can itself be cut off, and run again."""
    for source, target in reversed(json.loads(list_file.read_bytes())):
        is_spared = Path(source) in spared or Path(target) in spared
        if os.path.lexists(target) and not os.path.lexists(source) and not is_spared:
            os.rename(target, source)
    list_file.unlink()
