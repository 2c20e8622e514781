"""Works out which folder a program is meant to start in, from the paths that it names."""

import ast
import os
from collections.abc import Sequence
from pathlib import Path

from gemmgui.project.needs import own_sources
from gemmgui.project.run_configurations import configured_folder
from gemmgui.project.source import Source

_PARENTS_SEARCHED = 2
_LONGEST_PATH, _MOST_PATHS = 250, 500


def _could_be_a_path(text: str) -> bool:
    """Whether it could name a file of the program's, which "..", "/" and a bare drive do not."""
    has_a_name = bool(os.path.splitdrive(text)[1].strip("./\\ "))
    return has_a_name and len(text) <= _LONGEST_PATH and text.isprintable()


def paths_named(source: Source) -> list[str]:
    """Every text in its code that could be one."""
    texts = (node.value for node in source.nodes if isinstance(node, ast.Constant))
    named = dict.fromkeys(text for text in texts if isinstance(text, str) and _could_be_a_path(text))
    return list(named)[:_MOST_PATHS]


def _found_from(folder: Path, paths: Sequence[str]) -> int:
    """Scores a folder. A path counts if its own folder is found from there, and twice if it is too."""
    relative = [each for each in paths if _could_be_a_path(each) and not os.path.isabs(each)]
    folders = [os.path.dirname(each.rstrip("/\\")) for each in relative]
    return sum(2 for each in relative if os.path.exists(folder / each)) + sum(
        os.path.isdir(folder / each) for each in folders if _could_be_a_path(each)
    )


def working_folder(entry: Source, arguments: Sequence[str], here: Path | None) -> Path:
    """The one from which most of its arguments are found, and then most of the paths in its code and modules.

    Where nothing tells, it is the user's own if the script lies within it. A notebook starts beside itself.
    """
    own, given = entry.path.parent, [here.absolute()] if here else []
    is_within = any(own.is_relative_to(each) for each in given) and not entry.is_notebook
    above = [] if entry.is_notebook else list(own.parents)[:_PARENTS_SEARCHED]
    configured = filter(None, [configured_folder(entry.path)])
    candidates = [*(given if is_within else []), *configured, own, *given, *above]
    is_further_down = not set(given).isdisjoint(own.parents)  # and only then is it worth reading its modules
    modules = own_sources(entry, {})[1:] if is_further_down else []
    words, named = [word.rpartition("=")[2] for word in arguments], paths_named(entry)
    everywhere = [*named, *(path for module in modules for path in paths_named(module))]
    with_a_folder = [each for each in everywhere if "/" in each or "\\" in each][:_MOST_PATHS]

    def evidence(folder: Path) -> tuple[int, int, int]:
        """A bare word, such as "train" or "data", may name a folder by chance, so it counts last."""
        is_a_guess = folder in above and folder not in given
        return (
            _found_from(folder, words),
            _found_from(folder, with_a_folder),
            0 if is_a_guess else _found_from(folder, named),
        )

    return max(candidates, key=evidence)
