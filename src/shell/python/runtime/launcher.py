"""The `python` command: its options, the standard streams, the traceback and the exit code."""

import atexit
import builtins
import code
import gc
import getopt
import io
import json
import linecache
import os
import pkgutil  # runpy needs it, and here it is compiled only once.
import random
import runpy
import subprocess
import sys
import traceback
import types
import warnings

import python2_library
import python2_syntax

BUFFER_BYTES = 1 << 18
BRIDGE_MODULES = ("js", "pyodide_js", "pyodide", "_pyodide", "_pyodide_core")


class Refusal(Exception):
    """The command line cannot be run."""


def open_streams(is_unbuffered):
    def stream(descriptor, mode, by_line=False):
        binary = open(descriptor, mode, BUFFER_BYTES, closefd=False)
        return io.TextIOWrapper(binary, "utf-8", "surrogateescape", "\n", by_line)

    sys.stdin = sys.__stdin__ = stream(0, "rb")
    sys.stdout = sys.__stdout__ = stream(1, "wb", is_unbuffered or os.isatty(1))
    sys.stderr = sys.__stderr__ = stream(2, "wb", True)


def hide_the_host():
    """Gives clear errors for what the sealed realm around Python does not have."""

    def refuse(event, _):
        if event in ("socket.__new__", "socket.getaddrinfo", "socket.gethostbyname"):
            raise OSError("Skep's Python has no network")

    def no_programs(*_, **__):
        raise OSError("Skep's Python cannot start other programs. Run the command in the shell, or use a pipe")

    for name in [name for name in sys.modules if name.split(".")[0] in BRIDGE_MODULES]:
        sys.modules[name] = None
    for name in BRIDGE_MODULES:
        sys.modules[name] = None
    sys.addaudithook(refuse)
    os.system = subprocess.Popen.__init__ = no_programs


def read_script(path):
    try:
        with open(path, "rb") as file:
            return file.read()
    except OSError as error:
        raise Refusal(f"can't open file {os.path.abspath(path)!r}: [Errno 2] {error.strerror}") from None


def run_source(name, source, filename, namespace):
    text = source if isinstance(source, str) else python2_syntax.decode(source)
    linecache.cache[filename] = (len(text), None, text.splitlines(True), filename)
    if name.startswith("python2") or (name == "python" and python2_syntax.is_python2(text)):
        python2_library.install(namespace)
        exec(python2_syntax.compile_python2(text, filename), namespace)
    else:
        exec(compile(source, filename, "exec", dont_inherit=True), namespace)


def split_options(args):
    """`-c` and `-m` end the options: what follows them is the script's."""
    end = next((at + 2 for at, word in enumerate(args) if word in ("-c", "-m")), len(args))
    try:
        options, operands = getopt.getopt(args[:end], "c:m:uBEsSVW:", ["version"])
    except getopt.GetoptError as error:
        raise Refusal(f"{error}\nusage: python [-u] [-c cmd | -m mod | file | -] [arg] ...") from None
    return dict(options), operands + args[end:]


def run_command(name, args, namespace):
    options, operands = split_options(args)
    if "-u" in options:
        open_streams(True)
    if "-W" in options:
        warnings._setoption(options["-W"])
    if "-V" in options or "--version" in options:
        print("Python 2.7, translated for" if name.startswith("python2") else "Python", sys.version.split()[0])
    elif "-c" in options:
        sys.argv = ["-c", *operands]
        run_source(name, options["-c"], "<string>", namespace)
    elif "-m" in options:
        sys.argv = ["-m", *operands]
        runpy.run_module(options["-m"], run_name="__main__", alter_sys=True)
    elif operands and operands[0] != "-":
        sys.argv = operands
        namespace["__file__"] = os.path.abspath(operands[0])
        sys.path[0] = os.path.dirname(namespace["__file__"])
        run_source(name, read_script(operands[0]), namespace["__file__"], namespace)
    elif os.isatty(0):
        sys.argv = [""]
        code.interact(f"Python {sys.version.split()[0]} in Skep. Ctrl+D leaves.", local=namespace, exitmsg="")
    else:
        sys.argv = operands or [""]
        run_source(name, sys.stdin.buffer.read(), "<stdin>", namespace)


def print_traceback(name, error):
    """As Python prints it, without the frames of this launcher and of the translation from Python 2."""
    summary = traceback.TracebackException.from_exception(error)
    part = summary
    while part:
        part.stack[:] = [frame for frame in part.stack if not frame.filename.startswith("/lib/skep/")]
        part = part.__cause__ or part.__context__
    if isinstance(error, ModuleNotFoundError):
        summary.__notes__ = ["Skep's Python has the standard library only, and pip cannot add to it."]
    if isinstance(error, SyntaxError) and name.startswith("python3") and "Missing parentheses" in str(error):
        summary.__notes__ = ["This is Python 2. Run it with python or python2."]
    sys.stderr.writelines(summary.format())


def exit_code_of(name, args, namespace):
    try:
        run_command(name, args, namespace)
        return 0
    except Refusal as refusal:
        print(f"{name}: {refusal}", file=sys.stderr)
        return 2
    except SystemExit as request:
        if request.code is None or isinstance(request.code, int):
            return (request.code or 0) & 255
        print(request.code, file=sys.stderr)
    except BaseException as error:
        if not sys.stdout.closed:
            sys.stdout.flush()
        print_traceback(name, error)
    return 1


def flush_open_files():
    """Python does this as it shuts down, and many scripts never close what they write."""
    for file in gc.get_objects():
        if issubclass(type(file), (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom)):
            try:
                file.flush()
            except (ValueError, OSError):
                pass


def main(job_text):
    job = json.loads(job_text)
    os.environ.clear()
    os.environ.update(job["environment"])
    os.chdir(job["directory"])
    os.umask(0o022)
    random.seed(job["seed"])
    sys.dont_write_bytecode = True
    sys.path[:] = ["", *(path for path in sys.path if path.startswith("/lib"))]
    sys.path[1:1] = filter(None, os.environ.get("PYTHONPATH", "").split(":"))
    sys.path_importer_cache.pop("", None)
    sys.excepthook = sys.__excepthook__
    open_streams(False)
    hide_the_host()
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    module.__builtins__ = builtins
    exit_code = exit_code_of(job["name"], job["args"], vars(module))
    atexit._run_exitfuncs()
    flush_open_files()
    return exit_code


# What exists now is shared by every process, and the collector need not look at it again.
gc.freeze()
