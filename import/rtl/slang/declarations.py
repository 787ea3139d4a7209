"""What the source says of each variable, and Yosys's cells don't: see declarations.hpp.

A module's variables are told apart only by name, so where that leaves a fact in doubt, it gets the
value for which no check reports a fault.
"""

import os
import re
from collections.abc import Iterator
from itertools import pairwise

from dialect import assignments, signs_to_flip, targets
from editor import key_of
from outline import ports
from pyslang import syntax
from trees import Kind, Member, Node, TokenKind, Tree, names, of_type, printed, tokens

# An initial block may call any routine.
SETTERS_OF_FIRST_VALUES = (Kind.InitialBlock, Kind.FunctionDeclaration, Kind.TaskDeclaration)


def runs_on_an_edge(process: Node) -> bool:
    """What a task assigns is a register only if it is called on an edge."""
    if type(process) is not syntax.ProceduralBlockSyntax:
        return bool(process.kind == Kind.TaskDeclaration)
    statement = process.statement
    return statement.kind == Kind.TimingControlStatement and bool(
        re.search(r"\b(pos|neg)edge\b", printed(statement.timingControl))
    )


def blocking_variables(member: Member) -> set[str]:
    blocking: set[str] = set()
    nonblocking: set[str] = set()
    for process in member.processes:
        if not runs_on_an_edge(process[0]):
            continue
        flipped = {key_of(sign) for sign in signs_to_flip(process)}
        for each in assignments(process):
            sign = each.operatorToken
            is_nonblocking = (sign.rawText == "<=") != (key_of(sign) in flipped)
            (nonblocking if is_nonblocking else blocking).update(targets(each.left))
    return blocking - nonblocking


def set_from_outside(tree: Tree) -> set[str]:
    """The names after a dot in initial blocks and routines, which may be other modules'."""
    found = set()
    for process in (each[0] for member in tree.members for each in member.processes):
        if process.kind in SETTERS_OF_FIRST_VALUES and "." in printed(process):
            words = tokens(process)
            found |= {b.valueText for a, b in pairwise(words) if a.rawText == "."}
    return found


def declarations(tree: Tree) -> Iterator[tuple[str, str, str]]:
    """Each variable's and input's "FILE:LINE", name, and a letter for each fact that holds."""
    manager = tree.manager
    outside = set_from_outside(tree)
    for member in tree.members:
        inputs = {port.name.valueText for _, port in ports(member.items, TokenKind.InputKeyword)}
        blocking = blocking_variables(member)
        has_loop = bool(of_type(member.items, syntax.LoopGenerateSyntax))
        declarators = of_type(member.nodes, syntax.DeclaratorSyntax)
        outer_count = len(of_type(member.items, syntax.DeclaratorSyntax))
        valued = outside | {
            each.name.valueText for each in declarators if each.initializer is not None
        }
        for process in member.processes:
            if process[0].kind in SETTERS_OF_FIRST_VALUES:
                valued.update(names(process[0]))

        for number, declarator in enumerate(declarators):
            name = declarator.name.valueText
            if type(declarator.parent) is syntax.NetDeclarationSyntax and name not in inputs:
                continue
            facts = {
                "i": name in inputs,
                "v": name in valued,
                "b": name in blocking,
                "l": number >= outer_count,
                "g": has_loop,
            }
            letters = "".join(letter for letter, holds in facts.items() if holds)
            location = declarator.name.location
            if manager.isMacroLoc(location):
                # Yosys gives no place for a macro's variable, unless the call was written out.
                yield "", name, letters
            location = manager.getFullyExpandedLoc(location)
            file = os.path.basename(manager.getFileName(location))
            yield f"{file}:{manager.getLineNumber(location)}", name, letters
