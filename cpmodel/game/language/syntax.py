"""Get the syntax tree of an expression from Python's own parser, and name what is not allowed in it."""

import ast
import re
from threading import Lock

MAX_LENGTH = 10_000
MAX_DEPTH = 40  # This limits the nesting, in which a chain of + and - is one level, and so is each `for`.
TOO_DEEP = f"it is nested deeper than the limit of {MAX_DEPTH} levels"

# Python's parser warns of a number that runs into a keyword, as in "1if", and of odd escapes in a string.
# Filters of warnings belong to the whole process, so the parser is never shown either.
_NUMBER_BEFORE_KEYWORD = re.compile(r"\b(?:0x[0-9a-f_]++|[0-9]\w*?\.?)(?=and|else|for|if|in|is|not|or)")
_PARSER_LOCK = Lock()  # In some releases of Python 3.11, two threads that parse at once get a SystemError.

_SPELLINGS: dict[type[ast.AST], str] = {
    ast.Pow: "**", ast.Div: "/ (whole division is //)", ast.LShift: "<<", ast.RShift: ">>", ast.BitOr: "|",
    ast.BitAnd: "&", ast.BitXor: "^", ast.MatMult: "@", ast.Invert: "~", ast.Is: "is", ast.IsNot: "is not",
}  # fmt: skip
_NOUNS: dict[type[ast.AST], str] = {
    ast.Call: "this call",
    ast.Attribute: "an attribute",
    ast.Subscript: "an index",
    ast.Set: "a set",
}
_ALLOWED = (
    "it may hold cells, whole numbers, + - * // %, comparisons, and, or, not, if else, in and abs, "
    "and sum, all, any, min and max of a group or a generator"
)
_LONGEST_WORD_SHOWN = 20


def syntax_tree(text: str) -> ast.expr:
    """Return the syntax tree of an expression, in lower case, or raise ValueError with the cause."""
    if len(text) > MAX_LENGTH:
        raise ValueError(f"it is longer than the limit of {MAX_LENGTH:,} characters")
    if "\\" in text:
        raise ValueError(f"a backslash is not allowed; {_ALLOWED}")
    source = _NUMBER_BEFORE_KEYWORD.sub(r"\g<0> ", " ".join(text.lower().split()))
    try:
        with _PARSER_LOCK:
            return ast.parse(source, mode="eval").body
    except (RecursionError, MemoryError):
        raise ValueError(TOO_DEEP) from None
    except SyntaxError as error:
        if "nested" in error.msg:
            raise ValueError(TOO_DEEP) from None
        advice = "; equality is ==" if "=" in source[max(0, (error.offset or 1) - 1) :][:1] else ""
        raise ValueError(f"it is no expression: {error.msg.partition('. ')[0]}{advice}") from None


def not_allowed(node: ast.AST) -> ValueError:
    """Return the error for a node that the language lacks, in words by which its author will know it."""
    if isinstance(node, ast.BinOp | ast.UnaryOp):
        node = node.op
    if isinstance(node, ast.Constant):
        words = repr(node.value)[:_LONGEST_WORD_SHOWN]
    else:
        words = _SPELLINGS.get(type(node)) or _NOUNS.get(type(node), "that part")
        names = [inner.id for inner in ast.walk(node) if isinstance(inner, ast.Name)]
        if names:
            words += f" of {names[0][:_LONGEST_WORD_SHOWN]}"
    if isinstance(node, ast.Constant) and isinstance(node.value, float):
        return ValueError(
            f"{words} is not allowed; scale it to a whole number, as only `weights=` takes decimals"
        )
    return ValueError(f"{words} is not allowed; {_ALLOWED}")
