"""Java's regular expressions, which JAPE uses, in the dialect of the `regex` package."""

from functools import lru_cache

import regex

LINE_END = r"\n\r\x85\u2028\u2029"
ASCII_CLASSES = {
    "w": "a-zA-Z0-9_",
    "d": "0-9",
    "s": r" \t\n\x0b\f\r",
    "Lower": "a-z",
    "Upper": "A-Z",
    "Alpha": "a-zA-Z",
    "Digit": "0-9",
    "Alnum": "a-zA-Z0-9",
    "Punct": r"!-/:-@\[-`{-~",
    "Graph": "!-~",
    "Print": " -~",
    "Blank": r" \t",
    "Cntrl": r"\x00-\x1f\x7f",
    "XDigit": "0-9a-fA-F",
    "Space": r" \t\n\x0b\f\r",
}
CASED = ("Lu", "Ll", "Lt", "javaLowerCase", "javaUpperCase", "javaTitleCase")
OTHER_CLASSES = {
    "cased": r"\p{Lu}\p{Ll}\p{Lt}",  # what (?i) makes of each of CASED
    "h": r" \t\xa0\u1680\u180e\u2000-\u200a\u202f\u205f\u3000",
    "v": rf"\x0b\f{LINE_END}",
    "javaLowerCase": r"\p{Lowercase}",
    "javaUpperCase": r"\p{Uppercase}",
    "javaTitleCase": r"\p{Lt}",
    "javaDigit": r"\p{Nd}",
    "javaLetter": r"\p{L}",
    "javaLetterOrDigit": r"\p{L}\p{Nd}",
    "javaAlphabetic": r"\p{Alphabetic}",
    "javaIdeographic": r"\p{Ideographic}",
    "javaSpaceChar": r"\p{Z}",
    "javaWhitespace": r"\t-\r\x1c-\x20\u1680\u2000-\u2006\u2008-\u200a\u2028\u2029\u205f\u3000",
}
CONTROLS = {"t": "\t", "n": "\n", "r": "\r", "f": "\f", "a": "\a", "e": "\x1b"}
PIECE = regex.compile(
    r"""
      (?P<class_name>\\[pP](?:\{[^}]*\}|\w)|\\[wdshvWDSHV])
    | \\x\{(?P<hex>[0-9a-fA-F]+)\} | \\x(?P<hex>[0-9a-fA-F]{2}) | \\u(?P<hex>[0-9a-fA-F]{4})
    | \\0(?P<octal>[0-3]?[0-7]{1,2}) | \\c(?P<control>.) | \\(?P<named>[tnrfae])
    | \\k<(?P<back>\w+)> | \\(?P<back>[1-9]\d?)
    | (?P<escape>\\N\{[^}]*\}|\\[a-zA-Z]) | \\(?P<literal>.) | (?P<plain>.)
    """,
    regex.VERBOSE | regex.DOTALL,
)
GROUP = regex.compile(r"\((?:\?(?P<on>[idmsuxU]*)(?:-(?P<off>[idmsuxU]*))?(?P<end>[:)])|\?(?:<?[=!]|>|<\w+>))?")
COUNT = regex.compile(r"\{\d+(?:,\d*)?\}")


@lru_cache(maxsize=4096)
def compile_java(pattern: str) -> regex.Pattern[str]:
    """Raises `regex.error` for a pattern that Java would refuse."""
    # An escaped backslash is matched first, so that `\\Q` does not start a quotation.
    unquoted = regex.sub(r"(?s)\\\\|\\Q(.*?)(?:\\E|\Z)", _quote, pattern)
    unquoted = regex.sub(r"\\\\|\\u([dD][89abAB]\p{AHex}{2})\\u([dD][c-fC-F]\p{AHex}{2})", _join_surrogates, unquoted)
    return regex.compile(_Translator(unquoted).translate(), regex.VERSION1)


def _quote(match: regex.Match[str]) -> str:
    return match[0] if match[1] is None else "".join(f"\\x{{{ord(c):x}}}" for c in match[1])


def _join_surrogates(match: regex.Match[str]) -> str:
    return match[0] if match[1] is None else bytes.fromhex(match[1] + match[2]).decode("utf-16-be")


def _escaped(character: str) -> str:
    return character if character.isalnum() else f"\\U{ord(character):08x}"


class _Translator:
    """Applies Java's flags piece by piece, since several mean something else, or nothing, in Python."""

    def __init__(self, pattern: str) -> None:
        self.pattern, self.at = pattern, 0
        self.scopes: list[set[str]] = [set()]

    @property
    def flags(self) -> set[str]:
        return self.scopes[-1]

    def translate(self) -> str:
        parts = []
        while self.at < len(self.pattern):
            parts.append(self._outside_class())
        return "".join(parts)

    def _take(self, expression: regex.Pattern[str]) -> regex.Match[str] | None:
        match = expression.match(self.pattern, self.at)
        self.at = match.end() if match else self.at
        return match

    def _piece(self) -> regex.Match[str]:
        piece = self._take(PIECE)
        if piece is None or piece["plain"] == "\\":
            raise regex.error("it ends too early")
        return piece

    def _outside_class(self) -> str:
        if count := self._take(COUNT):
            return count[0]
        if group := self._take(GROUP):
            return self._open_group(group)
        piece = self._piece()
        if piece["class_name"]:
            return self._any_case(self._named_class(piece[0]))
        if piece["back"]:
            return f"(?{'i' if 'i' in self.flags else ''}:\\g<{piece['back']}>)"
        if piece["escape"]:
            return {r"\z": r"\Z", r"\Z": rf"(?=(?:\r\n|[{LINE_END}])?\Z)"}.get(piece[0], piece[0])
        if piece["plain"] and (special := self._special(piece[0])) is not None:
            return special
        character = self._character(piece)
        return self._any_case(_escaped(character)) if character.isalpha() else _escaped(character)

    def _open_group(self, group: regex.Match[str]) -> str:
        flags = (self.flags | set(group["on"] or "")) - set(group["off"] or "")
        if group["end"] == ")":
            self.scopes[-1] = flags
            return ""
        self.scopes.append(flags)
        return "(?:" if group["end"] else group[0]

    def _special(self, character: str) -> str | None:
        ends = r"\n" if "d" in self.flags else LINE_END
        last_end = r"\n" if "d" in self.flags else rf"(?:\r\n|[{ends}])"
        match character:
            case ")" if len(self.scopes) > 1:
                self.scopes.pop()
                return ")"
            case "[":
                return self._any_case(self._class())
            case ".":
                return r"[\s\S]" if "s" in self.flags else f"[^{ends}]"
            case "^":
                return rf"(?<![^{ends}])(?!\Z)(?!(?<=\r)\n)" if "m" in self.flags else r"\A"
            case "$":
                return rf"(?![^{ends}])" if "m" in self.flags else rf"(?={last_end}?\Z)"
            case "#" if "x" in self.flags:
                self._take(regex.compile(".*"))
                return ""
            case "{":
                raise regex.error("a '{' that starts no count needs a backslash")
        if "x" in self.flags and character.isspace():
            return ""
        return character if character in "*+?|)" else None

    def _class(self) -> str:
        parts = ["[^" if self._take(regex.compile(r"\^")) else "["]
        while (piece := self._piece())["plain"] != "]" or len(parts) == 1:
            ranging = len(parts) > 1 and parts[-1][-1] not in "]-}" and self.pattern[self.at :][:1] not in "[]"
            if piece["plain"] == "[":
                parts.append(self._class())
            elif piece["class_name"]:
                parts.append(self._named_class(piece[0]))
            elif piece["plain"] == "&" and self._take(regex.compile("&")):
                parts += ["&&"] * (len(parts) > 1)
            elif piece["plain"] == "-" and ranging and parts[-2] != "-":
                parts.append("-")
            elif not ("x" in self.flags and piece[0].isspace()):
                parts.append(_escaped(self._character(piece)))
        return "".join(parts) + "]"

    def _named_class(self, written: str) -> str:
        name = written[2:].strip("{}") if written[1] in "pP" else written[1].lower()
        if "i" in self.flags and name.removeprefix("Is") in CASED:
            name = "cased"
        members = OTHER_CLASSES.get(name) or ("U" not in self.flags and ASCII_CLASSES.get(name))
        if members:
            return f"[{'^' * written[1].isupper()}{members}]"
        return f"[{regex.sub(r'(?<=[{])Is', '', written)}]"

    def _character(self, piece: regex.Match[str]) -> str:
        if piece["hex"] or piece["octal"]:
            code = int(piece["hex"], 16) if piece["hex"] else int(piece["octal"], 8)
            if code > 0x10FFFF:
                raise regex.error(f"{piece[0]} is no character")
            return chr(code)
        if piece["control"]:
            return chr(ord(piece["control"]) ^ 64)
        if piece["escape"] or piece["back"]:
            raise regex.error(f"{piece[0]} cannot stand in square brackets")
        return CONTROLS[piece["named"]] if piece["named"] else piece[0][-1]

    def _any_case(self, one_character: str) -> str:
        if "i" not in self.flags:
            return one_character
        if self.flags & {"u", "U"}:
            return f"(?i-f:{one_character})"
        # Without (?u), Java ignores the case of ASCII letters only.
        return rf"(?:(?=[\x00-\x7f])(?i-f:{one_character})|(?=[^\x00-\x7f]){one_character})"
