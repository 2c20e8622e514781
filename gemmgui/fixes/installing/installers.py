"""Runs pip, conda or rattler, with every download and temporary file in one scratch folder."""

import json
import re
import subprocess
from pathlib import Path

from gemmgui.experiments.observer import Observer
from gemmgui.experiments.pipes import Output
from gemmgui.fixes.installing import sources
from gemmgui.fixes.installing.meter import Meter
from gemmgui.i18n.errors import Cancelled, UserError, reason
from gemmgui.system.exits import describe_exit
from gemmgui.system.helper import helper_command
from gemmgui.system.processes import Child

_FAILURES = {
    "disk": r"no space left|not enough space|disk quota|errno 28\b|os error (28|112)\b|磁盘空间不足",
    "network": r"connection ?(error|refused|reset|aborted|broken)|error sending request|proxyerror|timed out"
    r"|name resolution|dns error|condahttperror|max retries|certificate.verify|network is unreachable"
    r"|(?:http|status|error)\D{0,20}\b(?:403|429|50[0-4])\b|\b(?:403|429|50[0-4]) (?:client|server) error",
}
_NO_VERSIONS = re.compile(r"from versions: (?:none)?\)")
_REFUSED = re.compile(r"Could not fetch URL \S+ (?:403|429|50[0-4]) .*")
_SECONDS_BETWEEN_LOOKS = 0.1


class InstallFailed(UserError):
    """The request was sound, and the network, the disk or an installer let it down."""

    status = 1


class InstallerRefused(InstallFailed):
    """pip or conda refused the request, and neither the network nor the disk was to blame."""


class Installers:
    def __init__(
        self, scratch: Path, variables: dict[str, str], expected_mib: int, observer: Observer
    ) -> None:
        self.variables, self.observer = variables, observer
        self.scratch, self._meter = scratch, Meter(scratch, expected_mib)

    def run(self, command: list[str], given: str = "") -> str:
        """Returns what it printed."""
        Path(self.variables["PIP_LOG"]).unlink(missing_ok=True)
        try:
            child = Child(command, self.variables, stderr=subprocess.STDOUT)
        except OSError as error:
            raise InstallFailed("build.failed", said=reason(error)) from error
        output = Output(child.output, self.observer.output)
        try:
            child.send(given)
            while child.process.poll() is None:
                if self.observer.cancel.wait(_SECONDS_BETWEEN_LOOKS):
                    raise Cancelled
                if download := self._meter.look():
                    self.observer.downloading(download)
        finally:
            child.end()
        said = sources.without_passwords(output.finish().excerpt)
        if child.process.returncode:
            raise _failure(said + self._refusal_by_the_index(said), child.process.returncode)
        return said

    def _refusal_by_the_index(self, said: str) -> str:
        """Finds an index's refusal in pip's log, since pip itself says only that there are no versions."""
        log = Path(self.variables["PIP_LOG"])
        if not (_NO_VERSIONS.search(said) and log.exists()):
            return ""
        refusals = _REFUSED.findall(log.read_text("utf-8", "replace"))
        return sources.without_passwords(f"\n{refusals[-1]}") if refusals else ""

    def rattler(self, action: str, **request: object) -> None:
        """Calls `action`, a function of rattler_helper.py, in a process of its own with these arguments."""
        given = json.dumps({"action": action, "scratch": str(self.scratch), **request})
        self.run(helper_command("fixes.installing.rattler_helper"), given)


def _failure(said: str, status: int) -> InstallFailed:
    lines = [line.strip()[:300] for line in said.splitlines() if line.strip()]
    errors = [line for line in lines if "error" in line.lower() or line.startswith("Caused by")] or lines
    last = errors[-1] if errors else describe_exit(status)
    for kind, words in _FAILURES.items():
        if re.search(words, said, re.IGNORECASE):
            return InstallFailed(f"build.{kind}", said=last)
    return InstallerRefused("build.failed", said=last)
