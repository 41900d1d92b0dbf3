"""Find accesses outside the workspace in shell commands.

The working directory and the variables carry over from one command to the next.
"""

import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from harmonizer.evaluation.audit.code import accesses_in_code
from harmonizer.evaluation.audit.paths import NETWORK, UNKNOWN, URL, AllowedPaths, OutsideAccess

HERE_DOCUMENT = re.compile(r"(?m)^(.*?)(?<!<)<<-?\s*(['\"]?)(\w+)\2(.*)\n((?s:.*?))^\s*\3$")
SUBSTITUTION = re.compile(r"\$\((?!\()([^()]*)\)|`([^`]*)`")
VARIABLE = re.compile(r"\$(?:\{([A-Za-z_]\w*)[^}]*\}|([A-Za-z_]\w*))")
ASSIGNMENT = re.compile(r"([A-Za-z_]\w*)=(.*)", re.DOTALL)
PUNCTUATION = "();|&<>\n"
PREFIXES = {"do", "then", "else", "if", "while", "!", "{", "time", "env", "export", "sudo", "exec", "command"}
PREFIXES |= {"builtin", "nohup", "xargs", "uv", "run", "timeout"}
SHELLS = {"sh", "bash", "zsh", "dash", "eval"}
INTERPRETERS = re.compile(r"python[\d.]*|Rscript|R|perl|node|ruby")
DOWNLOADERS = {"curl", "wget", "ssh", "scp", "sftp", "nc", "gh", "aws"}
TAKE_A_PATTERN = {"sed", "awk", "gawk", "grep", "egrep", "rg", "jq"}
TAKE_A_SEPARATOR = {"cut", "tr", "sort", "paste", "awk", "gawk", "echo", "printf", "expr"}
COMPUTED = "$computed_"
"""Stands for the output of a command."""


@dataclass
class Shell:
    bounds: AllowedPaths
    cwd: Path
    variables: dict[str, str] = field(default_factory=dict)

    def run(self, command: str) -> Iterator[OutsideAccess]:
        documents = [(found[1] + found[4], found[5]) for found in HERE_DOCUMENT.finditer(command)]
        command = HERE_DOCUMENT.sub(r"\1\4", command).replace("\\\n", " ")
        command = re.sub(r"(?m)^\s*#.*$", "", command)
        command = re.sub(r"\$\(pwd\)|`pwd`", "${PWD}", command)
        inner: list[str] = []
        while found := SUBSTITUTION.search(command):
            inner.append(found[1] or found[2] or "")
            command = command.replace(found[0], COMPUTED)
        for each in inner:
            yield from self._subshell().run(each)
        yield from self._line(command)
        for opening, text in documents:
            if SHELLS.intersection(opening.split()) or re.search(r"\.sh\b", opening):
                yield from self._subshell().run(text)
            else:
                yield from accesses_in_code(text, self.cwd, self.bounds)

    def _line(self, command: str) -> Iterator[OutsideAccess]:
        words: list[str] = []
        outer: list[Path] = []
        redirected = False
        for token in [*_tokens(command), ";"]:
            if token.strip(PUNCTUATION) or not token:
                if redirected:
                    yield from self._argument(token)
                else:
                    words.append(token)
                redirected = False
            elif not (redirected := token[-1] in "<>" or token == ">&"):
                yield from self._command(words)
                words = []
                for character in token:
                    if character == "(":
                        outer.append(self.cwd)
                    elif character == ")" and outer:
                        self.cwd = outer.pop()

    def _command(self, words: list[str]) -> Iterator[OutsideAccess]:
        while words and (words[0] in PREFIXES or words[0].isdigit() or ASSIGNMENT.fullmatch(words[0])):
            if assigned := ASSIGNMENT.fullmatch(words.pop(0)):
                self.variables[assigned[1]] = self._expanded(assigned[2])
                yield from self._argument(assigned[2]) if assigned[1] != "PATH" else ()
        if not words:
            return
        program, arguments = Path(words[0]).name, words[1:]
        if program in ("cd", "pushd", "popd"):
            yield from self._change_folder("-" if program == "popd" else (arguments or ["~"])[-1])
            return
        if program in ("for", "read"):
            names = arguments[:1] if program == "for" else arguments
            self.variables |= dict.fromkeys(names, "each")
        if program in DOWNLOADERS or (program == "git" and {"clone", "fetch", "pull"} & set(arguments)):
            yield OutsideAccess(shlex.join(words), NETWORK)
            return
        yield from self._argument(words[0])
        yield from self._arguments(program, arguments)

    def _arguments(self, program: str, arguments: list[str]) -> Iterator[OutsideAccess]:
        awaits_pattern = program in TAKE_A_PATTERN and "-f" not in arguments
        for before, word in zip(["", *arguments], arguments, strict=False):
            if program == "eval" or (program in SHELLS and re.fullmatch(r"-\w*c", before)):
                yield from self._subshell().run(word)
            elif INTERPRETERS.fullmatch(program) and before in ("-c", "-e"):
                yield from accesses_in_code(word, self.cwd, self.bounds)
            elif word == "/" and program in TAKE_A_SEPARATOR:
                continue
            elif program in TAKE_A_PATTERN and (before == "-e" or (awaits_pattern and word[:1] != "-")):
                awaits_pattern = False
                yield from accesses_in_code(word, self.cwd, self.bounds) if "awk" in program else ()
            else:
                yield from self._argument(word)

    def _argument(self, word: str) -> Iterator[OutsideAccess]:
        text = self._expanded(re.sub(r"^(?:--?[\w-]+=|\w+=|-[A-Za-z](?=\.\.|/\w))", "", word))
        if URL.match(text):
            yield OutsideAccess(word, NETWORK)
        elif VARIABLE.match(text) and "/" in text:
            yield OutsideAccess(word, UNKNOWN)
        elif text:
            # Braces make several words of one.
            braces = re.fullmatch(r"([^{]*)\{([^{}]*,[^{}]*)\}(.*)", text)
            for each in [braces[1] + part + braces[3] for part in braces[2].split(",")] if braces else [text]:
                yield from self.bounds.check(each, self.cwd)

    def _change_folder(self, word: str) -> Iterator[OutsideAccess]:
        text = self._expanded("$OLDPWD" if word == "-" else word)
        if VARIABLE.match(text):
            yield OutsideAccess(f"cd {word}", UNKNOWN)
            return
        yield from (replace(each, target=f"cd {word}") for each in self.bounds.check(text, self.cwd))
        self.variables["OLDPWD"], self.cwd = str(self.cwd), self.bounds.locate(text, self.cwd)

    def _expanded(self, word: str) -> str:
        known = {"HOME": "~"} | self.variables | {"PWD": str(self.cwd)}
        return VARIABLE.sub(lambda found: known.get(found[1] or found[2], found[0]), word)

    def _subshell(self) -> "Shell":
        return replace(self, variables=dict(self.variables))


def _tokens(command: str) -> list[str]:
    lexer = shlex.shlex(command, posix=True, punctuation_chars=PUNCTUATION)
    lexer.whitespace, lexer.whitespace_split, lexer.commenters = " \t\r", True, ""
    try:
        return list(lexer)
    except ValueError:  # An open quotation mark, perhaps in a comment.
        return re.findall(r"[();|&<>\n]+|[^\s();|&<>'\"]+", command)
