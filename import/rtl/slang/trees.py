"""Preprocessing and parsing with slang, and the ways through its syntax trees.

Each node that Python looks at costs more than slang takes to parse it. So nothing here walks a whole
tree: `skeleton` leaves expressions out, and `printed` lets a caller skip a node that lacks a word.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import pyslang
from pyslang import ast, parsing, syntax

# pyslang's own types for a node, a token and a location.
Node = Any
Token = Any
Location = Any

Kind = syntax.SyntaxKind
TokenKind = parsing.TokenKind

# slang gets every file from memory. No file on the disk has a path below this one.
ROOT = "/dev/null"
MAX_INCLUDE_DEPTH = 400


class Refusal(Exception):
    """A fault in the user's RTL, at a line of one of the question's files."""

    def __init__(self, file: int, line: int, cause: str) -> None:
        super().__init__(cause)
        self.answer = {"refusal": {"file": file, "line": line, "cause": cause}}


def tokens(node: Node) -> list[Token]:
    everything: list[Any] = []
    node.visit(everything.append)
    return [each for each in everything if type(each) is parsing.Token]


def names(node: Node) -> list[str]:
    return [token.valueText for token in tokens(node) if token.kind == TokenKind.Identifier]


def printed(node: Node) -> str:
    """The node's text after preprocessing, without comments. slang does the walking."""
    return str(syntax.SyntaxPrinter().setIncludeComments(False).print(node).str())


def skeleton(node: Node, leaves: tuple[type, ...] = ()) -> list[Node]:
    """The node and those below it, in order, without expressions or the insides of `leaves`."""
    found = []
    skip = ast.VisitAction.Skip
    leaves += (syntax.HierarchyInstantiationSyntax, syntax.PrimitiveInstantiationSyntax)
    leaves += (syntax.ContinuousAssignSyntax, syntax.TimingControlSyntax, syntax.DeclaratorSyntax)

    def step(each: Any) -> Any:
        if type(each) is parsing.Token or isinstance(each, syntax.ExpressionSyntax):
            return skip
        found.append(each)
        return skip if isinstance(each, leaves) else None

    node.visit(step)
    return found


def children(nodes: Any) -> list[Node]:
    """The items of a list, without the commas between them."""
    return [each for each in nodes if type(each) is not parsing.Token]


def of_type(nodes: list[Node], wanted: type) -> list[Node]:
    return [node for node in nodes if type(node) is wanted]


PROCESSES = (syntax.ProceduralBlockSyntax, syntax.FunctionDeclarationSyntax)


@dataclass
class Member:
    """A module, a package, or anything else that stands at the top of a file."""

    node: Node
    # Its skeleton outside processes, functions and tasks.
    items: list[Node] = field(init=False)
    # The skeleton of each of those, which starts with the process itself.
    processes: list[list[Node]] = field(init=False)

    def __post_init__(self) -> None:
        self.items = skeleton(self.node, PROCESSES)
        self.processes = [skeleton(item) for item in self.items if isinstance(item, PROCESSES)]

    @cached_property
    def nodes(self) -> list[Node]:
        return self.items + [node for process in self.processes for node in process[1:]]


class Tree:
    """Source files that are read as one compilation unit, so that macros carry over.

    `texts` has a text for each path, and `numbers` the place of each of the user's files among the
    question's. An include is looked for beside the file that has it, and then in `ROOT`.
    """

    def __init__(
        self,
        texts: dict[str, bytes],
        numbers: dict[str, int],
        sources: list[str],
        macros: list[str],
    ) -> None:
        self.manager = pyslang.SourceManager()
        self.manager.setDisableProximatePaths(True)
        buffers = {path: self.manager.assignText(path, text) for path, text in texts.items()}
        options = parsing.PreprocessorOptions()
        # The parameter checks of rtl/ are spelt differently for each tool, but hold no logic. slang
        # lets no file redefine this macro, so they don't make one tool's reading another's.
        # Their conditions stay, since they tell which packages a file needs.
        options.predefines = [*macros, "AXFP_REQUIRE(legal,rule)=if (!(legal)) begin end"]
        options.undefines = [] if "__slang__" in macros else ["__slang__"]
        options.additionalIncludePaths = [ROOT]
        options.maxIncludeDepth = MAX_INCLUDE_DEPTH
        self.sources = [buffers[path] for path in sources]
        self.syntax = syntax.SyntaxTree.fromBuffers(
            self.sources, self.manager, pyslang.Bag([options])
        )
        self.root = self.syntax.root
        self.errors = [each for each in self.syntax.diagnostics if each.isError()]
        self._numbers = numbers
        self._known_files: dict[int, int | None] = {}

    @cached_property
    def members(self) -> list[Member]:
        return [Member(node) for node in self.root.members]

    def file_of(self, buffer: Any) -> int | None:
        """Which of the question's files a buffer holds. Each inclusion has a buffer of its own."""
        if buffer.id not in self._known_files:
            self._known_files[buffer.id] = self._numbers.get(str(self.manager.getFullPath(buffer)))
        return self._known_files[buffer.id]

    def place(self, location: Location) -> tuple[int, int]:
        """The file and the line. For a macro's text they are those of the macro's call."""
        location = self.manager.getFullyExpandedLoc(location)
        while (file := self.file_of(location.buffer)) is None:
            location = self.manager.getFullyExpandedLoc(
                self.manager.getIncludedFrom(location.buffer)
            )
        return file, self.manager.getLineNumber(location)

    def source_of(self, location: Location) -> Any:
        """The buffer of the source file that holds a location, or includes it."""
        while True:
            buffer = self.manager.getFullyExpandedLoc(location).buffer
            location = self.manager.getIncludedFrom(buffer)
            if not location.buffer:
                return buffer

    def span(self, token: Token) -> tuple[Any, int, int]:
        """The buffer, offset and length of a token in a file, or of the macro call that gave it."""
        start = token.location
        if not self.manager.isMacroLoc(start):
            return start.buffer, start.offset, len(token.rawText.encode())
        while self.manager.isMacroLoc(start):
            call = self.manager.getExpansionRange(start)
            start = call.start
        return start.buffer, start.offset, call.end.offset - start.offset


def joined(pieces: list[tuple[Token, str]]) -> str:
    """Texts that stand for these tokens, on one line, and parted where the tokens were."""

    def is_in_word(character: str) -> bool:
        return character.isalnum() or character in "_$"

    line = " "
    for token, text in pieces:
        if token.trivia or (text and is_in_word(line[-1]) and is_in_word(text[0])):
            line += " "
        line += text + (" " if text.startswith("\\") else "")
    return line + " "


def on_one_line(node: Node) -> str:
    return joined([(token, token.rawText) for token in tokens(node)])
