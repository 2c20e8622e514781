"""A file that the program needs and that is not there, which is no bug in it."""

import ntpath
import re

from gemmgui.diagnosis.case import Case, ProgramCase
from gemmgui.diagnosis.mismatches import final_traceback
from gemmgui.i18n.messages import msg
from gemmgui.model.finding import Clue, advice

_NAMES_A_FILE = re.compile(
    r"name = '(.+?)', errno = 2"  # HDF5
    r"|(?:\[(?:Errno 2|WinError [23])\] [^:']*|No such file): b?'(.+?)'"
    r"|\[Errno 2\] File b?'?(.+?)'? does not exist|File b?'(.+?)' does not exist"  # pandas
    r"|(?:FileNotFound|OS)Error: (.+) not found\.$"  # NumPy
    r"|No file or directory found at (.+)|File not found: filepath=(.+?)\. Please"  # Keras
    r"|NotFoundError: (?:\{\{.*?\}\} |NewRandomAccessFile failed to Create/Open: )?(.+?)"
    r" ?[;:] (?:No such file|The system)"
    r"|Could not find directory (.+)|Failed to find any matching files for (.+)"
)
_FAILED_DOWNLOAD = re.compile(r"URL fetch failure on (https?://\S+?):? |(urlopen error|HTTP Error \d+)")
_WEIGHTS = re.compile(r"(?i)\.(?:h5|hdf5|keras|ckpt|pb|weights|pth?)\b|checkpoint")


def missing_data(case: Case, error: str) -> Clue | None:
    if download := _FAILED_DOWNLOAD.search(error):
        summary = msg("no-data.download", address=download[1]) if download[1] else msg("no-data.network")
        return Clue(summary=summary, steps=(advice("step.download-by-hand"),))
    # The quoted line is cut short, and a path may be long.
    found = _NAMES_A_FILE.search(final_traceback(case.log.excerpt).strip().rpartition("\n")[2])
    if not (found := found or _NAMES_A_FILE.search(error)):
        return None
    path = next(filter(None, found.groups())).replace("\\\\", "\\")
    project = case.setup.project if isinstance(case, ProgramCase) else None
    name = ntpath.basename(path.rstrip("/\\"))
    place = (project.folder / path).absolute() if project else path
    summary = msg("no-data.weights" if _WEIGHTS.search(name) else "no-data.file", name=name, path=place)
    return Clue(summary=summary, steps=(advice("step.get-data", name=name), advice("step.correct-path")))
