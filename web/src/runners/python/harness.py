"""Runs a program as `python solution.py <input` would, and then puts the interpreter back."""

import asyncio
import atexit
import contextlib
import difflib
import errno
import gc
import json
import linecache
import os
import shutil
import signal
import sys
import threading
import traceback
import types
from pathlib import Path
from typing import NoReturn, Protocol

HOME, INPUT, NAME = Path("/home"), Path("/tmp/input"), "solution.py"
FRAMES_SHOWN = 20
MOST_DESCRIPTORS = 256

# This takes in two swapped letters in a name of four.
MISSPELT_LIKENESS = 0.75

# Overflowing the browser's stack ends Python, which takes seconds to start again. A program that
# has done so once is held to this depth.
SAFE_DEPTH = 250


class Wanted(Protocol):
    """The run that the judge asks for, as `types.ts` has it."""

    args: list[str]
    standardInput: str
    recursesEndlessly: bool


class Bytes(Protocol):
    """A `Uint8Array`."""

    def to_bytes(self) -> bytes: ...


class Process(Protocol):
    """The object of `process.ts`."""

    wanted: Wanted
    folders: list[str]
    files: list[tuple[str, Bytes]]

    def noteInputRead(self) -> None: ...
    def shell(self, command: str) -> int: ...
    def lacks(self, reason: str, line: int | None) -> None: ...


class ProcessExit(SystemExit):
    """An exit that ends the whole program, even from a thread."""


def leave(status: int) -> NoReturn:
    """Stand in for `os._exit`, which would end the interpreter too."""
    raise ProcessExit(status)


def run_thread(thread: threading.Thread) -> None:
    """Run a thread at once. As anywhere, a crash or `sys.exit` ends only that thread."""
    # A library's thread, such as that of a pool, would wait for work that cannot come.
    if sys._getframe(1).f_code.co_filename != NAME:
        raise OSError(errno.ENOSYS, "there are no threads")
    try:
        thread.run()
    except (ProcessExit, RecursionError):
        raise
    except SystemExit:
        pass
    except Exception as error:
        if what_is_lacking(error):
            raise
        print_crash(error)


# A browser has no threads, and solutions start one only to get a deeper stack. The type checker
# would refuse these replacements as plain assignments.
vars(threading)["stack_size"] = lambda size=0: 0
type.__setattr__(threading.Thread, "start", run_thread)
type.__setattr__(threading.Thread, "join", lambda self, timeout=None: None)
vars(os)["_exit"] = leave
# Pyodide's event loop would run a program's tasks after its end. The usual one says what it lacks.
asyncio._set_running_loop(None)
asyncio.set_event_loop_policy(None)
Path("/dev/stdin").unlink()
Path("/dev/stdin").symlink_to(INPUT)

OUTPUT, ERRORS = os.dup(1), os.dup(2)
MODULES = dict(sys.modules)
CONTENTS = {
    name: dict(vars(module))
    for name, module in MODULES.items()
    if type(module) is types.ModuleType and name != "__main__"
}
PATH, RECURSION_LIMIT = list(sys.path), sys.getrecursionlimit()
atexit._clear()
gc.freeze()


def run(code: str, folder: str, process: Process) -> str:
    """Return the exit status, `compile-error` or `stack-overflow`."""
    lay_out(folder, process)
    Path(NAME).write_text(code)
    linecache.clearcache()
    # The last run may have closed these, and the input must not be opened under one's number.
    for number, source in enumerate([OUTPUT, OUTPUT, ERRORS]):
        os.dup2(source, number)
    standard_input = os.open(INPUT, os.O_RDONLY)
    os.dup2(standard_input, 0)
    streams = [os.fdopen(number, mode, closefd=False) for number, mode in enumerate("rww")]
    for name, stream in zip(["stdin", "stdout", "stderr"], streams, strict=True):
        vars(sys).update({name: stream, f"__{name}__": stream})
    sys.argv = [NAME, *process.wanted.args]
    vars(os)["system"] = lambda command: process.shell(command)
    if process.wanted.recursesEndlessly:
        sys.setrecursionlimit(SAFE_DEPTH)
        vars(sys)["setrecursionlimit"] = lambda limit: None
    try:
        return execute(code, process)
    finally:
        for stream in streams:
            with contextlib.suppress(Exception):
                stream.flush()
        if os.lseek(standard_input, 0, os.SEEK_CUR) > 0:
            process.noteInputRead()
        restore()


def lay_out(folder: str, process: Process) -> None:
    """Make the files of a run, in the place of those of the last."""
    os.chdir("/")
    shutil.rmtree(HOME, ignore_errors=True)
    # A name that is no path at all may be too long, or collide with a file.
    for name in process.folders:
        with contextlib.suppress(OSError):
            os.makedirs(name)
    for name, content in process.files:
        with contextlib.suppress(OSError):
            Path(name).write_bytes(content.to_bytes())
    INPUT.write_text(process.wanted.standardInput)
    os.chdir(folder)


def list_files() -> str:
    """Return the paths of the files that a run has left, as JSON."""
    files = (path for path in HOME.rglob("*") if path.is_file() and path.name != NAME)
    return json.dumps(sorted(map(str, files)))


def execute(code: str, process: Process) -> str:
    """Run `code` as the main module."""
    try:
        program = compile(code.removeprefix("\ufeff"), NAME, "exec")
    except (SyntaxError, ValueError) as error:
        traceback.print_exception(error.with_traceback(None))
        return "compile-error"
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    main.__file__ = os.path.abspath(NAME)
    try:
        exec(program, vars(main))
    except SystemExit as error:
        if isinstance(error.code, int | None):
            return str(int(error.code or 0) & 0xFF)
        print(error.code, file=sys.__stderr__)
        return "1"
    except BaseException as error:
        if lack := what_is_lacking(error):
            process.lacks(lack, line_of(error))
        is_forced = process.wanted.recursesEndlessly or "Stack overflow" in str(error)
        if isinstance(error, RecursionError) and is_forced:
            return "stack-overflow"
        print_crash(error)
        return "1"
    finally:
        atexit._run_exitfuncs()
        with contextlib.suppress(Exception):
            sys.stdout.flush()
        # This closes and flushes the files that the program has left open.
        vars(main).clear()
    return "0"


def what_is_lacking(error: BaseException) -> str | None:
    """Return a sentence, if another Python might not have raised `error`."""
    if isinstance(error, ModuleNotFoundError):
        return f"It imports {error.name}. If that is no typing mistake, the page's Python lacks it."
    is_unsupported = isinstance(error, OSError) and error.errno in (errno.ENOSYS, errno.ENOTSUP)
    if is_unsupported or (isinstance(error, AttributeError) and may_be_elsewhere(error)):
        return f"It may need more of a system than a browser has: {error}."
    return None


def may_be_elsewhere(error: AttributeError) -> bool:
    """Return whether the name is of a module that differs by system, and is no misspelling."""
    is_misspelt = difflib.get_close_matches(error.name or "", dir(os), cutoff=MISSPELT_LIKENESS)
    return error.obj is signal or (error.obj is os and not is_misspelt)


def line_of(error: BaseException) -> int | None:
    """Return the program's last line on the way to `error`."""
    calls = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in calls if frame.f_code.co_filename == NAME]
    return lines[-1] if lines else None


def print_crash(error: BaseException) -> None:
    """Print the innermost calls. A million of them would take longer than the time limit."""
    frames = []
    frame = error.__traceback__
    # The first is in this file.
    while frame and (frame := frame.tb_next):
        frames.append(frame)
    start = frames[-FRAMES_SHOWN:][0] if frames else None
    traceback.print_exception(error.with_traceback(start), file=sys.__stderr__)


def restore() -> None:
    """Forget what the program imported, and undo what it did to the modules that were there."""
    for name, contents in CONTENTS.items():
        present = MODULES[name].__dict__
        present.update(contents)
        for key in present.keys() - contents.keys():
            del present[key]
    sys.modules.clear()
    sys.modules.update(MODULES)
    sys.path[:] = PATH
    sys.setrecursionlimit(RECURSION_LIMIT)
    gc.enable()
    gc.collect()
    os.closerange(ERRORS + 1, MOST_DESCRIPTORS)
