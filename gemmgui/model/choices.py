"""What the user says of a fix that they name or agree to."""

from dataclasses import dataclass

ANY_RELEASE = "any"


@dataclass(frozen=True, kw_only=True)
class Choices:
    """What the user has chosen about a fix. Each field is an option of `gemmgui fix`."""

    gpu: str | None = None  # a UUID, or nvidia-smi's index
    pid: int | None = None
    limit: int | None = None  # in MiB
    folder: tuple[str, ...] = ()
    prefix: str | None = None
    add: tuple[str, ...] = ()
    kernel: bool = False
    mirror: bool = False  # download from the one in China
    tensorflow: str | None = None  # the release that a course names, or ANY_RELEASE
