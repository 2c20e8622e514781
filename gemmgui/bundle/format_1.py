"""Turns story.json of format 1 into format 2. That checks every type, and ignores what is left over."""

from typing import Any

Fields = dict[str, Any]
_STAGES = ("load", "find", "reserve", "multiply", "check", "convolve")
_VARIATIONS = ("activate", "unhide")


def migrated(story: Fields) -> Fields:
    story = dict(_with_english(story))
    return story | {name: story[name] and _report(story[name]) for name in ("first", "retest", "script")}


def _with_english(value: Any) -> Any:
    """Adds each message's English, which format 1 did not keep. The translations still have them all."""
    if isinstance(value, list):
        return list(map(_with_english, value))
    if not isinstance(value, dict):
        return value
    fields = {name: _with_english(each) for name, each in value.items()}
    return fields | {"english": ""} if fields.keys() == {"id", "values"} else fields


def _report(report: Fields) -> Fields:
    # A test that ran to its end on the CPU, beside a card, was stored as having failed.
    test = report["test"] and _run(report["test"])
    fell_back = bool(test and test["status"] == "failed" and test["device"] == "cpu" and not test["error"])
    return report | {
        "findings": [each | {"steps": list(map(_advice, each["steps"]))} for each in report["findings"]],
        "offers": [each | {"fixes": _fixes(each), "on_program": False} for each in report["offers"]],
        "test": test | {"status": "passed"} if fell_back else test,
        "fell_back": fell_back,
        "script": report["script"] and _run(report["script"]),
        "installation": report["installation"] and report["installation"] | {"requirements": []},
        "program": None,
        "trials": list(map(_trial, report["trials"])),
        "settings": list(map(_setting, report["settings"])),
    }


def _run(run: Fields) -> Fields:
    return run | {
        "stages": ["script"] if run["step"] == "script" else _STAGES,
        "stage": run["step"],
        "marks": [each | {"stage": each["step"]} for each in run["marks"]],
    }


def _trial(trial: Fields) -> Fields:
    variation = next((each for each in trial["fixes"] if each in _VARIATIONS), None)
    return {"run": _run(trial["run"]), "fixes": [] if variation else trial["fixes"], "variation": variation}


def _advice(message: Fields) -> Fields:
    return {"text": message, "command": message["values"]["command"] if message["id"] == "step.run" else None}


def _fixes(offer: Fields) -> list[str]:
    return [setting["id"] for setting in offer["settings"]] or [offer["id"]]


def _setting(row: Fields) -> Fields:
    return {"id": row["id"], "values": {name: each for name, each in row.items() if name != "id"}}
