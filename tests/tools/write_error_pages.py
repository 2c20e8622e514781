"""Writes the docs' pages of known errors from the catalogue: python -m tests.tools.write_error_pages"""

import re

from gemmgui.diagnosis.case import LogCase
from gemmgui.diagnosis.engine import diagnose
from gemmgui.i18n.entry_sentences import error_files
from gemmgui.logs.known_errors import BY_KIND
from gemmgui.logs.reader import read_text
from tests.support.commands import PROJECT

SUFFIXES = {"en": ".md", "zh_CN": ".zh-CN.md"}
OPENINGS = {
    "en": "# Known errors\n\n[简体中文](README.zh-CN.md)\n\n"
    "Open the page for your kind of error, and search it for a few of the error's words. The errors of "
    "cuBLAS, the card and its driver need a test, and are under [causes](../causes/README.md).\n\n"
    "The pages are made from gemmgui's catalogue. A model wrote the entries from excerpts of the linked "
    "reports and from its own knowledge, and few of the steps have been run.\n",
    "zh_CN": "# 常见报错\n\n[English](README.md)\n\n"
    "请打开对应类别的页面，搜索报错里的几个词。cuBLAS、显卡和驱动的报错需要实际测试，"
    "见[原因](../causes/README.md)。\n\n"
    "这些页面由 gemmgui 的报错库生成。条目由模型根据所附报告的摘录和自身知识编写，"
    "其中大部分步骤未经实际运行。\n",
}


def as_text(message, language):
    """Markdown leaves what is between backticks alone, and nothing else."""
    parts = message.text_in(language).split("`")
    parts[::2] = [re.sub(r"[\\*<\[~]|__", lambda found: "\\" + found[0], part) for part in parts[::2]]
    return "`".join(parts)


def section(error, language):
    finding = diagnose(LogCase(read_text(error.sample)))[0]
    steps = [f"`{step.command}`" if step.command else as_text(step.text, language) for step in finding.steps]
    numbered = "\n".join(f"{number}. {step}" for number, step in enumerate(steps, 1))
    summary = as_text(finding.summary, language)
    return f"## {error.id}\n\n```\n{error.sample}\n```\n\n{summary}\n\n{numbered}\n\n<{error.source}>\n"


def pages():
    """Each page's text by its path: one for each kind and language, and a list of them."""
    written = {}
    for language, suffix in SUFFIXES.items():
        links = []
        for kind, errors in BY_KIND.items():
            title, sections = (
                error_files()[kind]["title"][language],
                (section(each, language) for each in errors),
            )
            written[f"docs/errors/{kind}{suffix}"] = "\n".join([f"# {title}\n", *sections])
            links.append(f"- [{title}]({kind}{suffix})\n")
        written[f"docs/errors/README{suffix}"] = f"{OPENINGS[language]}\n{''.join(links)}"
    return written


if __name__ == "__main__":
    for name, text in pages().items():
        (PROJECT / name).write_text(text, "utf-8")
