"""Tells whether a file that a correction wrote has been changed since."""

import hashlib
import os
from pathlib import Path


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def has_digest(file: Path, sha256: str) -> bool:
    return os.path.isfile(file) and digest(file.read_bytes()) == sha256
