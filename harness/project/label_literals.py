"""Finding where a scene file spells a scene's label or design, and rewriting that."""

import ast
import io
import re
import tokenize
from collections.abc import Iterable, Iterator

from harness.checks.source_lines.sources import called_name
from harness.results.renames import RenamedLabel
from harness.targets import label_matches
from harness.viewport import Size

_STEPS = ("tap", "hover", "hold", "release", "drag", "pinch", "scroll", "wait")
"""Those that take a label."""
_OPENING = re.compile(r"""(\w*)('{3}|"{3}|'|")""")


class SceneSource:
    """The source of a scene file. Raises SyntaxError or ValueError if it is not Python."""

    def __init__(self, data: bytes) -> None:
        self._encoding, _ = tokenize.detect_encoding(io.BytesIO(data).readline)
        self._text = data.decode(self._encoding)
        self._lines = io.StringIO(self._text, newline="").readlines()
        self._statements = ast.parse(data).body

    def literals(self, source: str, label: RenamedLabel, words: str) -> list[ast.Constant]:
        """The literals that say `words` where the scene held in `source` uses `label`.

        Where it cannot be told which of several is the scene's own, it gives none of them.
        """
        variable, in_collection, _ = source.partition("[")
        statements = self._defining(variable)

        def saying(uses: Iterable[ast.expr]) -> list[ast.Constant]:
            every = dict.fromkeys(one for use in uses for one in self._strings(use, ()))
            return [one for one in every if label_matches(words, str(one.value))]

        targets = saying(_targets(statements)) if label.is_target else []
        steps = saying(_arguments(self._reached(statements), *_STEPS)) if label.in_steps else []
        if targets[1:] or (in_collection and steps[1:]):
            return []
        allowed = _arguments(statements, "Allow", keyword="target") if targets else ()
        return [*targets, *steps, *saying(allowed)]

    def designs(self, source: str, size: Size) -> list[ast.expr]:
        """The one literal, if any, that gives `size` as the design of the scene in `source`."""
        given = _arguments(
            self._defining(source.partition("[")[0]), "Program", "then", keyword="design"
        )
        every = dict.fromkeys(one for use in given for one in self._values(use))
        found = [one for one in every if ast.unparse(one) == repr(size)]
        return [] if found[1:] else found

    def _values(self, node: ast.expr) -> list[ast.expr]:
        """`node`, or if it names a variable of the file, each value that this is given."""
        if not isinstance(node, ast.Name):
            return [node]
        return [s.value for s in self._defining(node.id) if isinstance(s, _ASSIGNMENTS) and s.value]

    def spelling(self, literal: ast.expr, words: str | None = None) -> str:
        """`literal` as the file has it; or with other `words`, in the same quotes if it has any."""
        was = self._text[self._span(literal)]
        if words is None or not (opening := _OPENING.match(was)):
            return words or was
        prefix, quotes = opening.groups()
        escaped = "".join(f"\\{c}" if c == quotes[0] else repr(c)[1:-1] for c in words)
        escaped = escaped.encode(self._encoding, "backslashreplace").decode(self._encoding)
        return f"{prefix if escaped == words else ''}{quotes}{escaped}{quotes}"

    def with_words(self, words: dict[ast.expr, str]) -> bytes:
        """The file, with each literal saying its new `words`, and every other byte as it was."""
        text = self._text
        for literal in sorted(words, key=lambda literal: -self._span(literal).start):
            span = self._span(literal)
            text = text[: span.start] + self.spelling(literal, words[literal]) + text[span.stop :]
        return text.encode(self._encoding)

    def _span(self, node: ast.expr) -> slice:
        def offset(line: int, utf8_column: int) -> int:
            before = self._lines[line - 1].encode()[:utf8_column].decode()
            return sum(map(len, self._lines[: line - 1])) + len(before)

        end = offset(node.end_lineno or 0, node.end_col_offset or 0)
        return slice(offset(node.lineno, node.col_offset), end)

    def _defining(self, name: str) -> list[ast.stmt]:
        """The file's own statements that give `name` a value."""

        def defines(statement: ast.stmt) -> bool:
            if isinstance(statement, ast.ClassDef | ast.FunctionDef):
                return statement.name == name
            stored = (n for n in _names(statement) if isinstance(n.ctx, ast.Store))
            return any(node.id == name for node in stored)

        return list(filter(defines, self._statements))

    def _reached(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        """`statements` and all that they draw on, such as the scenes that they continue."""
        reached = list(statements)
        for statement in reached:
            for name in _names(statement):
                reached += [one for one in self._defining(name.id) if one not in reached]
        return reached

    def _strings(self, node: ast.expr, within: tuple[str, ...]) -> Iterator[ast.Constant]:
        """The literals that `node` gives as labels, through lists, constants and `Target`."""
        parts: list[ast.expr] = []
        match node:
            case ast.Constant(str()):
                yield node
            case ast.List(items) | ast.Tuple(items):
                parts = items
            case ast.Starred(inner) | ast.Lambda(body=inner):
                parts = [inner]
            case ast.IfExp(_, one, other) | ast.BinOp(ast.List() | ast.Name() as one, _, other):
                parts = [one, other]
            case ast.Call(args=arguments) if called_name(node) == "Target":
                parts = arguments[:1]
            case ast.Name(name) if name not in within:
                parts, within = self._values(node), (*within, name)
        for part in parts:
            yield from self._strings(part, within)


_ASSIGNMENTS = (ast.Assign, ast.AnnAssign)


def _names(node: ast.AST) -> Iterator[ast.Name]:
    return (one for one in ast.walk(node) if isinstance(one, ast.Name))


def _arguments(statements: Iterable[ast.stmt], *called: str, keyword: str = "") -> list[ast.expr]:
    """The arguments of each call to one of the functions `called`: all, or just one `keyword`."""
    found: list[ast.expr] = []
    for node in (node for statement in statements for node in ast.walk(statement)):
        if isinstance(node, ast.Call) and called_name(node) in called:
            found += [] if keyword else node.args
            found += [given.value for given in node.keywords if keyword in ("", given.arg)]
    return found


def _targets(statements: Iterable[ast.stmt]) -> Iterator[ast.expr]:
    """What `statements` give as targets. In a chain of calls, only the last screen's count."""
    for statement in statements:
        nodes = list(ast.walk(statement))
        earlier = {node.value for node in nodes if isinstance(node, ast.Attribute)}
        for node in nodes:
            match node:
                case ast.Call(keywords=keywords) if node not in earlier:
                    yield from (given.value for given in keywords if given.arg == "targets")
                case ast.Assign([ast.Name("targets")], value):
                    yield value
                case ast.FunctionDef("targets"):
                    returns = (n for n in ast.walk(node) if isinstance(n, ast.Return | ast.Yield))
                    yield from (one.value for one in returns if one.value)
