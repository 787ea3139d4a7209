"""What a design's files define and need: modules, packages, includes, data files and macros.

The answers' fields are those of the structs in syntax.hpp.
"""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import pyslang
from lexing import Lexed
from pyslang import syntax
from trees import (
    PROCESSES,
    Kind,
    Node,
    Refusal,
    TokenKind,
    Tree,
    children,
    joined,
    of_type,
    printed,
    skeleton,
    tokens,
)

Json = dict[str, Any]

DECLARATIONS = (
    syntax.DataDeclarationSyntax,
    syntax.NetDeclarationSyntax,
    syntax.ParameterDeclarationStatementSyntax,
    syntax.ParameterPortListSyntax,
    syntax.TypedefDeclarationSyntax,
    syntax.PortDeclarationSyntax,
    syntax.ImplicitAnsiPortSyntax,
)
ONE_BIT_TYPES = (Kind.ImplicitType, Kind.RegType, Kind.LogicType, Kind.BitType)
# A name before "::", outside strings. It may be a class's, but then no file defines it.
SCOPE = re.compile(r'"(?:\\.|[^"\\])*"|\b([\w$]+)\s*::')


def ports(items: list[Node], wanted: Any) -> Iterator[tuple[Node, Node]]:
    """The header and the declarator of each port in a skeleton that has this direction."""
    direction = None
    for item in items:
        if type(item) is syntax.ImplicitAnsiPortSyntax:
            declarators = [item.declarator]
        elif type(item) is syntax.PortDeclarationSyntax:
            declarators = children(item.declarators)
        else:
            continue
        if type(item.header) is syntax.InterfacePortHeaderSyntax:
            continue
        # A port without a direction has that of the one before.
        direction = item.header.direction.kind if item.header.direction else direction
        if direction == wanted:
            yield from ((item.header, declarator) for declarator in declarators)


def is_wide(header: Node, declarator: Node) -> bool:
    data_type = header.dataType
    return bool(
        data_type.kind not in ONE_BIT_TYPES
        or len(data_type.dimensions)
        or len(declarator.dimensions)
    )


def with_swallowed(members: Any) -> Iterator[Node]:
    """To slang, all that follows a module without an end is inside it. The tools will say so."""
    for member in members:
        yield member
        if type(member) is syntax.ModuleDeclarationSyntax and member.endmodule.isMissing:
            yield from with_swallowed(of_type(list(member.members), syntax.ModuleDeclarationSyntax))


def outlines(tree: Tree) -> list[Json]:
    """One for each source file, with what it includes."""
    found: dict[int, Json] = {
        source.id.id: {"definitions": [], "modules_used": [], "packages_used": []}
        for source in tree.sources
    }
    members = list(with_swallowed(tree.root.members))
    modules = of_type(members, syntax.ModuleDeclarationSyntax)
    counts = Counter(module.header.name.valueText for module in modules)
    for member in members:
        outline = found.get(tree.source_of(member.getFirstToken().location).id)
        if outline is None:
            continue
        items = skeleton(member, PROCESSES + DECLARATIONS)
        instantiations = (syntax.HierarchyInstantiationSyntax, syntax.PrimitiveInstantiationSyntax)
        types = (item.type for item in items if isinstance(item, instantiations))
        used = sorted({name.valueText for name in types if name.kind == TokenKind.Identifier})
        outline["modules_used"] += used
        if "::" in (text := printed(member)):
            outline["packages_used"] += filter(None, SCOPE.findall(text))
        if type(member) is syntax.ModuleDeclarationSyntax:
            name = member.header.name.valueText
        elif type(member) is syntax.UdpDeclarationSyntax:
            name = member.name.valueText
        else:
            continue
        if not name:
            continue
        outputs = [is_wide(*port) for port in ports(items, TokenKind.OutputKeyword)]
        explicit = of_type(items, syntax.ExplicitAnsiPortSyntax)
        outputs += [True for port in explicit if port.direction.kind == TokenKind.OutputKeyword]
        words = [token.rawText for token in tokens(member)] if counts[name] > 1 else []
        keyword = member.header.moduleKeyword if hasattr(member, "header") else member.primitive
        file, line = tree.place(keyword.location)
        outline["definitions"].append(
            {
                "name": name,
                "is_module": member.kind == Kind.ModuleDeclaration,
                "file": file,
                "line": line,
                "hash": hashlib.sha256(" ".join(words).encode()).hexdigest() if words else "",
                "has_outputs": bool(outputs),
                "has_wide_output": any(outputs),
                "instantiated": used,
            }
        )
    for outline in found.values():
        for needs in ("modules_used", "packages_used"):
            outline[needs] = sorted(set(outline[needs]))
    return list(found.values())


def is_testbench(tree: Tree, text: bytes) -> bool:
    """Whether a file has only modules without ports, and no directive that other files could see."""
    bodies = []
    for member in tree.root.members:
        if member.kind != Kind.ModuleDeclaration or member.header.semi.isMissing:
            return False
        if member.header.ports is not None and len(tokens(member.header.ports)) > len("()"):
            return False
        end = len(text) if member.endmodule.isMissing else tree.span(member.endmodule)[1]
        bodies.append(range(tree.span(member.header.semi)[1], end))
    lexed = Lexed(text)
    for token in lexed.tokens:
        if token.kind != TokenKind.Directive or token.rawText == "`timescale":
            continue
        is_inside = any(token.location.offset in body for body in bodies)
        if not is_inside or token.rawText in ("`define", "`undef", "`undefineall", "`include"):
            return False
    return bool(bodies)


def mention(name: str, file: int, offset: int = 0, length: int = 0) -> Json:
    return {"name": name, "file": file, "offset": offset, "length": length, "call": ""}


def includes(tree: Tree) -> list[Json]:
    """Those that were found, in their order, and then those that were not."""
    found = []
    for include in tree.syntax.getIncludeDirectives():
        directive = include.syntax.directive.location
        file = tree.file_of(tree.manager.getFullyExpandedLoc(directive).buffer)
        if file is not None:
            is_in_macro = tree.manager.isMacroLoc(directive)
            _, offset, length = (0, 0, 0) if is_in_macro else tree.span(include.syntax.fileName)
            found.append(mention(include.path, file, offset, length))
    for error in tree.errors:
        if error.code == pyslang.Diags.ExceededMaxIncludeDepth:
            raise Refusal(*tree.place(error.location), "a file includes itself")
        if error.code == pyslang.Diags.CouldNotOpenIncludeFile:
            file = tree.file_of(tree.manager.getFullyExpandedLoc(error.location).buffer)
            if file is not None:
                found.append(mention(error.args[0], file))
    return found


def items_with_strings(nodes: Any) -> Iterator[Node]:
    """Those that have a string or a $readmem call. A module gives only such parts of itself."""
    for node in nodes:
        if '"' not in (text := printed(node)) and "$readmem" not in text:
            continue
        if type(node) is syntax.ModuleDeclarationSyntax:
            yield from items_with_strings([node.header, *node.members])
        else:
            yield node


def data_names(tree: Tree, texts: list[bytes]) -> Json:
    """The strings that may name a file for $readmemh or $readmemb."""
    calls = ("$readmemh", "$readmemb")
    strings = []
    indirect = set()
    for item in items_with_strings(tree.root.members):
        item_tokens = tokens(item)
        words = [token.rawText for token in item_tokens] + [""] * 3
        for at, word in enumerate(words):
            if word in calls and not (words[at + 2].startswith('"') and words[at + 3] == ","):
                indirect.add(word)
            if not word.startswith('"') or words[at - 2] == "$fopen":
                continue
            written = tree.manager.getFullyOriginalLoc(item_tokens[at].location)
            file = tree.file_of(written.buffer)
            # A string that a macro puts together stands in no file.
            if file is not None and texts[file].startswith(word.encode(), written.offset):
                found = mention(word[1:-1], file, written.offset, len(word.encode()))
            else:
                found = mention(word[1:-1], tree.place(item_tokens[at].location)[0])
            is_argument = words[at - 2] in calls and words[at + 1] == ","
            strings.append(found | {"call": words[at - 2] if is_argument else ""})
    # If a name comes through a parameter or a variable, any string may be that name.
    return {
        "strings": [each for each in strings if indirect or each["call"]],
        "indirect_call": max(indirect, default=""),
    }


def require_macros_kept(tree: Tree, given: set[int]) -> None:
    """Refuses a design that changes a macro of the sources `given`, which the user chose."""
    values: dict[str, str] = {}
    undefined = set()
    buffers = {tree.sources[number].id.id for number in given}
    for token in tokens(tree.root):
        for trivia in token.trivia:
            if (directive := trivia.syntax()) is None or not hasattr(directive, "directive"):
                continue
            location = directive.directive.location
            is_given = tree.source_of(location).id in buffers
            if directive.kind == Kind.DefineDirective:
                name = directive.name.valueText
                # --define NAME gives 1, where a file would give no value.
                value = joined([(part, part.rawText) for part in directive.body]).strip() or "1"
                undefined.discard(name)
                if is_given:
                    values[name] = value
                elif values.get(name, value) != value:
                    raise Refusal(
                        *tree.place(location),
                        f"this makes {name} '{value[:60]}', and so overrules the "
                        f"'{values[name][:60]}' that you gave. Put it under `ifndef {name}",
                    )
            elif directive.kind == Kind.UndefDirective:
                undefined.add(directive.name.valueText)
                if is_given:
                    values.pop(directive.name.valueText, None)
            elif type(directive) is syntax.ConditionalBranchDirectiveSyntax:
                for name in (each.valueText for each in tokens(directive.expr)):
                    if name in values and name in undefined:
                        raise Refusal(
                            *tree.place(location),
                            f"the macro {name} that you gave has no effect here, after an `undef",
                        )
