"""A student's code as top-level statements, each with the names that it binds and needs."""

import ast
import re
import symtable
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from wordsearch_lab.grading.work import Cell, Document

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
ASSIGNMENTS = (ast.Assign, ast.AnnAssign, ast.AugAssign)

_UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
_MAX_SYMBOLS = 500_000  # a syntax tree takes about 1 kB for each
_TRANSPARENT_MAGIC = re.compile(r"\A(\s*)%%(time|capture|prun)\b.*")


@dataclass(frozen=True)
class Excerpt:
    """Some lines of a file or a cell."""

    label: str
    source: str
    first: int  # counting from 1
    last: int

    @property
    def text(self) -> str:
        return "\n".join(self.source.split("\n")[self.first - 1 : self.last])


@dataclass(eq=False)
class Block:
    """A file or a cell, parsed."""

    label: str
    cell: Cell
    text: str  # as plain Python
    statements: list["Statement"]
    error: SyntaxError | None = None

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @property
    def whole(self) -> Excerpt:
        return Excerpt(self.label, self.text, 1, len(self.text.rstrip().split("\n")))


@dataclass(eq=False)
class Statement:
    """A statement at the top level of a block."""

    block: Block
    node: ast.stmt

    @property
    def first(self) -> int:
        return min(part.lineno for part in [self.node, *getattr(self.node, "decorator_list", [])])

    @property
    def last(self) -> int:
        return self.node.end_lineno or self.first

    @property
    def excerpt(self) -> Excerpt:
        """The statement's lines, with the comments just above them."""
        first = self.first
        while first > 1 and self.block.lines[first - 2].startswith("#"):
            first -= 1
        return Excerpt(self.block.label, self.block.text, first, self.last)

    @cached_property
    def binds(self) -> set[str]:
        """The names that it gives a value, or whose value it changes, as `table[0] = 1` does."""
        return set(_bound(self.node))

    @cached_property
    def needs(self) -> set[str]:
        """The top-level names that it reads, at once or when it is called."""
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                table = symtable.symtable(ast.unparse(self.node), self.block.label, "exec")
        except _UNPARSABLE:
            return {part.id for part in ast.walk(self.node) if isinstance(part, ast.Name)}
        changed = self.binds if isinstance(self.node, ast.AugAssign) else set()
        return set(_globals_read(table)) | changed

    @property
    def is_stub(self) -> bool:
        """Whether it is a function with no real body, or a value still left as `...`."""
        if isinstance(self.node, ast.FunctionDef):
            return all(map(_does_nothing, self.node.body))
        value = self.node.value if isinstance(self.node, ast.Assign) else None
        return isinstance(value, ast.Constant) and value.value is ...


def parse(document: Document) -> list[Block]:
    """Return the document's blocks. One with a syntax error has no statements."""
    blocks = []
    for cell in document.cells:
        label = f"{document.name}, cell {cell.number}" if document.is_notebook else document.name
        block = _parse(label, cell, cell.text)
        if block.error and document.is_notebook:
            retried = _parse(label, cell, _without_magics(cell.text))
            block = block if retried.error and "get_ipython" not in retried.text else retried
        blocks.append(block)
    return blocks


def _parse(label: str, cell: Cell, text: str) -> Block:
    block = Block(label, cell, text, [])
    try:
        if len(text) > _MAX_SYMBOLS and _count_symbols(text) > _MAX_SYMBOLS:
            raise MemoryError
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            # Some errors, such as a `return` outside a function, show only when compiling.
            compile(text, "", "exec", dont_inherit=True)
            tree = ast.parse(text)
    except SyntaxError as error:
        block.error = error
    except _UNPARSABLE as error:
        too_much = "the code is too long or too deeply nested"
        block.error = SyntaxError(str(error) if isinstance(error, ValueError) else too_much)
    else:
        block.statements = [Statement(block, node) for node in tree.body]
    return block


def _count_symbols(text: str) -> int:
    return sum(1 for _ in re.finditer(r"\w+|\S", re.sub(r"(?m)^[ \t]*#.*", "", text)))


def _without_magics(text: str) -> str:
    """Return a cell as Jupyter turns it into Python, with its lines numbered as they were."""
    from IPython.core.inputtransformer2 import TransformerManager

    text = _TRANSPARENT_MAGIC.sub(r"\1", text)
    blank_lines = text[: len(text) - len(text.lstrip())].count("\n")
    try:
        return "\n" * blank_lines + str(TransformerManager().transform_cell(text))
    except (*_UNPARSABLE, RuntimeError):
        return text


def _bound(node: ast.AST) -> Iterator[str]:
    if isinstance(node, DEFINITIONS):
        yield node.name
    elif isinstance(node, IMPORTS):
        yield from ((alias.asname or alias.name).split(".")[0] for alias in node.names)
    elif isinstance(getattr(node, "ctx", None), ast.Store) and (name := root_name(node)):
        yield name
    elif isinstance(node, ast.stmt | ast.ExceptHandler | ast.Tuple | ast.List):
        for child in ast.iter_child_nodes(node):
            yield from _bound(child)


def root_name(node: ast.AST) -> str:
    """Return "table" for `table`, `table[0]` and `table.append`, and "" for anything else."""
    while isinstance(node, ast.Subscript | ast.Attribute | ast.Starred):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _globals_read(table: symtable.SymbolTable) -> Iterator[str]:
    for symbol in table.get_symbols():
        is_top = table.get_type() == "module" or symbol.is_global()
        if is_top and (symbol.is_referenced() or symbol.is_declared_global()):
            yield symbol.get_name()
    for child in table.get_children():
        yield from _globals_read(child)


def _does_nothing(node: ast.stmt) -> bool:
    is_constant = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_constant or isinstance(node, ast.Pass)
