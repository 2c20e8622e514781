"""manifest.json, which says what format the rest of a bundle has."""

import msgspec

FORMAT = 4


class Manifest(msgspec.Struct, frozen=True, kw_only=True):
    format: int
    gemmgui: str = ""
    created: str = ""
    language: str = ""
    files: tuple[str, ...] = ()
