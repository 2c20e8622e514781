"""The chain from the card to the user's program. A link is ticked only if something showed it to work."""

from gemmgui.diagnosis.engine import rules_of
from gemmgui.i18n.messages import tr
from gemmgui.machine.frameworks import build_of
from gemmgui.model.ids import Cause, Device, Link
from gemmgui.model.report import Report
from gemmgui.output.glance import Line
from gemmgui.output.memory_bar import memory_left
from gemmgui.output.theme import Tone


def chain(report: Report) -> list[Line]:
    """A line for each link from the card to the program. Empty if nothing is known of any."""
    broken, working, facts = _broken(report), _working(report), _facts(report)
    if not broken and not working:
        return []
    stopped = {Link.PROGRAM: Tone.WARNING} if report.script and report.script.broke_off else {}
    tones = {**dict.fromkeys(working, Tone.GOOD), **stopped, **broken}
    return [
        Line(
            tones.get(link, Tone.WAITING),
            tr(f"link.{link.value}", framework=report.framework.label),
            facts[link],
        )
        for link in Link
    ]


def _broken(report: Report) -> dict[Link, Tone]:
    """The first finding breaks its link, and the others put theirs in doubt."""
    broken: dict[Link, Tone] = {}
    later = (each for each in report.findings[1:] if each.cause is not Cause.NO_GPU)  # which is no fault
    for finding in (*report.findings[:1], *later):
        is_in_the_code = finding.cause is Cause.GPU_HIDDEN and report.hints
        link = Link.PROGRAM if is_in_the_code else rules_of(finding.cause).breaks
        broken.setdefault(link, Tone.WARNING if broken else Tone.BAD)
    return broken


def _working(report: Report) -> set[Link]:
    runs = [run for run in (report.test, report.script, *(each.run for each in report.trials)) if run]
    if any(run.passed_on_gpu for run in runs):
        working = set(Link) - {Link.PROGRAM}
    else:
        shown = {
            Link.CARD: report.machine and report.machine.has_card,
            Link.DRIVER: any(run.cuda_devices or run.device is Device.GPU for run in runs),
            Link.TENSORFLOW: any(run.tensorflow or run.built_with_cuda is not None for run in runs),
        }
        working = {link for link, is_shown in shown.items() if is_shown}
    return working | ({Link.PROGRAM} if report.script and report.script.passed else set())


def _facts(report: Report) -> dict[Link, str]:
    """A word or a version for each link, or nothing where none is known."""
    machine, environment, log, run = report.machine, report.environment, report.log, report.run
    if not machine or not run:  # the error's text is all that there is
        cards = [gpu.name for gpu in log.gpus] if log else []
        driver, cuda, tensorflow = (log.driver, log.cuda, log.tensorflow) if log else (None, None, None)
    else:
        cards = [each.name for each in (run.gpu, *machine.gpus, *machine.cards) if each]
        driver, tensorflow = (
            machine.driver,
            environment.frameworks.get(report.framework) if environment else None,
        )
        build = (
            build_of(report.framework, environment, machine.system)
            if environment and machine.has_card
            else None
        )
        cuda = run.log.cuda or (build.cuda if build else None)
    left = memory_left(report)
    program = "untried" if not report.script else "failed" if report.script.broke_off else "ran"
    return {
        Link.CARD: (cards[0] or "").removeprefix("NVIDIA ") if cards else "",
        Link.DRIVER: driver or "",
        Link.CUDA: cuda or "",
        Link.TENSORFLOW: tensorflow or "",
        Link.MEMORY: tr("bar.left", size=left) if left is not None else "",
        Link.PROGRAM: tr(f"link.program-{program}"),
    }
