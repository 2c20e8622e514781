"""Lets a library's cache keep what it downloads, so that no later rehearsal or run fetches it again.

The download goes to the twin like anything else. Once it is complete, the app is told to add it to the real
cache, so that a rehearsal that is ended leaves no half of one, and nothing that was there is ever replaced.
"""

import os

from . import record, twin
from .patching import Call, step_in_later
from .twin import raw

_DOWNLOADERS = {
    r"(?:.*\.)?(?:tf_)?keras\.(?:src\.)?utils\.(?:data|file)_utils": "get_file",
    r"torch\.hub": "load_state_dict_from_url",
    r"huggingface_hub\.file_download": "hf_hub_download",
    r"tensorflow_datasets\.core\.dataset_builder": "DatasetBuilder.download_and_prepare",
    r"tensorflow_hub\.resolver": "atomic_download",
}
_VARIABLES = ("KERAS_HOME", "TORCH_HOME", "HF_HOME", "TFDS_DATA_DIR", "TFHUB_CACHE_DIR")
_USUAL_FOLDERS = ("~/.keras", "~/.cache/torch", "~/.cache/huggingface", "~/tensorflow_datasets")


def _caches() -> "list[str]":
    named = [os.environ[name] for name in _VARIABLES if os.environ.get(name)]
    folders = [*named, *_USUAL_FOLDERS, os.path.join(os.environ["TMPDIR"], "tfhub_modules")]
    return [twin.resolve(os.path.abspath(os.path.expanduser(each))) for each in folders]


def _additions(folder: str) -> "set[str]":
    """The entries that only the twin has, a whole new folder counting as its own entries do."""
    found = set()
    for name in raw.listdir(twin.stand_in(folder)) if twin.is_folder(twin.stand_in(folder)) else []:
        entry = os.path.join(folder, name)
        found |= _additions(entry) | (set() if twin.status(entry) else {entry})
    return found


def _download(call: Call) -> object:
    import shutil

    before = set().union(*map(_additions, _caches()))  # type: set[str]
    result = call.run()
    added = set().union(*map(_additions, _caches())) - before  # type: set[str]
    for real in (each for each in added if os.path.dirname(each) not in added):
        kept = twin.draft()  # out of reach of the program, which may go on to change it
        if twin.is_folder(twin.stand_in(real)):
            shutil.copytree(twin.stand_in(real), kept, symlinks=True)
        else:
            shutil.copy2(twin.stand_in(real), kept, follow_symlinks=False)
        record.tell("downloaded", copy=kept, path=real)
    return result


def install() -> None:
    for pattern, name in _DOWNLOADERS.items():
        step_in_later(pattern, {name: _download})
