"""What a log says, as plain data."""

from dataclasses import dataclass, field

from gemmgui.machine.model import Gpu


@dataclass
class Sign:
    """One place where a pattern matched. Its kinds are the keys of `patterns.PATTERNS`."""

    kind: str
    values: list[str]
    line: str
    position: int


@dataclass
class LogFacts:
    signs: list[Sign] = field(default_factory=list)  # in the order of the log
    excerpt: str = ""  # all of a usual log; the start and end of a long one
    framework: str | None = None  # tensorflow, pytorch or jax
    system: str | None = None
    tensorflow: str | None = None
    python: str | None = None
    cuda: str | None = None
    cudnn: str | None = None
    driver: str | None = None
    gpus: list[Gpu] = field(default_factory=list)  # the one that was used comes first
    granted_mib: int | None = None  # what TensorFlow created its device with
    missing: list[str] = field(default_factory=list)
    shapes: list[tuple[int, int, int]] = field(default_factory=list)  # m, n, k
    prefixes: list[str] = field(default_factory=list)  # folders of the environment that ran
    pause_seconds: int | None = None
    user_file: str | None = None
    user_line: int | None = None

    def all(self, *kinds: str) -> list[Sign]:
        return [sign for sign in self.signs if sign.kind in kinds]

    def has(self, *kinds: str) -> bool:
        return any(sign.kind in kinds for sign in self.signs)

    def value(self, *kinds: str) -> str | None:
        return next((sign.values[0] for sign in self.all(*kinds) if sign.values), None)

    def lines(self, *kinds: str) -> list[str]:
        return list(dict.fromkeys(sign.line for sign in self.all(*kinds)))[:4]

    def last(self, *kinds: str) -> int:
        """The position of the last sign of these kinds, or -1."""
        return max((sign.position for sign in self.all(*kinds)), default=-1)
