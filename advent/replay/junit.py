"""Replay results as JUnit XML, which CI services display."""

import re
from collections import Counter
from collections.abc import Sequence
from xml.etree import ElementTree

from advent.replay.job import ReplayResult, Status

_NOT_XML = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_PROLOG = '<?xml version="1.0" encoding="utf-8"?>\n'


def render_junit(results: Sequence[ReplayResult]) -> str:
    counts = Counter(result.status for result in results)
    root = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(
        root,
        "testsuite",
        tests=str(len(results)),
        failures=str(counts[Status.FAILED]),
        errors=str(counts[Status.INVALID]),
        skipped=str(counts[Status.PLAYED]),
        name="advent replay",
    )
    for result in results:
        path = result.path
        case = ElementTree.SubElement(
            suite, "testcase", classname=str(path.parent), name=path.name, time=f"{result.seconds:.4f}"
        )
        if result.failure:
            tag = "error" if result.is_invalid else "failure"
            ElementTree.SubElement(case, tag, message=result.failure.partition("\n")[0]).text = result.failure
        elif result.is_script:
            ElementTree.SubElement(case, "skipped", message="played as a script; it has no replies to compare")
    ElementTree.indent(root)
    return _PROLOG + _NOT_XML.sub("\N{REPLACEMENT CHARACTER}", ElementTree.tostring(root, encoding="unicode")) + "\n"
