"""Assertions and the promises of case statements, in the forms that each tool checks rightly.

A case statement can promise that no two items match, and that one does: by a keyword, an attribute
or a comment. Yosys reads keywords and attributes, but no comments. Verilator 5.006 reads no
attributes, takes a parallel_case comment to promise a match as well, and counts two labels of one
item as two items. So Yosys gets an attribute for each comment, and Verilator one keyword for all.

Yosys also drops or refuses some checks that a simulator makes. Where it reads a design for its
checks, those are written as immediate expressions and case statements.
"""

from dialect import STOPPING_TASKS, calls_of
from editor import Editor
from lexing import pragmas_in
from pyslang import syntax
from trees import Kind, Member, Node, TokenKind, Tree, children, of_type, on_one_line, printed

PARALLEL, FULL = "parallel_case", "full_case"
PROMISES_OF_KEYWORD = {
    "unique": {PARALLEL, FULL},
    "unique0": {PARALLEL},
    "priority": {FULL},
    "": set(),
}
ASSERTIONS = {
    Kind.ImmediateAssertStatement,
    Kind.ImmediateAssumeStatement,
    Kind.AssertPropertyStatement,
    Kind.AssumePropertyStatement,
}


def in_comments(case: Node, tree: Tree, texts: list[bytes]) -> set[str]:
    written = tree.manager.getFullyOriginalLoc(case.caseKeyword.location)
    file = tree.file_of(written.buffer)
    return set() if file is None else pragmas_in(texts[file]).of_cases.get(written.offset, set())


def promises(case: Node, tree: Tree, texts: list[bytes]) -> set[str]:
    in_attributes = {
        spec.name.valueText
        for attribute in case.attributes
        for spec in children(attribute.specs)
        if spec.value is None or not spec.value.getLastToken().rawText.endswith("0")
    }
    in_keyword = PROMISES_OF_KEYWORD[case.uniqueOrPriority.rawText]
    return in_keyword | in_comments(case, tree, texts) | (in_attributes & {PARALLEL, FULL})


def may_match_an_item_twice(case: Node) -> bool:
    """Whether an item has several labels, and those are conditions or may have wildcards."""
    numbers = (TokenKind.IntegerLiteral, TokenKind.IntegerBase, TokenKind.UnbasedUnsizedLiteral)
    has_plain_labels = (
        case.caseKeyword.rawText == "case"
        and case.expr.getFirstToken().kind not in numbers
        and not case.matchesOrInside
    )
    items = of_type(list(case.items), syntax.StandardCaseItemSyntax)
    return not has_plain_labels and any(len(item.expressions) > 1 for item in items)


def cases(member: Member) -> list[Node]:
    return of_type(member.nodes, syntax.CaseStatementSyntax)


def qualified_ifs(member: Member) -> list[Node]:
    statements = of_type(member.nodes, syntax.ConditionalStatementSyntax)
    return [each for each in statements if each.uniqueOrPriority]


def has_promises(member: Member, tree: Tree, texts: list[bytes]) -> bool:
    return bool(qualified_ifs(member)) or any(promises(each, tree, texts) for each in cases(member))


def has_assertions(member: Member) -> bool:
    kinds = (syntax.ImmediateAssertionStatementSyntax, syntax.ConcurrentAssertionStatementSyntax)
    asserts = any(node.kind in ASSERTIONS for node in member.nodes if isinstance(node, kinds))
    return asserts or bool(calls_of(member, STOPPING_TASKS))


def give_cases_keywords(member: Member, editor: Editor, texts: list[bytes]) -> None:
    for case in cases(member):
        promised = promises(case, editor.tree, texts)
        if PARALLEL in promised and may_match_an_item_twice(case):
            promised.remove(PARALLEL)
        keyword = next(word for word, meant in PROMISES_OF_KEYWORD.items() if meant == promised)
        if not case.uniqueOrPriority:
            if keyword:
                editor.change(case.caseKeyword).before = keyword
        elif keyword != case.uniqueOrPriority.rawText:
            editor.change(case.uniqueOrPriority).text = keyword


def give_cases_attributes(member: Member, editor: Editor, texts: list[bytes]) -> None:
    for case in cases(member):
        if commented := in_comments(case, editor.tree, texts):
            first = case.uniqueOrPriority or case.caseKeyword
            editor.change(first).before = "".join(f"(* {name} *)" for name in sorted(commented))


def spell_out_qualified_if(statement: Node, editor: Editor) -> None:
    """Puts `if (the promise is broken) CASE else` in place of `unique`, `unique0` or `priority`.

    CASE is a case statement with that keyword, whose items are the conditions.
    """
    conditions: list[str] = []
    rest = statement
    while rest is not None and rest.kind == Kind.ConditionalStatement:
        if conditions and rest.uniqueOrPriority:
            break
        conditions.append(f"|({on_one_line(rest.predicate)})")
        rest = None if rest.elseClause is None else rest.elseClause.clause
    keyword = statement.uniqueOrPriority.rawText
    matches = " + ".join(f"int'({condition})" for condition in conditions)
    faults = ["1'b0"]
    if PARALLEL in PROMISES_OF_KEYWORD[keyword]:
        faults.append(f"{matches} > 1")
    if FULL in PROMISES_OF_KEYWORD[keyword] and rest is None:
        faults.append(f"{matches} == 0")
    items = "".join(f"{label}: ; " for label in conditions + ["default"] * (rest is not None))
    editor.change(
        statement.uniqueOrPriority
    ).text = f"if ({' || '.join(faults)}) {keyword} case (1'b1) {items} endcase else"


def spell_out_implication(spec: Node, editor: Editor) -> None:
    """`a |-> b` becomes `(a) ? (b) : 1`, and `a |=> b` the same with a's past."""
    implication = spec.expr
    while implication.kind == Kind.ParenthesizedPropertyExpr:
        implication = implication.expr
    if implication.kind != Kind.ImplicationPropertyExpr:
        return
    is_enabled = "" if spec.disable is None else f"!({on_one_line(spec.disable.expr)}) && "
    is_next_cycle = implication.op.rawText == "|=>"
    opening = f"$past({is_enabled}(" if is_next_cycle else "(("
    editor.change(implication.getFirstToken()).before = opening
    editor.change(implication.op).text = ")) ? ("
    editor.change(implication.getLastToken()).after += ") : 1'b1"


def spell_out_checks(member: Member, editor: Editor) -> None:
    if "$isunknown" in printed(member.node):
        everything: list[Node] = []
        member.node.visit(everything.append)
        for call in of_type(everything, syntax.InvocationExpressionSyntax):
            # Verilator has no X, so there the answer is always no.
            name = call.getFirstToken()
            if name.rawText == "$isunknown" and editor.change(name).text:
                editor.change(name).text = "(1'b0 && $bits"
                editor.change(call.getLastToken()).after += ")"
    for call in calls_of(member, STOPPING_TASKS):
        # The empty `else` keeps the assertion from taking that of an `if` around it.
        editor.change(call.getFirstToken()).text = "assert (0) else"
    for statement in qualified_ifs(member):
        spell_out_qualified_if(statement, editor)
    for assertion in of_type(member.nodes, syntax.ConcurrentAssertionStatementSyntax):
        spell_out_implication(assertion.propertySpec, editor)
