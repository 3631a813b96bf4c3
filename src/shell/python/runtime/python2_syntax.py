"""Compiles Python 2 for Python 3. Every statement stays on its line, so tracebacks name the student's lines."""

import ast
import re
import warnings

TOKEN = re.compile(
    r"""(?P<space>[ \t\f]+|\\\n|\#[^\n]*)
    |(?P<string>[uUbB]?[rR]?(?:'''(?:\\.|[^\\])*?'''|\"\"\"(?:\\.|[^\\])*?\"\"\"|'(?:\\.|[^\\'\n])*'|"(?:\\.|[^\\"\n])*"))
    |(?P<number>0[xX][\da-fA-F]+[lL]?|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?[lLjJ]?)
    |\w+|<>|>>|.""",
    re.VERBOSE | re.DOTALL,
)
BLOCK_WORDS = {"if", "elif", "else", "for", "while", "try", "except", "finally", "with", "def", "class"}
OLD_NAMES = {"xrange", "raw_input", "unicode", "unichr", "basestring", "long", "reduce", "cmp", "reload"}
OLD_ATTRIBUTES = {"iteritems", "iterkeys", "itervalues", "has_key", "maxint", "izip", "imap", "ifilter"}
OLD_MODULES = {"StringIO", "cStringIO", "cPickle", "urlparse", "ConfigParser", "Queue", "HTMLParser"}
CHANGED_METHODS = {
    *("iteritems", "iterkeys", "itervalues", "has_key", "items", "keys", "values"),
    *("next", "sort", "encode", "decode", "format", "translate"),
}
RENAMED_METHODS = {"next": "__next__", "__nonzero__": "__bool__", "__div__": "__truediv__"}
ORDERINGS = {ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge"}


def decode(source):
    return re.sub(r"\r\n?", "\n", source.decode("utf-8-sig", "replace"))


def respell(match):
    """One token, in Python 3's spelling. Python 2's bytes and text are both text here."""
    token = match[0]
    if match["string"]:
        return token.lstrip("uUbB")
    if match["number"]:
        return re.sub(r"^0(?=\d+$)", "0o", token.rstrip("lL"))
    return {"<>": "!=", "async": "async_", "await": "await_", "nonlocal": "nonlocal_"}.get(token, token)


def nest(tokens, closing=None):
    """Brackets become lists, so that only the commas and colons of a statement itself are in view."""
    items = []
    for token in tokens:
        if token == closing:
            return [*items, ")" if token == "`" else token]
        if token in ("(", "[", "{", "`"):
            inner = nest(tokens, {"(": ")", "[": "]", "{": "}", "`": "`"}[token])
            items.append(["repr(" if token == "`" else token, *inner])
        else:
            items.append(token)
    return items


def is_space(item):
    return isinstance(item, str) and (item[0] in " \t\f#" or item == "\\\n")


def split_at(items, separator):
    parts = [[]]
    for item in items:
        parts.append([]) if item == separator else parts[-1].append(item)
    return parts


def text_of(items):
    """Joins the tokens. A lambda that unpacks its argument, `lambda (k, v): body`, gets a comprehension to do so."""
    for at, item in enumerate(items):
        if item != "lambda" or ":" not in items[at:]:
            continue
        colon = items.index(":", at)
        parameters = [part for part in items[at + 1 : colon] if not is_space(part)]
        if len(parameters) == 1 and isinstance(parameters[0], list):
            ends = (end for end in range(colon, len(items)) if items[end] in (",", ")", "]", "}", "for"))
            end = next(ends, len(items))
            body, pattern = text_of(items[colon + 1 : end]), text_of(parameters)
            unpacking = f"lambda _pair: [({body}) for {pattern} in [_pair]][0] "
            return text_of(items[:at]) + unpacking + text_of(items[end:])
    return "".join(item if isinstance(item, str) else text_of(item) for item in items)


def print_statement(rest):
    words = [item for item in rest if not is_space(item)]
    ending = "end=False" if words[-1:] == [","] else ""
    target = ""
    if words[:1] == [">>"]:
        stream = split_at(rest, ",")[0]
        target, rest = f"file={text_of(stream[stream.index('>>') + 1 :])}, ", rest[len(stream) + 1 :]
    values = text_of(rest).strip(" \t")
    return f"_py2_print({values}{', ' if values and not ending else ''}{target}{ending})"


def statement(items, has_print_function):
    start = next((at for at, item in enumerate(items) if not is_space(item)), None)
    if start is None:
        return text_of(items)
    end = len(items) - next(at for at, item in enumerate(reversed(items)) if not is_space(item))
    indent, word, rest, comment = text_of(items[:start]), items[start], items[start + 1 : end], text_of(items[end:])
    if isinstance(word, str) and word in BLOCK_WORDS and ":" in rest:
        colon = rest.index(":")
        head = [" as " if word == "except" and item == "," else item for item in rest[:colon]]
        return f"{indent}{word}{text_of(head)}:{statement(rest[colon + 1 :], has_print_function)}{comment}"
    if word == "print" and not has_print_function:
        return indent + print_statement(rest) + comment
    if word == "raise" and "," in rest:
        kind, value, *_ = split_at(rest, ",")
        return f"{indent}raise{text_of(kind)}({text_of(value)}){comment}"
    if word == "exec":
        return f"{indent}exec({text_of([',' if item == 'in' else item for item in rest])}){comment}"
    return text_of(items)


def translate(text):
    has_print_function = re.search(r"^from __future__ import.*print_function", text, re.MULTILINE)
    lines = []
    for line in split_at(nest(map(respell, TOKEN.finditer(text))), "\n"):
        # Python 2 lets tabs and spaces be mixed, with a tab stop at every eighth column.
        if line and is_space(line[0]) and line[0].isspace():
            line[0] = line[0].expandtabs(8)
        lines.append(";".join(statement(part, has_print_function) for part in split_at(line, ";")))
    return "\n".join(lines)


def helper(name, *args, keywords=()):
    return ast.Call(ast.Name(f"_py2_{name}", ast.Load()), list(args), list(keywords))


class OldMeanings(ast.NodeTransformer):
    """Sends what means something else in Python 2 to the helpers of python2_library."""

    def __init__(self, has_true_division):
        self.has_true_division = has_true_division

    def visit(self, node):
        changed = super().visit(self.generic_visit(node)) if hasattr(self, f"visit_{type(node).__name__}") else None
        return ast.copy_location(changed, node) if changed else self.generic_visit(node)

    def visit_BinOp(self, node):
        if isinstance(node.op, ast.Div) and not self.has_true_division:
            return helper("divide", node.left, node.right)
        return helper("modulo", node.left, node.right) if isinstance(node.op, ast.Mod) else node

    def visit_AugAssign(self, node):
        if isinstance(node.op, ast.Div) and not self.has_true_division:
            node.value = helper("divisor", node.value)
        return node

    def visit_Compare(self, node):
        name = ORDERINGS.get(type(node.ops[0]))
        return helper(name, node.left, *node.comparators) if name and len(node.ops) == 1 else node

    def visit_Call(self, node):
        function = node.func
        if isinstance(function, ast.Attribute) and function.attr in CHANGED_METHODS:
            node.func = helper("method", function.value, ast.Constant(function.attr))
        elif isinstance(function, ast.Name) and function.id == "str":
            node.func = helper("callable", function)
        return node

    def visit_ClassDef(self, node):
        for name in [item.name for item in node.body if isinstance(item, ast.FunctionDef)]:
            if name in RENAMED_METHODS:
                node.body.append(ast.Assign([ast.Name(RENAMED_METHODS[name], ast.Store())], ast.Name(name, ast.Load())))
        return node


def parse(text, filename="<script>"):
    with warnings.catch_warnings(action="ignore"):
        return compile(text, filename, "exec", ast.PyCF_ONLY_AST, dont_inherit=True)


def compile_python2(text, filename):
    tree = parse(translate(text), filename)
    tree = OldMeanings(bool(re.search(r"^from __future__ import.*division", text, re.MULTILINE))).visit(tree)
    for node in ast.walk(ast.fix_missing_locations(tree)):
        # The columns are those of the translation, so a traceback marks the whole line.
        if hasattr(node, "col_offset"):
            node.col_offset = node.end_col_offset = -1
    with warnings.catch_warnings(action="ignore"):
        return compile(tree, filename, "exec", dont_inherit=True)


def prints_to_stream(node):
    """Python 3 reads `print >> stream` as a shift."""
    return isinstance(node, ast.BinOp) and isinstance(node.op, ast.RShift) and getattr(node.left, "id", "") == "print"


def is_string_function(node):
    return isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "string" and hasattr(str, node.attr)


def is_python2(text):
    """True for a script that only Python 2 can run, by its syntax or by a name that it uses."""
    try:
        nodes = list(ast.walk(parse(text)))
    except SyntaxError as error:
        try:
            parse(translate(text))
        except SyntaxError as other:
            # It is wrong in both. The one that reads further is the one that it was written for.
            return (other.lineno or 0) > (error.lineno or 0)
        return True
    if re.search(r"\b(version_info|NameError|ImportError)\b", text):
        # It is written for both, and chooses its names as it runs.
        return False
    used, bound = set(), set()
    for node in nodes:
        if isinstance(node, ast.Name):
            (used if isinstance(node.ctx, ast.Load) else bound).add(node.id)
        elif isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            bound.add(node.name)
        elif isinstance(node, ast.arg):
            bound.add(node.arg)
        elif isinstance(node, ast.alias):
            bound.add(node.asname or node.name)
        elif isinstance(node, ast.JoinedStr):
            return False
    if "*" in bound:
        used -= {"reduce", "reload"}
    return bool(
        (used - bound) & OLD_NAMES
        or any(isinstance(node, ast.Attribute) and node.attr in OLD_ATTRIBUTES - bound for node in nodes)
        or any(isinstance(node, ast.Import) and node.names[0].name in OLD_MODULES for node in nodes)
        or any(isinstance(node, ast.ImportFrom) and node.module in OLD_MODULES for node in nodes)
        or any(map(prints_to_stream, nodes))
        or any(is_string_function(node) for node in nodes) and re.search(r"^import .*\bstring\b", text, re.MULTILINE)
    )
