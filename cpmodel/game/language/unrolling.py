"""Turn an expression's text into a tree of terms, with its groups and generators written out.

Every part of an expression has one of two types: it is a number, which becomes a `Term`, or it is a `Group`.
So `sum(x for x in [r1c1, r1c2] if x > 2)` becomes `(r1c1 if r1c1 > 2 else 0) + (r1c2 if r1c2 > 2 else 0)`.

Nothing is simplified here. The cells that each part names decide which premises a certificate has, and the
checker must be able to find the same cells from the text alone.
"""

import ast
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from cpmodel.game.language.groups import HOUSES_CALLED, WHOLE_BOARD_GROUPS, BoardGroups, Group, Member
from cpmodel.game.language.operations import Kind
from cpmodel.game.language.syntax import MAX_DEPTH, TOO_DEEP, not_allowed, syntax_tree
from cpmodel.game.language.terms import Term, number, operation
from cpmodel.game.language.work import Work, check_steps
from cpmodel.game.layout import Layout
from cpmodel.game.rules.words import cell_named

MAX_NUMBER = 1_000_000_000  # No number that is written may be higher.
MAX_VALUE = 10**15  # No part may pass this, whatever digits its cells hold.

_MAX_TERM_DEPTH = 4 * MAX_DEPTH  # A level of the text may take several terms, and a name may stand for more.
_STEPS_PER_NODE = 8
_MEMBERS_SAMPLED = 5  # After so many, a `for` that is bound for the limit on work is refused.
_FEWER_LOOPS = "use fewer `for` clauses, or smaller groups"

_KINDS: dict[type[ast.AST], Kind] = {
    ast.Mult: Kind.MULTIPLY, ast.FloorDiv: Kind.DIVIDE, ast.Mod: Kind.MODULO,
    ast.UAdd: Kind.ADD, ast.USub: Kind.NEGATE, ast.Not: Kind.NOT, ast.And: Kind.AND, ast.Or: Kind.OR,
    ast.Eq: Kind.EQUAL, ast.NotEq: Kind.UNEQUAL, ast.Lt: Kind.LESS, ast.LtE: Kind.AT_MOST,
    ast.Gt: Kind.GREATER, ast.GtE: Kind.AT_LEAST,
}  # fmt: skip
_AGGREGATES = {"sum": Kind.ADD, "all": Kind.ALL, "any": Kind.ANY, "min": Kind.MIN, "max": Kind.MAX}


class Expression(NamedTuple):
    """An expression's tree, and whether it uses a group that spans the board, such as `neighbours`."""

    root: Term
    spans_board: bool


class _Scope(NamedTuple):
    """Where a node stands: what the `for` clauses around it have named, and how deep it is."""

    names: Mapping[str, Term | Group]
    depth: int

    def deeper(self) -> "_Scope":
        if self.depth == MAX_DEPTH:
            raise ValueError(TOO_DEEP)
        return _Scope(self.names, self.depth + 1)


def unrolled(text: str, layout: Layout, work: Work, score: Term | None = None) -> Expression:
    """Read an expression, or raise ValueError with the cause.

    Args:
        text: The expression.
        layout: The board's layout.
        work: This counts the effort.
        score: The term that the name `score` stands for, if the expression is an objective.
    """
    unroller = _Unroller(layout, work)
    scope = _Scope({"score": score} if score else {}, depth=0)
    return Expression(unroller.term(syntax_tree(text), scope), unroller.spans_board)


class _Unroller:
    """Translates the nodes of one syntax tree. Each method raises ValueError for what is not allowed."""

    def __init__(self, layout: Layout, work: Work) -> None:
        self.spans_board = False
        self._geometry = layout.geometry
        self._board = BoardGroups(layout)
        self._work = work

    def term(self, node: ast.expr, scope: _Scope) -> Term:
        """Translate a node that must be a number."""
        return _as_term(self._value(node, scope))

    def _group(self, node: ast.expr, scope: _Scope) -> Group:
        """Translate a node that must be a group."""
        return self._as_group(self._value(node, scope))

    def _as_group(self, value: Term | Group) -> Group:
        if isinstance(value, Term):
            groups = "row(1), run(r1c1, r1c3) or [r1c1, r2c2]"
            raise ValueError(
                f"a number stands where a group must, such as {groups}; here - is always a minus"
            )
        self._work.add(len(value.members), _FEWER_LOOPS)
        return value

    def _operation(self, kind: Kind, *operands: Term) -> Term:
        self._work.add(_STEPS_PER_NODE + len(operands), _FEWER_LOOPS)
        term = operation(kind, operands)
        if max(-term.least, term.most) > MAX_VALUE:
            raise ValueError(f"a part of it may pass the limit of {MAX_VALUE:,}")
        if term.depth > _MAX_TERM_DEPTH:
            raise ValueError(TOO_DEEP)
        return term

    def _value(self, node: ast.expr, outer_scope: _Scope) -> Term | Group:
        """Translate a node of either type."""
        self._work.add(_STEPS_PER_NODE, _FEWER_LOOPS)
        scope = outer_scope.deeper()

        def applied(kind: Kind, *nodes: ast.expr) -> Term:
            return self._operation(kind, *[self.term(operand, scope) for operand in nodes])

        match node:
            case ast.Name(name):
                return scope.names[name] if name in scope.names else self._named(name)
            case ast.Constant(int() as value) if not isinstance(value, bool):
                if value > MAX_NUMBER:
                    raise ValueError(f"a number in it is above the limit of {MAX_NUMBER:,}")
                return number(value)
            case ast.BinOp(_, ast.Add() | ast.Sub()):
                return applied(Kind.ADD, *_added_nodes(node))
            case ast.BinOp(left, sign, right) if type(sign) in _KINDS:
                return applied(_KINDS[type(sign)], left, right)
            case ast.UnaryOp(sign, operand) if type(sign) in _KINDS:
                return applied(_KINDS[type(sign)], operand)
            case ast.BoolOp(word, operands):
                return applied(_KINDS[type(word)], *operands)
            case ast.IfExp(test, body, otherwise):
                return applied(Kind.IF, test, body, otherwise)
            case ast.Compare():
                return self._chain(node, scope)
            case ast.List(items) | ast.Tuple(items):
                return Group([Member(_stored(self._value(item, scope))) for item in items])
            case ast.GeneratorExp(item, clauses) | ast.ListComp(item, clauses):
                members = list(self._generate(item, clauses, (), scope))
                return Group(members, is_lazy=isinstance(node, ast.GeneratorExp))
            case ast.Call(ast.Name(name), _, []) if name not in scope.names:
                return self._call(name, node, scope)
        raise not_allowed(node)

    def _named(self, name: str) -> Term | Group:
        if name in WHOLE_BOARD_GROUPS:
            self.spans_board = True
            self._work.add(_STEPS_PER_NODE * self._geometry.area, _FEWER_LOOPS)
            return self._board.whole_board(name)
        if name == "score":
            raise ValueError("score may stand only in an objective, and not in a rule")
        return self._board.cell_terms[cell_named(name, self._geometry)]

    def _call(self, name: str, call: ast.Call, scope: _Scope) -> Term | Group:
        """Translate a call of the function with this name."""
        match name, call.args:
            case "abs", [argument]:
                return self._operation(Kind.ABS, self.term(argument, scope))
            case "min" | "max", [_, _, *_] as items:
                return self._operation(_AGGREGATES[name], *[self.term(item, scope) for item in items])
            case "min" | "max", [ast.List([_, *_] as items) | ast.Tuple([_, *_] as items)]:
                return self._operation(_AGGREGATES[name], *[self.term(item, scope) for item in items])
            case _, [argument] if name in _AGGREGATES:
                return self._aggregate(_AGGREGATES[name], self._group(argument, scope))
            case _, [argument] if name in HOUSES_CALLED:
                self._work.add(self._geometry.size, _FEWER_LOOPS)
                return self._board.house(name, self.term(argument, scope))
            case "run", [first, last]:
                self._work.add(self._geometry.size, _FEWER_LOOPS)
                return self._board.run(self.term(first, scope), self.term(last, scope))
            case "pairwise", [argument]:
                group = self._group(argument, scope)
                if group.has_guards:
                    raise ValueError("pairwise can't take a generator whose `if` depends on digits")
                self._refuse_failures(group)
                return Group([Member(Group(list(pair))) for pair in pairwise(group.members)], is_lazy=True)
            case "sum" | "all" | "any", [_, _, *_]:
                raise ValueError(
                    f"{name} takes one group, so put its members in brackets: {name}([r1c1, r1c2])"
                )
            case "col", _:
                raise ValueError("there is no group col; write column")
        raise not_allowed(call)

    def _chain(self, chain: ast.Compare, scope: _Scope) -> Term:
        """Translate comparisons such as `a < b < c`, whose links share the terms between them."""
        values = [self._value(chain.left, scope)]
        for sign, node in zip(chain.ops, chain.comparators, strict=True):
            if isinstance(sign, ast.In | ast.NotIn) and isinstance(node, ast.List | ast.Tuple | ast.Set):
                values.append(Group([Member(self.term(item, scope)) for item in node.elts]))
            else:
                values.append(self._value(node, scope))
        links = [
            self._link(_as_term(left), sign, right)
            for sign, (left, right) in zip(chain.ops, pairwise(values), strict=True)
        ]
        return links[0] if len(links) == 1 else self._operation(Kind.AND, *links)

    def _link(self, left: Term, sign: ast.cmpop, right: Term | Group) -> Term:
        """Return the term for one comparison, or for one test with `in` or `not in`."""
        if type(sign) in _KINDS:
            return self._operation(_KINDS[type(sign)], left, _as_term(right))
        if not isinstance(sign, ast.In | ast.NotIn):
            raise not_allowed(sign)
        group = self._as_group(right)
        if group.is_lazy or group.has_guards:
            matches = [
                Member(self._operation(Kind.EQUAL, left, _as_term(value)), guard)
                for value, guard in group.members
            ]
            # Python works out the left side even if no member counts, and that may divide by zero.
            in_nothing = Member(self._operation(Kind.IN, left))
            found = self._aggregate(Kind.ANY, Group([in_nothing, *matches], group.is_lazy))
        else:
            found = self._operation(Kind.IN, left, *[_as_term(value) for value, _ in group.members])
        return found if isinstance(sign, ast.In) else self._operation(Kind.NOT, found)

    def _aggregate(self, kind: Kind, group: Group) -> Term:
        """Return the sum, the least or the greatest of a group, or whether all or any of it is true."""
        terms = [_as_term(member.value) for member in group.members]
        guards = [member.guard for member in group.members]
        if kind in (Kind.ALL, Kind.ANY) and not group.is_lazy:
            self._refuse_failures(group)

        # A member that doesn't count is replaced by a number that has no effect.
        if kind is Kind.MIN:
            neutral = number(max((term.most for term in terms), default=0))
        elif kind is Kind.MAX:
            neutral = number(min((term.least for term in terms), default=0))
        else:
            neutral = number(1 if kind is Kind.ALL else 0)
        operands = [
            self._operation(Kind.IF, guard, term, neutral) if guard else term
            for term, guard in zip(terms, guards, strict=True)
        ]
        result = self._operation(kind, *operands) if operands else neutral
        may_be_empty = all(guards)  # It has no member that is sure to count.
        if kind in (Kind.MIN, Kind.MAX) and may_be_empty:
            # Python has no least or greatest of nothing. That error acts as a division by zero does.
            any_counts = self._operation(Kind.ANY, number(0), *filter(None, guards))
            error = self._operation(Kind.DIVIDE, number(1), number(0))
            return self._operation(Kind.IF, any_counts, result, error)
        return result

    def _generate(
        self, item: ast.expr, clauses: Sequence[ast.comprehension], guards: tuple[Term, ...], scope: _Scope
    ) -> Iterator[Member]:
        """Yield the members that a generator's remaining clauses give, under the guards of those before."""
        if not clauses:
            guard = self._operation(Kind.ALL, *guards) if guards else None
            yield Member(_stored(self._value(item, scope)), guard)
            return
        clause, *later_clauses = clauses
        if clause.is_async:
            raise ValueError("async is not allowed")
        group = self._group(clause.iter, scope)
        self._refuse_failures(group)
        steps_before = self._work.steps
        for members_done, (value, guard) in enumerate(group.members):
            if members_done >= _MEMBERS_SAMPLED:  # The rest will cost about as much each.
                steps_each = (self._work.steps - steps_before) // members_done
                check_steps(steps_each * len(group.members), _FEWER_LOOPS)
            self._work.add(_STEPS_PER_NODE + len(scope.names) + len(guards), _FEWER_LOOPS)
            names = {**scope.names, **dict(self._unpack(clause.target, value))}
            inner_scope = _Scope(names, scope.depth).deeper()
            member_guards = (*guards, guard) if guard else guards
            inner_guards = self._guards_after_tests(clause.ifs, member_guards, inner_scope)
            if inner_guards is not None:
                yield from self._generate(item, later_clauses, inner_guards, inner_scope)

    def _guards_after_tests(
        self, tests: Sequence[ast.expr], guards: tuple[Term, ...], scope: _Scope
    ) -> tuple[Term, ...] | None:
        """Add each `if` that depends on digits to the guards. Return None if a constant one is false."""
        for node in tests:
            test = self.term(node, scope)
            if not test.is_constant:
                guards += (test,)
            elif not test.least:
                # The member is left out, but Python works out the tests before this one, which may fail.
                self._refuse_failures(Group([Member(guard) for guard in guards]))
                return None
        return guards

    def _unpack(self, target: ast.expr, value: Term | Group) -> Iterator[tuple[str, Term | Group]]:
        """Yield each name of the target of a `for`, with what it stands for."""
        self._work.add(1, _FEWER_LOOPS)
        if isinstance(target, ast.Name):
            yield target.id, value
            return
        if not isinstance(target, ast.Tuple | ast.List):
            raise not_allowed(target)
        if isinstance(value, Term) or value.has_guards or len(value.members) != len(target.elts):
            found = "a single number" if isinstance(value, Term) else f"a group of {len(value.members)}"
            raise ValueError(f"a `for` has {len(target.elts)} names for {found}")
        for inner_target, member in zip(target.elts, value.members, strict=True):
            yield from self._unpack(inner_target, member.value)

    def _refuse_failures(self, group: Group) -> None:
        """Refuse a group that may divide by zero, for a use that might not look at every member.

        Python works out a whole list before it is used, and fails if any member does. A tree that leaves that
        member out, or stops before it, would have a value where Python has none.
        """
        self._work.add(len(group.members), _FEWER_LOOPS)
        for value, guard in group.members:
            if isinstance(value, Group):
                self._refuse_failures(value)
            if (isinstance(value, Term) and value.may_fail) or (guard and guard.may_fail):
                raise ValueError("a list in it may divide by zero; divide before the `for` of a generator")


def _as_term(value: Term | Group) -> Term:
    if isinstance(value, Group):
        raise ValueError(
            "a group stands where a number must; put it in sum, all, any, min or max, or after `in`"
        )
    return value


def _stored(value: Term | Group) -> Term | Group:
    """Return a value for a group to hold. That can't be a generator, as Python reads one only once."""
    if isinstance(value, Group) and value.is_lazy:
        raise ValueError("a generator or pairwise can't be a member of a group; add a `for` clause instead")
    return value


def _added_nodes(node: ast.expr) -> list[ast.expr]:
    """Return what a chain of + and - adds up: `a + b - c` has `a`, `b` and `-c`."""
    added = []
    while isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub):
        added.append(ast.UnaryOp(ast.USub(), node.right) if isinstance(node.op, ast.Sub) else node.right)
        node = node.left
    return [node, *reversed(added)]
