"""The result of a check, an explained log or a script's run: what is shown, printed and put in a bundle."""

from dataclasses import asdict, dataclass, field
from typing import Any

from gemmgui import SCHEMA
from gemmgui.diagnosis.model import Finding
from gemmgui.experiments.model import CudaCheck, Hint, Run, Setting, Trial
from gemmgui.logs.model import LogFacts
from gemmgui.machine.model import Environment, Gpu, Installation, Machine
from gemmgui.messages import Message, msg


@dataclass
class Offer:
    """A fix, worked out for this machine."""

    id: str
    title: Message  # names the change, and labels the button
    change: Message
    cost: Message
    code: str = ""  # what does the same in the user's own script or terminal
    settings: list[Setting] = field(default_factory=list)  # more than one if it passed only with others
    gpu: str | None = None
    pid: int | None = None
    started: float | None = None  # with the pid, it identifies a process
    path: str | None = None
    trial: str | None = None  # passed or failed

    @property
    def fixes(self) -> list[str]:
        return [setting.id for setting in self.settings] or [self.id]


@dataclass
class Report:
    verdict: str  # ok, problem or unknown
    findings: list[Finding] = field(default_factory=list)
    offers: list[Offer] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    ruled_out: list[Message] = field(default_factory=list)
    harmless: list[Message] = field(default_factory=list)
    test: Run | None = None
    script: Run | None = None
    trials: list[Trial] = field(default_factory=list)
    log: LogFacts | None = None
    machine: Machine | None = None
    environment: Environment | None = None
    installation: Installation | None = None
    settings: list[Setting] = field(default_factory=list)
    cuda_check: CudaCheck | None = None
    hints: list[Hint] = field(default_factory=list)

    @property
    def headline(self) -> Message:
        if self.findings:
            return self.findings[0].summary
        if run := self.script:
            return msg(
                f"headline.script-{run.device or 'unseen'}"
                if run.status == "passed"
                else f"headline.script-{run.status}"
            )
        if not self.test and not self.log:
            return msg("headline.untested")
        if not self.test:
            return msg(f"headline.log-{self.verdict}")
        if self.test.status != "passed":
            return msg("headline.unexplained")
        gpu = self.test.gpu or Gpu()
        return msg(f"headline.passed-{self.test.device}", gpu=gpu.label)


def _run_json(run: Run | None) -> dict[str, Any] | None:
    if run is None:
        return None
    keys = ("device", "step", "error", "exit_code", "seconds", "shapes", "skipped")
    status = "failed" if run.status == "stopped" else run.status
    extra = {"stopped": run.status == "stopped", "gpu": run.gpu and run.gpu.uuid, "taken_mib": run.taken_mib}
    return {"status": status, **{key: getattr(run, key) for key in keys}, **extra}


def offers_json(offers: list[Offer]) -> list[dict[str, Any]]:
    """Fixes that passed only together get a row each, which names the others under "with"."""
    return [
        {
            "id": fix,
            "trial": offer.trial,
            "gpu": offer.gpu if fix in ("select-gpu", offer.id) else None,
            "pid": offer.pid,
            "with": [other for other in offer.fixes if other != fix],
            **{key: str(getattr(offer, key)) for key in ("title", "change", "cost", "code")},
        }
        for offer in offers
        for fix in offer.fixes
    ]


def _finding_json(finding: Finding) -> dict[str, Any]:
    return {
        "cause": finding.cause,
        "confidence": finding.confidence,
        "summary": str(finding.summary),
        "evidence": [*map(str, finding.evidence), *finding.lines],
        "why": str(finding.why),
        "steps": list(map(str, finding.steps)),
    }


def to_json(report: Report) -> dict[str, Any]:
    """The documented form, in the current language."""
    log = report.log and {
        key: value for key, value in asdict(report.log).items() if key not in ("signs", "excerpt")
    }
    parts = {key: getattr(report, key) for key in ("machine", "environment", "installation", "cuda_check")}
    return {
        "schema": SCHEMA,
        "verdict": report.verdict,
        "summary": str(report.headline),
        "findings": list(map(_finding_json, report.findings)),
        "test": _run_json(report.script or report.test),
        "fixes": offers_json(report.offers),
        **{key: list(map(str, getattr(report, key))) for key in ("notes", "ruled_out", "harmless")},
        "probe": _run_json(report.test),
        "trials": [
            {"fixes": each.fixes, "passed": each.passed, "run": _run_json(each.run)} for each in report.trials
        ],
        "applied": [setting.id for setting in report.settings],
        "hints": [{"file": hint.file, "line": hint.line, "text": str(hint.message)} for hint in report.hints],
        "log": log,
        **{key: value and asdict(value) for key, value in parts.items()},
    }
