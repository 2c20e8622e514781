"""Scores the diagnosis of real logs: python -m tests.benchmarks.cases FOLDER [CASE...]

FOLDER has a subfolder for each case, with log.txt and case.json. Each log is also scored in every saved form,
and as a bundle would hold it.
"""

import io
import json
import re
import sys
from pathlib import Path

from gemmgui.bundle.redaction import Redactor
from gemmgui.cli.reports import report_text
from gemmgui.logs.reader import read_file, read_stream, read_text
from gemmgui.output.json_report import report_json
from gemmgui.workflows.explain import explain
from tests.support.saved_forms import FORMS


def is_right(case, report):
    causes = [finding.cause for finding in report.findings]
    if case["cause"] == "no-problem":
        return report.verdict == "ok" or bool(set(causes[:1]) & set(case["also_acceptable"]))
    if case["decidable_from_log"]:
        return bool(causes) and causes[0] in [case["cause"], *case["also_acceptable"]]
    return case["cause"] in causes[:3]


def is_cured(case, report):
    """Whether the real fix is among what the user is told to do first, and is in the printed text."""
    told, first = report_json(report), 1 if case["decidable_from_log"] else 3
    steps = [step for finding in told["findings"][:first] for step in finding["steps"][:3]]
    fixes = [f"{fix['id']} {fix['title']}" for fix in told["fixes"][:first]]
    texts = "\n".join(steps + fixes), report_text(report)
    return all(re.search(case["cure"], text, re.IGNORECASE) for text in texts)


def outline(report):
    return str(report.verdict), [f"{each.confidence} {each.entry or each.cause}" for each in report.findings]


def main(folder, *names):
    scores, confident_errors, differing, forms = {True: [], False: []}, 0, 0, 0
    cured, spoilt = [], 0
    for each in [Path(folder, name) for name in names] or sorted(
        p.parent for p in Path(folder).glob("*/case.json")
    ):
        case, report = json.loads((each / "case.json").read_bytes()), explain(read_file(each / "log.txt"))
        allowed = [case["cause"], *case["also_acceptable"]]
        errors = sum(f.confidence == "confirmed" and f.cause not in allowed for f in report.findings)
        scores[case["decidable_from_log"]].append(is_right(case, report))
        confident_errors += errors
        if errors or not is_right(case, report):
            print(f"{each.name}: labelled {allowed}, found {outline(report)}")
        if "cure" in case:
            cured.append(is_cured(case, report))
            if not cured[-1]:
                print(f"{each.name}: not cured by {outline(report)}")
        for name, save in FORMS.items():
            saved = explain(read_stream(io.BytesIO(save((each / "log.txt").read_text("utf-8"))), name))
            forms += 1
            if outline(saved) != outline(report):
                differing += 1
                print(f"{each.name} as {name}: {outline(saved)}, not {outline(report)}")
        text = (each / "log.txt").read_text("utf-8")
        if outline(hidden := explain(read_text(Redactor([text], [])(text)))) != outline(report):
            spoilt += 1
            print(f"{each.name} redacted: {outline(hidden)}, not {outline(report)}")
    print(f"Decidable: {sum(scores[True])} of {len(scores[True])}")
    print(f"Others: {sum(scores[False])} of {len(scores[False])}")
    print(f"Cured: {sum(cured)} of {len(cured)}")
    print(f"Confident errors: {confident_errors}")
    print(f"Saved forms that change the diagnosis: {differing} of {forms}")
    print(f"Diagnoses that redaction changes: {spoilt}")
    met = all(sum(scores[kind]) >= share * len(scores[kind]) for kind, share in ((True, 0.95), (False, 0.85)))
    met &= sum(cured) >= 0.9 * len(cured)
    return int(not met or confident_errors > 0 or differing > 0 or spoilt > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if sys.argv[1:] else __doc__)
