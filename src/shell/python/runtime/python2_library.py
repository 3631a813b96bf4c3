"""Python 2's built-in functions, modules and arithmetic, for code that python2_syntax has compiled."""

import atexit
import builtins
import collections.abc
import functools
import importlib.machinery
import itertools
import math
import operator
import string
import sys
import types

import python2_syntax

RENAMED_MODULES = {
    "StringIO": "io",
    "cStringIO": "io",
    "cPickle": "pickle",
    "urlparse": "urllib.parse",
    "ConfigParser": "configparser",
    "Queue": "queue",
    "HTMLParser": "html.parser",
    "__builtin__": "builtins",
}


class OldFloat(float):
    """Python 2 prints a float with 12 digits."""

    def __str__(self):
        text = "%.12g" % self
        if len(text.lstrip("-")) == 12 and text.lstrip("-").isdigit():
            digits, exponent = ("%.11e" % self).split("e")
            return f"{digits.rstrip('0').rstrip('.')}e{exponent}"
        return text + ".0" if text.lstrip("-").isdigit() else text


def printable(value):
    return OldFloat(value) if type(value) is float else value


def old_str(value=""):
    return str(printable(value))


def old_callable(function):
    return old_str if function is str else function


# The streams whose last print statement ended with a comma.
unfinished = set()


def print_statement(*values, file=None, end=True):
    file = file or sys.stdout
    text = values[0] if len(values) == 1 and type(values[0]) is str else " ".join(map(old_str, values))
    if unfinished and file in unfinished:
        unfinished.remove(file)
        text = " " + text if values else text
    if not end and not text.endswith(("\n", "\t")):
        unfinished.add(file)
    file.write(text + "\n" if end else text)


def divide(left, right):
    return left // right if isinstance(left, int) and isinstance(right, int) else left / right


class Divisor:
    """`x /= y` runs as `x /= Divisor(y)`, which evaluates the target once."""

    def __init__(self, value):
        self.value = value

    def __rtruediv__(self, left):
        return divide(left, self.value)


def modulo(left, right):
    if type(left) is not str:
        return left % right
    if type(right) is dict:
        return left % {key: printable(value) for key, value in right.items()}
    if type(right) is not tuple:
        return left % printable(right)
    for value in right:
        if type(value) is float:
            return left % tuple(map(printable, right))
    return left % right


def rank(value):
    """Python 2 orders unlike values: None, then numbers, then the rest by the name of their type."""
    return (value is not None, "" if isinstance(value, (int, float)) else type(value).__name__)


def ordering(test):
    def compare(left, right):
        try:
            return test(left, right)
        except TypeError:
            if hasattr(left, "__cmp__"):
                return test(left.__cmp__(right), 0)
            if type(left) is type(right) and isinstance(left, (tuple, list)):
                return test(next(filter(None, map(cmp, left, right)), len(left) - len(right)), 0)
            if left is not None and rank(left) == rank(right):
                raise
            return test(rank(left), rank(right))

    return compare


less = ordering(operator.lt)


def cmp(left, right):
    return less(right, left) - less(left, right)


def old_sorted(values, cmp=None, key=None, reverse=False):
    values = list(values)
    if cmp is None:
        try:
            return sorted(values, key=key, reverse=reverse)
        except TypeError:
            cmp = BUILTINS["cmp"]
    wrap = functools.cmp_to_key(cmp)
    return sorted(values, key=(lambda value: wrap(key(value))) if key else wrap, reverse=reverse)


def extreme(pick):
    def old_pick(*values, key=None):
        values = values if len(values) > 1 else list(values[0])
        try:
            return pick(values, key=key)
        except TypeError:
            wrap = functools.cmp_to_key(cmp)
            return pick(values, key=lambda value: wrap(key(value) if key else value))

    return old_pick


def old_round(value, digits=0):
    """Halves go away from zero, and the result is a float."""
    if not math.isfinite(value):
        return value
    numerator, denominator = float(value).as_integer_ratio()
    up, down = 10 ** max(digits, 0), 10 ** max(-digits, 0)
    units = (2 * abs(numerator) * up + denominator * down) // (2 * denominator * down)
    return math.copysign(units * down / up, value)


def old_map(function, *sequences):
    if len(sequences) == 1:
        return list(map(old_callable(function), *sequences) if function else sequences[0])
    return [function(*row) if function else row for row in itertools.zip_longest(*sequences)]


def old_filter(function, values):
    kept = filter(function, values)
    return "".join(kept) if isinstance(values, str) else tuple(kept) if isinstance(values, tuple) else list(kept)


def old_open(name, mode="r", buffering=-1):
    newline = None if "U" in mode else "\n"
    return open(name, mode.replace("b", "").replace("U", "") or "r", -1, "utf-8", "surrogateescape", newline)


def recode(text, encoding="utf-8", errors="strict"):
    """Bytes and text are one type here, so only dropping or replacing what an encoding lacks changes anything."""
    return text if errors == "strict" else text.encode(encoding, errors).decode(encoding)


def sort_in_place(values, *args, **options):
    values[:] = old_sorted(values, *args, **options)


METHODS = {
    "iteritems": (collections.abc.Mapping, lambda table: iter(table.items())),
    "iterkeys": (collections.abc.Mapping, iter),
    "itervalues": (collections.abc.Mapping, lambda table: iter(table.values())),
    "has_key": (collections.abc.Mapping, operator.contains),
    "items": (dict, lambda table: list(table.items())),
    "keys": (dict, list),
    "values": (dict, lambda table: list(table.values())),
    "sort": (list, sort_in_place),
    "encode": (str, recode),
    "decode": (str, recode),
    "format": (
        str,
        lambda text, /, *args, **named: text.format(
            *map(printable, args), **{name: printable(value) for name, value in named.items()}
        ),
    ),
    "translate": (str, lambda text, table, dropped="": text.translate({**(table or {}), **dict.fromkeys(map(ord, dropped))})),
}


def method(owner, name):
    if name == "next":
        return getattr(owner, "next", None) or owner.__next__
    kind, function = METHODS[name]
    if isinstance(owner, kind) and getattr(type(owner), name, None) is getattr(kind, name, None):
        return functools.partial(function, owner)
    return getattr(owner, name)


def old_hashlib(hashlib):
    """Its digests take text."""

    class Digest:
        def __init__(self, name, text=""):
            self.state = hashlib.new(name)
            self.update(text)

        def update(self, text):
            self.state.update(text.encode("utf-8", "surrogateescape"))

        def __getattr__(self, name):
            return getattr(self.state, name)

    return types.SimpleNamespace(new=Digest, **{name: functools.partial(Digest, name) for name in hashlib.algorithms_guaranteed})


def old_import(name, globals=None, locals=None, fromlist=(), level=0):
    if name in RENAMED_MODULES:
        return importlib.import_module(RENAMED_MODULES[name])
    module = __import__(name, globals, locals, fromlist, level)
    if name == "urllib":
        parse = importlib.import_module("urllib.parse")
        vars(module).update({old: getattr(parse, old) for old in ("quote", "unquote", "quote_plus", "unquote_plus", "urlencode")})
    if name == "math":
        floats = {"floor": lambda x: float(math.floor(x)), "ceil": lambda x: float(math.ceil(x))}
        return types.SimpleNamespace(**{**vars(math), **floats})
    return old_hashlib(module) if name == "hashlib" else module


BUILTINS = {
    "_py2_print": print_statement,
    "_py2_divide": divide,
    "_py2_divisor": Divisor,
    "_py2_modulo": modulo,
    "_py2_method": method,
    "_py2_callable": old_callable,
    **{f"_py2_{name}": ordering(getattr(operator, name)) for name in python2_syntax.ORDERINGS.values()},
    "__import__": old_import,
    "range": lambda *args: list(range(*args)),
    "xrange": range,
    "zip": lambda *sequences: list(zip(*sequences)),
    "map": old_map,
    "filter": old_filter,
    "reduce": functools.reduce,
    "sorted": old_sorted,
    "min": extreme(min),
    "max": extreme(max),
    "cmp": cmp,
    "round": old_round,
    "open": old_open,
    "file": old_open,
    "raw_input": input,
    "input": lambda prompt="": eval(input(prompt)),
    "unicode": type("unicode", (type,), {"__instancecheck__": lambda _, value: isinstance(value, str)})(
        "unicode", (), {"__new__": lambda _, value="", *__, **___: old_str(value)}
    ),
    "basestring": str,
    "unichr": chr,
    "long": int,
    "reload": lambda module: module,
    "StandardError": Exception,
}


def restore_old_names():
    vars(sys).update(maxint=2**63 - 1, maxsize=2**63 - 1, setdefaultencoding=lambda name: None)
    vars(itertools).update(izip=zip, imap=map, ifilter=filter, izip_longest=itertools.zip_longest)
    vars(string).update(
        {name: getattr(str, name) for name in "split strip lstrip rstrip lower upper replace find count zfill maketrans".split()},
        join=lambda words, separator=" ": separator.join(words),
        letters=string.ascii_letters,
        lowercase=string.ascii_lowercase,
        uppercase=string.ascii_uppercase,
        atoi=int,
        atof=float,
    )


def install(namespace):
    """Makes Python 2 of this namespace, and of the user's modules that are imported from now on."""
    old_builtins = namespace["__builtins__"] = {**vars(builtins), **BUILTINS}
    loader = importlib.machinery.SourceFileLoader
    exec_python3 = loader.exec_module

    def exec_module(self, module):
        if self.path.startswith("/lib/"):
            return exec_python3(self, module)
        module.__builtins__ = old_builtins
        exec(python2_syntax.compile_python2(python2_syntax.decode(self.get_data(self.path)), self.path), vars(module))

    loader.exec_module = exec_module
    restore_old_names()
    atexit.register(lambda: sys.stdout in unfinished and print())
