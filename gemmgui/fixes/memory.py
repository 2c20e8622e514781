"""memory-growth and memory-limit: TensorFlow leaves the maths libraries room."""

from gemmgui.diagnosis.model import Facts
from gemmgui.experiments.model import Setting
from gemmgui.fixes import snippets
from gemmgui.messages import msg
from gemmgui.report import Offer

_MOST_LEFT_FREE_MIB = 2048
_STEP_MIB = 64


def propose_growth(facts: Facts) -> list[Offer]:
    fix = "memory-growth"
    setting = Setting(fix, replaces=facts.installation.variables.get("TF_FORCE_GPU_ALLOW_GROWTH"))
    code = snippets.memory_growth(facts.tensorflow)
    return [Offer(fix, msg(f"fix.{fix}"), msg(f"change.{fix}"), msg(f"cost.{fix}"), code, [setting])]


def propose_limit(facts: Facts, limit_mib: int | None = None) -> list[Offer]:
    """Half of what is free, or on a large card all but 2 GB of it."""
    fix, free, total = "memory-limit", facts.gpu.free_mib, facts.gpu.total_mib
    if free is None or not total:
        return []
    limit = limit_mib or max(free // 2, free - _MOST_LEFT_FREE_MIB) // _STEP_MIB * _STEP_MIB
    if not limit:
        return []
    setting = Setting(fix, limit_mib=limit, fraction=round(limit / total, 4))
    code = snippets.memory_limit(facts.tensorflow, limit, round(limit / total, 2))
    title, change = msg("title.memory-limit", limit=limit), msg(f"change.{fix}", limit=limit, free=free)
    return [Offer(fix, title, change, msg(f"cost.{fix}"), code, [setting])]
