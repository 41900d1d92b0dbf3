"""Find accesses outside the workspace in Python or R source, without running it."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from harmonizer.evaluation.audit.paths import NETWORK, UNKNOWN, URL, AllowedPaths, OutsideAccess

COMMENT_OR_STRING = re.compile(
    r"""#[^\n]*|(?P<quote>"{3}|'{3}|["'])(?P<text>(?:\\.|(?!(?P=quote))[^\\])*)(?P=quote)""", re.DOTALL
)
_OPENERS = (
    r"open|read\w*(?:\.\w+)?|load\w*|listdir|scandir|walk|i?glob|rglob|Path|path\.\w+|chdir|setwd|symlink|copy\w*"
    r"|list\.\w+|file\.\w+|file|dir|source|scan|fread|system2?|popen|run|check_output|normalizePath"
)
OPENS = re.compile(rf"\b(?:{_OPENERS})\s*\(\s*\[?\s*(?:\w+\s*=\s*)?[rbf]{{0,2}}$")
ABOUT_PATHS = re.compile(rf"\b(?:{_OPENERS})\s*\((?:[^()=]|\([^()]*\))*$|/\s*$|(?:=|<-)\s*$")
CHANGES_FOLDER = re.compile(r"\b(?:chdir|setwd)\s*\(\s*r?$")
RUNS_SHELL = re.compile(r"\b(?:system2?|popen|subprocess\.\w+|getoutput|pipe)\s*\(")
USUAL_ROOTS = {"home", "Users", "root", "tmp", "var", "etc", "mnt", "opt", "srv", "proc", "data", "workspace"}
SIGNS = {
    NETWORK: re.compile(
        r"\b(?:import|from)\s+(?:requests|urllib\d?(?!\.parse)|httpx\d?|aiohttp|socket|http|ftplib)\b"
        r"|\b(?:download\.file|socketConnection)\s*\(|\b(?:httr2?|RCurl|curl)(?:::|\))"
    ),
    UNKNOWN: re.compile(
        r"\bPath\.home\b|\bos\.pardir\b|(?:cwd\(\)|Path\(\)\.(?:resolve|absolute)\(\))\s*\.parents?\b"
        r"|\bdirname\(\s*(?:os\.getcwd|getwd)\(\)"
    ),
    "reads Harmonizer's own files, which hold every exemplar": re.compile(
        r"\b(?:import|from)\s+harmonizer\b|\bgetsitepackages\b"
    ),
}


def accesses_in_code(code: str, cwd: Path, bounds: AllowedPaths) -> Iterator[OutsideAccess]:
    bare = COMMENT_OR_STRING.sub('""', code)
    for reason, sign in SIGNS.items():
        yield from (OutsideAccess(found[0], reason) for found in sign.finditer(bare))
    runs_shell = bool(RUNS_SHELL.search(bare))
    for found in COMMENT_OR_STRING.finditer(code):
        if not (text := found["text"]):
            continue
        before = code[max(found.start() - 200, 0) : found.start()]
        if URL.match(text) and OPENS.search(before):
            yield OutsideAccess(text, NETWORK)
        elif _is_path(text, before):
            yield from bounds.check(text, cwd)
        if runs_shell:
            yield from (OutsideAccess(text, NETWORK) for _ in URL.findall(text))
            for word in re.split(r"[\s;|&<>]+", text)[1:]:
                if word and _is_path(word, "open("):
                    yield from bounds.check(word, cwd)
        if CHANGES_FOLDER.search(before):
            cwd = bounds.locate(text, cwd)


def _is_path(text: str, before: str) -> bool:
    """Whether a string literal is a path.

    `..` can also be a code for a missing value, `/` a separator, and `/kg` the end of a unit.
    """
    if "\n" in text:
        return False
    if OPENS.search(before):
        return True
    if text == "..":
        return bool(ABOUT_PATHS.search(before)) and not re.search(r"(?:\bna[\w.]*|==|!=)\s*=?\s*$", before)
    if text.startswith("/"):
        root = text.split("/")[1]
        is_continued = re.search(r"(?:\+|paste0\(.*,)\s*f?$", before) and ".." not in text
        return not is_continued and bool(root) and (root in USUAL_ROOTS or os.path.lexists(f"/{root}"))
    return not text.startswith("~") or text.startswith("~/")
