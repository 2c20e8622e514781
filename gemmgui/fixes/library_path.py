"""library-path: an environment finds the CUDA files that are on the machine already."""

import os
from pathlib import Path

from gemmgui.diagnosis.model import Facts
from gemmgui.experiments.model import Setting
from gemmgui.fixes import snippets
from gemmgui.machine.activation import activation_folders
from gemmgui.machine.environments import same_folder
from gemmgui.messages import msg, tr
from gemmgui.report import Offer


def _files(facts: Facts) -> list[str]:
    """Copies of what is not found; failing that, other copies of what is, which may be the wrong version."""
    libraries = facts.installation.libraries
    unfound = [each.elsewhere for each in libraries if each.needs_activation or not each.found]
    others = [each.elsewhere for each in libraries if each.found and each.elsewhere]
    found = [each.found for each in libraries if each.found]
    different = [file for file in others if not any(same_folder(file, each) for each in found)]
    return list(filter(None, unfound)) or different


def _libdevice(facts: Facts, folders: list[str]) -> Path | None:
    """One from an unrelated toolkit may be too new for this TensorFlow to read."""
    assert facts.environment
    if not facts.installation.libdevice:
        return None
    file = Path(facts.installation.libdevice)
    in_use = [Path(each.found).parent for each in facts.installation.libraries if each.found]
    toolkit = file.parents[2] if file.parent.parent.name == "nvvm" else file.parent
    belongs = any(folder.is_relative_to(toolkit) for folder in [*map(Path, folders), *in_use])
    return file if belongs or file.is_relative_to(facts.environment.prefix) else None


def propose(facts: Facts) -> list[Offer]:
    assert facts.environment
    fix, files = "library-path", _files(facts)
    folders = [os.path.dirname(file) for file in files]
    own = [str(folder) for folder in activation_folders(facts.environment) if folder.is_dir()]
    activated = facts.trial_of("activate")
    if facts.system == "windows" and (set(folders) & set(own) or (activated and activated.run.tensorflow)):
        folders = own + folders  # those libraries need their neighbours, such as zlib
    folders = list(dict.fromkeys(folders))
    setting = Setting(fix, libraries=files, folders=folders, notice=tr("notice.libraries-gone"))
    libdevice = _libdevice(facts, folders)
    if libdevice and libdevice.parent.parent.name == "nvvm":
        setting.cuda_data = str(libdevice.parents[2])
    elif libdevice:
        setting.libdevice = str(libdevice)
    shown = folders or ([str(libdevice)] if libdevice else [])
    # The test does not use libdevice, so that alone is no cure for a test that failed.
    if not folders and not (libdevice and (not facts.run or facts.run.passed_on_gpu)):
        return []
    code = snippets.library_path(folders, facts.system) if folders else ""
    change = msg(f"change.{fix}", folders=shown)
    return [Offer(fix, msg(f"fix.{fix}"), change, msg(f"cost.{fix}"), code, [setting])]
