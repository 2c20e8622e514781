"""Hides this machine's own CUDA toolkit from the tests, since few users have one."""

import ctypes
import os
import shutil
import subprocess
import sys
from glob import glob
from pathlib import Path

import pytest

_NEW_MOUNTS, _NEW_USERS = 0x20000, 0x10000000
_BIND, _ALL_PRIVATE = 0x1000, 0x44000


def toolkit_folders():
    return {os.path.realpath(folder) for folder in glob("/usr/local/cuda*") if os.listdir(folder)}


def has_toolkit():
    return bool(toolkit_folders() or shutil.which("ptxas"))


def hide_toolkit():
    """Covers it up for this process and its children, in a mount namespace of their own.

    With a toolkit, TensorFlow finds ptxas and libdevice, and never prints the warnings that users see.
    Call this before any thread starts. Where namespaces are forbidden, the toolkit stays in view.
    """
    if sys.platform != "linux" or not has_toolkit():
        return
    libc, user, group = ctypes.CDLL(None), os.getuid(), os.getgid()
    if libc.unshare(_NEW_MOUNTS | (_NEW_USERS if user else 0)):
        return
    if user:
        Path("/proc/self/setgroups").write_text("deny")
        Path("/proc/self/uid_map").write_text(f"{user} {user} 1")
        Path("/proc/self/gid_map").write_text(f"{group} {group} 1")
    if libc.mount(None, b"/", None, _ALL_PRIVATE, None):  # or the next mounts would show outside
        return
    for folder in toolkit_folders():
        libc.mount(b"none", os.fsencode(folder), b"tmpfs", 0, None)
    if ptxas := shutil.which("ptxas"):
        libc.mount(os.fsencode(os.devnull), os.fsencode(ptxas), None, _BIND, None)


def on_a_small_disk(folder, mib, steps, *arguments):
    """The command that runs these shell steps in `folder`, on a disk that only they can see."""
    alone = ["unshare", "--map-root-user", "--mount"]
    if subprocess.run([*alone, "true"]).returncode:
        pytest.skip("this system forbids mount namespaces")
    folder.mkdir()
    mount = f'mount -t tmpfs -o size={mib}m none "$0" && cd "$0" || exit\n'
    return [*alone, "sh", "-c", mount + steps, folder, *arguments]
