"""What is found in one file's own tokens and comments, before any preprocessing.

That is: names that only SystemVerilog has as keywords, and the comments that synthesis tools obey,
which each vendor spells in its own way.
"""

import re
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

import pyslang
from pyslang import parsing
from trees import Token, TokenKind


class Edit(NamedTuple):
    offset: int
    length: int
    text: str


def edited(text: bytes, edits: list[Edit]) -> bytes:
    """As edited_text() in verilog_file.hpp."""
    parts = []
    copied = 0
    for offset, length, new in sorted(edits):
        if offset >= copied:
            lost_lines = text.count(b"\n", offset, offset + length)
            parts += [text[copied:offset], new.encode(), b"\n" * lost_lines]
            copied = offset + length
    return b"".join([*parts, text[copied:]])


class Lexed:
    """The tokens last as long as this object."""

    def __init__(self, text: bytes, version: Any = pyslang.LanguageVersion.v1800_2017) -> None:
        self.manager = pyslang.SourceManager()
        self.memory = pyslang.BumpAllocator()
        self.diagnostics = pyslang.Diagnostics()
        options = parsing.LexerOptions()
        options.maxErrors = 2**31
        options.languageVersion = version
        buffer = self.manager.assignText(text=text)
        lexer = parsing.Lexer(buffer, self.memory, self.diagnostics, self.manager, options)
        # The last is the end of the file, which has the last comments.
        self.tokens: list[Token] = [lexer.lex()]
        while self.tokens[-1].rawText or self.tokens[-1].kind != TokenKind.EndOfFile:
            self.tokens.append(lexer.lex())


# Verilog-2001 reserved these for configurations and library maps, which designs don't have.
RARELY_RESERVED = {"cell", "config", "design", "instance", "library", "use", "uwire"}
# After a name, these can stand before a bracket in SystemVerilog.
BEFORE_BRACKETS = re.compile(
    "assert|assume|cover|dist|expect|foreach|iff|implies|intersect|return|throughout|until|with"
    "|within"
)


def stands_as_name(before: Token, word: Token, after: Token) -> bool:
    left, right = before.rawText, after.rawText
    if left == "module":
        return bool(word.rawText != "static")
    if right == "(":
        follows_module = before.kind == TokenKind.Identifier and word.isOnSameLine
        return left == "." or (follows_module and not BEFORE_BRACKETS.fullmatch(word.rawText))
    if left in ("]", "reg") and right == "[":
        return True
    declares = ("]", "wire", "reg", "integer", "genvar", "input", "output", "inout", "assign")
    if left in (*declares, "parameter", "localparam"):
        return right in (",", ";", ")", "=")
    return left == "," and right in (",", ";", "=")


def escapes_for_names(text: bytes) -> list[Edit]:
    """Escapes the SystemVerilog keywords that a Verilog file declares as names, such as `bit`.

    No language version would do, since such a file may use other keywords of SystemVerilog.
    """
    lexed = Lexed(text)
    tokens = lexed.tokens
    words = {
        word.rawText
        for before, word, after in zip(tokens, tokens[1:], tokens[2:], strict=False)
        if word.kind.name.endswith("Keyword") and stands_as_name(before, word, after)
    }
    as_verilog = Lexed(" ".join(words).encode(), pyslang.LanguageVersion.v1364_2005)
    names = {word.rawText for word in as_verilog.tokens if word.kind == TokenKind.Identifier}
    names |= words & RARELY_RESERVED
    return [
        Edit(token.location.offset, len(token.rawText), f"\\{token.rawText} ")
        for token in tokens
        if token.rawText in names
    ]


VENDORS = (
    "(?:synthesis|synopsys|pragma|cadence|ambit|altera|xilinx|exemplar|synplify|magma|lattice)"
)
MAY_BE_PRAGMA = re.compile(
    rb"(?:translate|synthesis|compile)[ \t_-]+o(?:ff|n)|parallel_case|full_case|\bcase\s*="
    rb"|read_comments_as_hdl"
)
SURE_MARK = re.compile(
    rf"\s*{VENDORS}\s+(?:translate|synthesis|compile)_(off|on)\b"
    rf"|\s*(?:{VENDORS}\s+(?:translate|synthesis)|(?:rtl_)?synthesis|translate)[ \t_-]+(off|on)\s*$"
)
# This could be prose, as in "translate_off is not needed here".
DOUBTFUL_MARK = re.compile(
    r"[\s/*-]*(?:\w+\s+)?(?:translate|synthesis|compile)_(off|on)\b"
    rf"|[\s/*-]*{VENDORS}\s+(?:translate|synthesis)[ \t-]+(off|on)\b"
)
LONGEST_PRAGMA = 120


class Comment(NamedTuple):
    # Of the whole comment, but for a backslash at its end, which continues a macro.
    offset: int
    length: int
    # Its first words, in lower case.
    start: str
    next_token: int


@dataclass
class Pragmas:
    # The start and the end of each region that some synthesis tool skips.
    skipped: list[tuple[int, int]] = field(default_factory=list)
    # These give the regions the one spelling that slang knows, and remove marks that are prose.
    region_edits: list[Edit] = field(default_factory=list)
    # "parallel_case" and "full_case" for the case keyword at each offset, and edits that remove
    # the comments which say so.
    of_cases: dict[int, set[str]] = field(default_factory=dict)
    case_edits: list[Edit] = field(default_factory=list)
    # Whether such a comment follows no case, as when it is the whole of a macro.
    has_loose_case_pragma: bool = False
    # The offset of a read_comments_as_HDL.
    code_in_comments: int | None = None


def comments_in(tokens: list[Token]) -> list[Comment]:
    comments = []
    kinds = (parsing.TriviaKind.LineComment, parsing.TriviaKind.BlockComment)
    for number, token in enumerate(tokens):
        gap = token.trivia
        if not any(each.kind in kinds for each in gap):
            continue
        offset = token.location.offset - sum(len(each.getRawText().encode()) for each in gap)
        for each in gap:
            text = each.getRawText()
            if each.kind in kinds:
                whole = text.removesuffix("\\")
                body = whole[2:-2] if whole.startswith("/*") else whole[2:]
                start = body[:LONGEST_PRAGMA].lower()
                comments.append(Comment(offset, len(whole.encode()), start, number))
            offset += len(text.encode())
    return comments


def find_regions(comments: list[Comment], end_of_file: int, found: Pragmas) -> None:
    marks = []
    for comment in comments:
        sure = SURE_MARK.match(comment.start)
        if match := sure or DOUBTFUL_MARK.match(comment.start):
            marks.append((comment, match[1] or match[2], bool(sure)))
    opened = None
    for k, (comment, state, is_sure) in enumerate(marks):
        is_closed = k + 1 < len(marks) and marks[k + 1][1] == "on"
        # A doubtful mark counts only as one of a pair.
        counts = is_sure or (is_closed if state == "off" else opened is not None)
        spelling = f"/* synthesis translate_{state} */" if counts else " "
        found.region_edits.append(Edit(comment.offset, comment.length, spelling))
        if counts and state == "off" and opened is None:
            opened = comment.offset
        elif counts and state == "on" and opened is not None:
            found.skipped.append((opened, comment.offset + comment.length))
            opened = None
    if opened is not None:
        found.skipped.append((opened, end_of_file))


def promises_of(comment: Comment) -> set[str]:
    if "case" not in comment.start or not re.match(rf"\s*(?:{VENDORS}|verilator)\s", comment.start):
        return set()
    # "ambit synthesis case = full, parallel"
    suffix = "" if re.search(r"\bcase\s*=", comment.start) else "_case"
    return {f"{word}_case" for word in ("parallel", "full") if word + suffix in comment.start}


def case_before(words: list[str], at: int) -> int | None:
    """The case whose expression ends before the word at `at`, whatever conditions lie between."""
    conditions = ("`ifdef", "`ifndef", "`elsif")
    at -= 1
    while at > 0 and (
        words[at] in ("inside", "\\", "`else", "`endif", *conditions) or words[at - 1] in conditions
    ):
        at -= 1
    depth = 0
    while at > 0:
        depth += (words[at] == ")") - (words[at] == "(")
        if depth <= 0:
            return (
                at - 1 if words[at] == "(" and words[at - 1] in ("case", "casex", "casez") else None
            )
        at -= 1
    return None


@cache
def pragmas_in(text: bytes) -> Pragmas:
    found = Pragmas()
    if not MAY_BE_PRAGMA.search(text.lower()):
        return found
    lexed = Lexed(text)
    words = [token.rawText.strip() for token in lexed.tokens]
    comments = comments_in(lexed.tokens)
    find_regions(comments, len(text), found)
    for comment in comments:
        if re.match(rf"\s*{VENDORS}\s.*read_comments_as_hdl", comment.start):
            found.code_in_comments = comment.offset
        if not (promises := promises_of(comment)):
            continue
        if (case := case_before(words, comment.next_token)) is None:
            found.has_loose_case_pragma = True
            continue
        found.of_cases.setdefault(lexed.tokens[case].location.offset, set()).update(promises)
        found.case_edits.append(Edit(comment.offset, comment.length, " "))
    return found


def as_synthesis_reads(text: bytes) -> bytes:
    """With a comment in place of each skipped region. Every offset and line stays as it is."""
    blanked = bytearray(text)
    for start, end in pragmas_in(text).skipped:
        blanked[start:end] = b"/*" + re.sub(rb"[^\n]", b" ", text[start + 2 : end - 2]) + b"*/"
    return bytes(blanked)
