"""select-gpu and use-cpu: where TensorFlow computes."""

from gemmgui.compatibility import known_bad
from gemmgui.diagnosis.model import Facts
from gemmgui.experiments.model import Setting
from gemmgui.fixes import snippets
from gemmgui.machine.model import Gpu
from gemmgui.machine.visibility import VISIBLE
from gemmgui.messages import msg, tr
from gemmgui.report import Offer
from gemmgui.shell import command_line


def _undo_command(facts: Facts, fix: str) -> str:
    assert facts.environment
    return command_line(["gemmgui", "undo", fix, "--python", facts.environment.python], facts.system)


def _promise(facts: Facts, gpu: Gpu) -> tuple[bool, bool, int]:
    build, capability = facts.release, gpu.capability
    too_new = known_bad("gpu-too-new", cuda=facts.cuda, tensorflow=facts.tensorflow, capability=capability)
    too_old = build and capability and not build.has_code(capability)
    return not (too_new or too_old), not gpu.crowded, gpu.free_mib or 0


def propose_gpus(facts: Facts) -> list[Offer]:
    """One for each card that may be used, the most promising first."""
    assert facts.machine
    fix, in_job = "select-gpu", facts.machine.in_job
    granted = [device.uuid for device in facts.run.cuda_devices] if facts.run else []
    cards = [gpu for gpu in facts.machine.gpus if not gpu.lost and (not in_job or gpu.uuid in granted)]
    offers = []
    for gpu in sorted(cards, key=lambda gpu: _promise(facts, gpu), reverse=True):
        if gpu.uuid:
            notice = tr("notice.gpu-absent", gpu=gpu.label, command=_undo_command(facts, fix))
            setting = Setting(fix, gpu.uuid, facts.installation.variables.get(VISIBLE), in_job, notice=notice)
            names = {"gpu": gpu.label, "index": gpu.index}
            texts = msg("title.select-gpu", **names), msg(f"change.{fix}", **names), msg(f"cost.{fix}")
            offers.append(Offer(fix, *texts, snippets.visible_devices(gpu.uuid), [setting], gpu.uuid))
    return offers


def propose_cpu(facts: Facts) -> list[Offer]:
    assert facts.machine
    fix = "use-cpu"
    if not facts.has_card and facts.machine.nvml_error in (None, "absent", "not-loaded"):
        return []
    notice = tr("notice.use-cpu", command=_undo_command(facts, fix))
    setting = Setting(fix, replaces=facts.installation.variables.get(VISIBLE), notice=notice)
    code = snippets.visible_devices("-1")
    return [Offer(fix, msg(f"fix.{fix}"), msg(f"change.{fix}"), msg(f"cost.{fix}"), code, [setting])]
