"""Takes out of today's JSON what later formats added, so that the rest can be compared with a kept file."""

import json

from gemmgui.bundle import format_4

_ADDED_BY_4 = (
    "hurdles",
    "failing_line",
    "is_downloaded",
    "is_applied",
    "is_of_host_memory",
    "is_partial",
    "reached_end",
    "unchecked",
    "full_run_failed",
    "follows",
)


def without_entries(text):
    """Parses JSON, less `entry`, `pytorch` and `failing_line`, which earlier formats lack."""

    def older(fields):
        for name in ("entry", "pytorch", "failing_line"):
            assert fields.pop(name, None) is None
        return fields

    return json.loads(text, object_hook=older)


def _diff_of(change):
    lines = [f"# {change['place']['english']}"] if change["place"] else []
    lines += [f"- {line}" for line in change["before"].splitlines()]
    return "\n".join(lines + [f"+ {line}" for line in change["after"].splitlines()])


def as_format_3(story):
    """The text that format 3 would hold of it."""

    def older(fields):
        if "reached_end" in fields:
            del fields["folder"]
        fields.pop("pytorch", None)
        if "recap" in fields:
            fields["notes"] = [*fields.pop("to_do"), *fields.pop("recap"), *fields["notes"]]
        if "is_partial" in fields:
            fields["code"] = "\n".join(filter(None, [*map(_diff_of, fields.pop("changes")), fields["code"]]))
        return {name: value for name, value in fields.items() if name not in _ADDED_BY_4}

    return json.dumps(json.loads(format_4.encode(story), object_hook=older))
