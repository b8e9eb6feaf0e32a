"""Time solve, generate --no-guess, check, judge and grade beside what else does their jobs.

Start it with the system's Python to have a shim such as pyenv's in the way: a Python that a shim has
started puts its own folder first on the PATH.

It needs Linux, Debian's sgt-puzzles, `pip install ms_toollib`, and the compilers of the test data.
"""

import argparse
import json
import math
import os
import resource
import shlex
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import chain, product
from pathlib import Path
from statistics import fmean, median

from compare import MINEHINT, ROOT, TARGET, Timing, heading, row

COMMAND = shlex.join(MINEHINT)
RELEASE = "43ee2a1"
SOLUTIONS = ROOT / "tests/solutions"
MOVE_MINES = "--no-guess --move-mines"
START = 3


def shell(script: str, *, check: bool = False) -> Timing:
    """Run a shell script, which may fail unless `check` is set, and throw its output away."""
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    subprocess.run(["sh", "-c", script], stdout=subprocess.DEVNULL, check=check)
    wall, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    return Timing(wall, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)


def report(
    job: str, ours: Callable[[], float], rival: str, theirs: Callable[[], float], turns: int
) -> None:
    """Take turns, and print the medians in milliseconds and the median ratio."""
    pairs = [(ours(), theirs()) for _ in range(turns)]
    ms = [f"{1000 * median(times):,.3f}" for times in zip(*pairs, strict=True)]
    row(job, ms[0], rival, ms[1], f"{median(a / b for a, b in pairs):.3f}")


def generate_options(rows: int, columns: int, mines: int, boards: int) -> str:
    """Return the arguments that make seeded boards with a safe start."""
    size = f"--rows {rows} --columns {columns} --mines {mines}"
    return f"generate --seed 1 --fields {boards} {size} --start {START + 1},{START + 1}"


def no_guess(_: Path) -> None:
    """CPU time for a board. Both programs use one thread."""
    tatham = shutil.which("sgt-mines") or "/usr/games/sgt-mines"

    def seconds(command: str, boards: int) -> float:
        return shell(command, check=True).cpu / boards

    def workload(flags: str, rows: int, columns: int, mines: int, ours: int, theirs: int) -> None:
        options = generate_options(rows, columns, mines, ours)
        report(
            f"`{flags.split()[-1]}`, {rows}×{columns} with {mines:,} mines, CPU",
            lambda: seconds(f"{COMMAND} {options} {flags}", ours),
            "Tatham's Mines",
            lambda: seconds(f"{tatham} --generate {theirs} {columns}x{rows}n{mines}", theirs),
            5,
        )

    workload("--no-guess", 16, 30, 99, ours=5000, theirs=300)
    workload(MOVE_MINES, 16, 30, 170, ours=2000, theirs=30)
    workload(MOVE_MINES, 16, 30, 200, ours=1000, theirs=5)
    workload(MOVE_MINES, 30, 30, 300, ours=1000, theirs=30)
    workload(MOVE_MINES, 100, 100, 2400, ours=300, theirs=10)


def spread(_: Path) -> None:
    """Shares, not times: where the mines of 16×30 boards lie, uniform and with mines moved."""
    rows, columns, boards = 16, 30, 2000
    squares = [(y, x) for y in range(rows) for x in range(columns)]
    free = [(y, x) for y, x in squares if max(abs(y - START), abs(x - START)) > 1]
    free.sort(key=lambda square: math.dist(square, (START, START)))
    quarter = len(free) // 4

    def layouts(mines: int, flags: str) -> Iterator[set[tuple[int, int]]]:
        options = f"{generate_options(rows, columns, mines, boards)} {flags}"
        text = subprocess.check_output([*MINEHINT, *options.split()], text=True)
        for board in text.split(f"{rows} {columns}\n")[1:]:
            lines = board.split()
            yield {(y, x) for y, x in squares if lines[y][x] == "*"}

    def neighbours(layout: set[tuple[int, int]]) -> float:
        steps = [step for step in product((-1, 0, 1), repeat=2) if step != (0, 0)]
        return sum((y + dy, x + dx) in layout for y, x in layout for dy, dx in steps) / len(layout)

    heading("Mines", "Boards", "Nearest quarter", "Farthest quarter", "Mines beside a mine")
    for mines, uniform in [(99, "--no-guess"), (170, ""), (200, "")]:
        for flags in (uniform, MOVE_MINES):
            drawn = list(layouts(mines, flags))
            near, far = (
                fmean(square in layout for layout in drawn for square in part)
                for part in (free[:quarter], free[-quarter:])
            )
            name = f"`{flags.split()[-1]}`" if flags else "any"
            row(mines, name, f"{near:.0%}", f"{far:.0%}", f"{fmean(map(neighbours, drawn)):.2f}")


def chances(folder: Path) -> None:
    """CPU time for a position's chances. minehint's includes reading it and writing JSON."""
    import ms_toollib

    text = (ROOT / "benches/positions.mine").read_text().strip() + "\n\n"
    boards = [
        [[10 if square == "H" else int(square) for square in line] for line in board.split()[1:]]
        for board in text.strip().split("\n\n")
    ]
    solved = subprocess.run(
        [*MINEHINT, "solve", "--json"], input=text, capture_output=True, text=True, check=True
    )
    for board, line in zip(boards, solved.stdout.splitlines(), strict=True):
        theirs = chain(*ms_toollib.cal_probability_onboard(board, 99)[0])
        pairs = zip(chain(*json.loads(line)["probabilities"]), theirs, strict=True)
        if any(ours is not None and not abs(ours - other) <= 1e-9 for ours, other in pairs):
            raise SystemExit("minehint and ms_toollib disagree")

    def rival() -> float:
        start = time.process_time()
        for board in boards:
            ms_toollib.cal_probability_onboard(board, 99)
        return (time.process_time() - start) / len(boards)

    many = folder / "positions"
    many.write_text(20 * text)
    report(
        "a position's chances, CPU",
        lambda: shell(f"{COMMAND} solve --json {many}").cpu / (20 * len(boards)),
        "ms_toollib",
        rival,
        5,
    )


def check(folder: Path) -> None:
    """Wall time to accept a right answer."""

    def workload(name: str, options: str) -> None:
        given, answer = folder / "input", folder / "answer"
        shell(f"{COMMAND} generate --seed 1 {options} >{given}; {COMMAND} {given} >{answer}")
        subprocess.run([*MINEHINT, "check", given, answer], stdout=subprocess.DEVNULL, check=True)
        report(
            f"`check`, {name}",
            lambda: shell(f"{COMMAND} check {given} {answer}").wall,
            "`minehint` into `cmp`",
            lambda: shell(f"{COMMAND} {given} | cmp - {answer}").wall,
            11,
        )

    workload("sides 1 to 100, 256 MB", "--fields 97900")
    workload("sides 1 to 10, 64 MB", "--fields 1600000 --rows 1-10 --columns 1-10")
    workload("one field, 256 MB", "--rows 16000 --columns 16000")


def released() -> Path:
    """Build the last release from the history, and return its binary."""
    source = TARGET / RELEASE
    if not (source / "minehint").exists():
        source.mkdir(parents=True, exist_ok=True)
        script = f"git -C {ROOT} archive {RELEASE} | tar x && cargo build --quiet --release"
        script += " --target-dir build && cp build/release/minehint ."
        subprocess.run(["sh", "-c", script], cwd=source, check=True)
    return source / "minehint"


def beside_release(job: str, arguments: str, turns: int) -> None:
    """Wall time of one command line, with nothing kept from before."""
    old = released()

    def seconds(minehint: Path | str) -> float:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as cache:
            wall = shell(f"XDG_CACHE_HOME={cache} {minehint} {arguments} 2>&1").wall
            wait_for_headers(Path(cache))
        return wall

    report(job, lambda: seconds(COMMAND), RELEASE, lambda: seconds(old), turns)


def wait_for_headers(cache: Path) -> None:
    """Wait for the helpers that precompile headers. Each holds a lock on its folder."""
    time.sleep(0.2)
    for folder in cache.glob("minehint/headers/*"):
        subprocess.run(["flock", folder, "true"], check=True)


def reports(folder: Path) -> None:
    """Wall time of a report, beside one plain build and one run of each case of `suite`."""
    shell(f"{COMMAND} suite {folder}/suite 2>&1", check=True)
    cache = folder / "cache"

    def workload(name: str, source: Path, code: str, build: str, run: str) -> None:
        def seconds(script: str) -> float:
            comment = "#" if source.suffix == ".py" else "//"
            source.write_text(f"{code}{comment} {time.time()}\n")
            return shell(f"cd {folder}; {script}").wall

        ours = f"XDG_CACHE_HOME={cache} {COMMAND} judge {source.name}"
        by_hand = f"{build} && for case in suite/*.in; do {run} <$case; done"
        seconds(ours)
        wait_for_headers(cache)
        report(f"a report on {name}", lambda: seconds(ours), "by hand", lambda: seconds(by_hand), 7)
        if source.suffix == ".cpp":
            beside_release(f"the first report on {name}", f"judge {source}", 3)

    ask = ["python3", "-c", "import sys; print(sys.executable)"]
    python = shlex.quote(subprocess.check_output(ask, text=True).strip())
    for language, path, name, slip, build, run in [
        ("C++", "page/bits.cpp", "a.cpp", ("i - 1, 0", "i - 1, 1"), "g++ -O2 a.cpp", "./a.out"),
        ("Python", "first/right.py", "a.py", ("0 <= a", "0 < a"), "true", f"{python} a.py"),
        (
            "Java",
            "first/right.java",
            "Main.java",
            ("a >= 0", "a > 0"),
            "javac Main.java",
            "java Main",
        ),
    ]:
        right = (SOLUTIONS / path).read_text()
        wrong = right.replace(*slip)
        if wrong == right:
            raise SystemExit(f"the slip has no place in {path}")
        workload(f"right {language}", folder / name, right, build, run)
        workload(f"wrong {language}", folder / name, wrong, build, run)


def judge(folder: Path) -> None:
    """Wall time to accept a lone file, and to report an endless loop under a limit of 3 s."""
    for path in sorted(SOLUTIONS.glob("second/right.*")):
        alone = folder / path.suffix[1:]
        alone.mkdir()
        beside_release(f"`judge {path.name}`", f"judge {shutil.copy(path, alone)}", 7)
    for number in range(500):
        shutil.copy(SOLUTIONS / "second/right.c", folder / f"c/{number}.c")
    beside_release("`judge right.c`, among 500 others", f"judge {folder}/c/right.c", 7)
    for name in ("endless-loop.cpp", "never-stops.py"):
        beside_release(f"`judge {name}`", f"judge {SOLUTIONS}/first/{name}", 1)


def grade(_: Path) -> None:
    """Wall time to mark a class."""
    beside_release("`grade`, 79 submissions", f"grade {SOLUTIONS}/first", 1)


def marks(minehint: Path, *paths: Path) -> list[tuple[int | None, list[str | None]]]:
    """Return each submission's score and causes."""
    printed = subprocess.run(
        [minehint, "grade", "--json", *paths], capture_output=True, check=False
    )
    return [
        (marked["score"], [finding["cause"] for finding in marked.get("findings", [])])
        for marked in json.loads(printed.stdout)["submissions"]
    ]


def classes(folder: Path) -> None:
    """Counts, not times: right work that gets 100, its builds, and marks that change under load."""
    right, log, path = ROOT / "tests/submissions", folder / "log", os.environ["PATH"]
    for compiler in ("gcc", "g++", "javac"):
        script = f'#!/bin/sh\necho >>{log}\nexec {shutil.which(compiler)} "$@"\n'
        (folder / compiler).write_text(script)
        (folder / compiler).chmod(0o755)

    def full_marks(minehint: Path) -> int:
        return sum(score == 100 for score, _ in marks(minehint, right))

    def most_builds(minehint: Path) -> int:
        counts = []
        for submission in right.iterdir():
            log.write_text("")
            shell(f"PATH={folder}:{shlex.quote(path)} {minehint} judge {submission} 2>&1")
            counts.append(len(log.read_text()))
        return max(counts)

    def changed_by_load(minehint: Path) -> int:
        names = ("first/uninitialised.c", "first/right.py", "first/right.java")
        paths = [SOLUTIONS / name for name in names]
        # This one needs half of the time limit for the largest input.
        slow = folder / "slow.py"
        spend = "import os, time\nwhile os.fstat(0).st_size > 70_000 and time.process_time() < 1.5: pass\n"
        slow.write_text(spend + (SOLUTIONS / "first/right.py").read_text())
        quiet = marks(minehint, *paths, slow)
        loops = [subprocess.Popen(["sh", "-c", "while :; do :; done"]) for _ in range(8)]
        try:
            busy = marks(minehint, *4 * [*paths, slow])
        finally:
            for loop in loops:
                loop.kill()
                loop.wait()
        return sum(a != b for a, b in zip(4 * quiet, busy, strict=True))

    for job, count in [
        ("right submissions of 14 that get 100", full_marks),
        ("the most builds of one of those", most_builds),
        ("results of 16 that eight busy loops change", changed_by_load),
    ]:
        row(job, str(count(Path(MINEHINT[0]))), RELEASE, str(count(released())), "")


def main() -> None:
    """Build, measure and print."""
    every_job = (reports, grade, judge, classes, check, no_guess, chances, spread)
    jobs = {job.__name__: job for job in every_job}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=jobs, nargs="+", default=jobs, help="the jobs to time")
    arguments = parser.parse_args()
    subprocess.run(["cargo", "build", "--quiet", "--release"], cwd=ROOT, check=True)
    if list(arguments.only) != ["spread"]:
        heading("Job", "minehint, ms", "Rival", "Rival, ms", "minehint ÷ rival")
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        for name in arguments.only:
            jobs[name](Path(folder))


if __name__ == "__main__":
    main()
