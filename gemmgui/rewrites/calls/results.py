"""The names under which Keras records a metric. A callback that finds no such name only warns."""

import re

from gemmgui.i18n.messages import msg
from gemmgui.machine.compatibility import version
from gemmgui.rewrites.calls.call import Call

# What a program asks for, and the name that Keras recorded up to 2.2. Later releases record what is asked.
_OLD_NAMES = {
    "accuracy": "acc",
    "mae": "mean_absolute_error",
    "mape": "mean_absolute_percentage_error",
    "mse": "mean_squared_error",
    "msle": "mean_squared_logarithmic_error",
}
_QUOTE = "['\"]"


def _is_of_later_keras(call: Call) -> bool:
    return call.is_in_a_keras_program and version(call.target.tensorflow) >= (2,)


def _reads_only_the_old_name(call: Call, asked: str, old: str) -> bool:
    key, says = rf"(?:weighted_)?{old}", call.reading.says
    looked_up = rf"(?:[\w\])]\[|get\(|monitor *= *){_QUOTE}{key}{_QUOTE}"
    reads_old = says(rf"{looked_up}|{_QUOTE}val_{key}{_QUOTE}|\{{(?:val_)?{key}[:}}]")
    reads_new = says(rf"{_QUOTE}val_{asked}{_QUOTE}|(?:history|logs)(?:\[|\.get\(){_QUOTE}{asked}")
    return reads_old and not reads_new


def old_names(call: Call) -> None:
    """Asks for a metric by the name that the program reads, which keeps every use of that name."""
    if call.method != "compile" or not _is_of_later_keras(call):
        return
    read = {asked: old for asked, old in _OLD_NAMES.items() if _reads_only_the_old_name(call, asked, old)}
    for asked, old in read.items():
        for metrics in filter(None, (call.argument(2, "metrics"), call.keyword("weighted_metrics"))):
            code = call.code(metrics)
            if (changed := re.sub(rf"({_QUOTE}){asked}\1", rf"\1{old}\1", code)) != code:
                call.set_value(metrics, changed)
                call.note(msg("edit.result-name", name=old))
                call.target.misreads = True


def weighted_monitor(call: Call) -> None:
    """Outside graphs, "weighted_" now goes only before a metric that is also asked for unweighted."""
    monitor = call.keyword("monitor")
    if not monitor or not _is_of_later_keras(call) or call.target.route.graphs:
        return
    watched, says = call.literal(monitor), call.reading.says
    for asked, old in _OLD_NAMES.items():
        listed = rf" *= *\[[^\]]*{_QUOTE}(?:{asked}|{old}){_QUOTE}"
        is_watched = watched in (f"weighted_{old}", f"val_weighted_{old}")
        if is_watched and says(f"weighted_metrics{listed}") and not says(rf"\bmetrics{listed}"):
            call.set_value(monitor, call.code(monitor).replace("weighted_", ""))
            call.note(msg("edit.weighted-name"))
            call.target.misreads = True
            return
