"""Time minehint beside cat, the plain solutions and NumPy with OpenCV, and print Markdown tables.

It needs Linux or macOS. Peak memory needs GNU time.
"""

import argparse
import filecmp
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import timeit
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parent.parent
TARGET = ROOT / os.environ.get("CARGO_TARGET_DIR", "target")
MINEHINT = [str(TARGET / "release/minehint")]
HAS_OPENCV = all(find_spec(module) for module in ("numpy", "cv2"))


@dataclass(frozen=True)
class Workload:
    """A file to answer, as the options that generate it."""

    name: str
    options: str
    format: str = "uva"
    line_end: bytes = b"\n"


@dataclass(frozen=True)
class Timing:
    """The seconds that one run took."""

    wall: float
    cpu: float


def workloads(scale: float) -> list[Workload]:
    """List the workloads, each `scale` times its usual size."""
    mixed = f"--fields {round(97_900 * scale)}"
    return [
        Workload("100×100 fields", f"--fields {round(25_330 * scale)} --rows 100 --columns 100"),
        Workload("sides 1 to 100", mixed),
        Workload("one field, 16,000 wide", f"--rows {round(16_000 * scale)} --columns 16000"),
        Workload("sides 1 to 100, CRLF", mixed, line_end=b"\r\n"),
        Workload("one `codingame` field", f"--rows {round(11_000 * scale**0.5)}", "codingame"),
        Workload("sides 1 to 10", f"--fields {round(1.6e6 * scale)} --rows 1-10 --columns 1-10"),
        Workload("sides 1 to 100, trailing spaces", mixed, line_end=b" \n"),
        Workload("sides 1 to 100, a format file", mixed, str(ROOT / "samples/course.toml")),
    ]


def generate(workload: Workload, path: Path) -> None:
    """Write the workload's input to `path`."""
    options = ["--seed", "1", "--format", workload.format, *workload.options.split()]
    with (
        subprocess.Popen([*MINEHINT, "generate", *options], stdout=subprocess.PIPE) as generator,
        path.open("wb") as file,
    ):
        while generator.stdout and (chunk := generator.stdout.read(1 << 20)):
            file.write(chunk.replace(b"\n", workload.line_end))
    if generator.returncode != 0:
        sys.exit(f"could not generate {workload.name}")


def run(command: list[str], source: Path, output: Path) -> Timing:
    """Run `command` from file to new file."""
    output.unlink(missing_ok=True)
    with source.open("rb") as stdin, output.open("wb") as stdout:
        streams = [(os.POSIX_SPAWN_DUP2, f.fileno(), fd) for fd, f in enumerate([stdin, stdout])]
        start = time.perf_counter()
        pid = os.posix_spawn(command[0], command, os.environ, file_actions=streams)
        _, status, usage = os.wait4(pid, 0)
        wall = time.perf_counter() - start
    if status != 0:
        sys.exit(f"{command} failed")
    return Timing(wall, usage.ru_utime + usage.ru_stime)


def run_for_memory(command: list[str], source: Path, output: Path) -> tuple[Timing, str]:
    """Run under GNU time, because a child of Python counts Python's memory as its own."""
    gnu_time = shutil.which("time") if sys.platform == "linux" else shutil.which("gtime")
    if gnu_time is None:
        return run(command, source, output), "?"
    report = output.with_name("memory")
    timing = run([gnu_time, "-f", "%M", "-o", str(report), *command], source, output)
    return timing, f"{int(report.read_text()) / 1024:.1f}"


def row(*cells: object) -> None:
    """Print one row of a table."""
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells: str) -> None:
    """Start a table."""
    print()
    row(*cells)
    row(*["---"] * len(cells))


def race(
    label: str, minehint: list[str], source: Path, pairs: int, others: dict[str, list[str]]
) -> None:
    """Time minehint, cat and bare writing in turn, and each of the slower `others` once."""
    answer, output = source.with_name("answer"), source.with_name("output")
    cat = [shutil.which("cat") or "/bin/cat"]

    def report(name: str, timings: list[Timing], ratio: float, memory: str) -> None:
        wall, cpu = median(t.wall for t in timings), median(t.cpu for t in timings)
        times = [f"{1000 * seconds:,.{2 if wall < 0.01 else 0}f}" for seconds in (wall, cpu)]
        row(label if name == "minehint" else "", name, *times, f"{ratio:.2f}", memory)

    _, own_memory = run_for_memory(minehint, source, answer)
    _, cat_memory = run_for_memory(cat, source, output)
    writer = [str(TARGET / "release/examples/write_only"), str(answer.stat().st_size)]
    _, writer_memory = run_for_memory(writer, source, output)
    turns = [[run(c, source, output) for c in (minehint, cat, writer)] for _ in range(pairs)]
    rivals = [("minehint", own_memory), ("`cat`", cat_memory), ("only writing", writer_memory)]
    for index, (name, memory) in enumerate(rivals):
        ratio = median(turn[index].wall / turn[1].wall for turn in turns)
        report(name, [turn[index] for turn in turns], ratio, memory)
    cats = [turn[1] for turn in turns]
    for name, command in others.items():
        timing, memory = run_for_memory(command, source, output)
        filecmp.clear_cache()
        if not filecmp.cmp(answer, output, shallow=False):
            sys.exit(f"{name} and minehint disagree on {label}")
        report(name, [timing], timing.wall / median(t.wall for t in cats), memory)


def files(folder: Path, scale: float, pairs: int, *, with_others: bool) -> None:
    """Print the table of whole runs."""
    heading("Workload", "Program", "Wall, ms", "CPU, ms", "Wall ÷ `cat`", "Peak, MiB")
    source = folder / "input"
    for workload in workloads(scale):
        generate(workload, source)
        others = {"plain Rust": [str(TARGET / "release/examples" / workload.format)]}
        if HAS_OPENCV:
            script = str(ROOT / "benches/numpy_opencv.py")
            others["NumPy, OpenCV"] = [sys.executable, script, str(source)]
        label = f"{workload.name}, {source.stat().st_size / 1e6:,.0f} MB"
        is_own = workload.format.endswith(".toml")
        minehint = [*MINEHINT, "--format", workload.format] if is_own else MINEHINT
        race(label, minehint, source, pairs, others if with_others and not is_own else {})
    shutil.copy(ROOT / "samples/uva.in", source)
    race("the statement's sample", MINEHINT, source, 50 * pairs, {})


def box_filter(rows: int, columns: int) -> float:
    """Return the nanoseconds that OpenCV takes for the bare sums, on one thread."""
    import cv2
    import numpy as np

    cv2.setNumThreads(1)
    mines = (np.random.default_rng(1).random((rows, columns)) < 0.2).astype(np.uint8)
    sums = np.empty_like(mines)

    def count() -> None:
        cv2.boxFilter(mines, -1, (3, 3), sums, normalize=False, borderType=cv2.BORDER_CONSTANT)

    return 1e9 * median(timeit.repeat(count, number=100, repeat=31)) / 100


def in_memory() -> None:
    """Print the table of criterion's figures, with OpenCV's beside them."""
    bench = ["cargo", "bench", "--quiet", "--features=bench", "--bench=in_memory", "--", "--quiet"]
    subprocess.run(bench, cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
    heading("Board", "Method", "Time, ns", "ns a square", "Time ÷ `Counter::count`")
    for rows, columns in [(16, 30), (1000, 1000)]:
        times = {}
        for name in ["Counter::count", "Field::hints", "nested loop"]:
            results = TARGET / f"criterion/{rows}x{columns}" / name.replace(":", "_")
            estimates = json.loads((results / "new/estimates.json").read_text())
            times[name] = estimates["median"]["point_estimate"]
        if HAS_OPENCV:
            times["OpenCV boxFilter"] = box_filter(rows, columns)
        ours = times["Counter::count"]
        for name, ns in times.items():
            figures = f"{ns:,.0f}", f"{ns / rows / columns:.3f}", f"{ns / ours:.1f}"
            row(f"{rows}×{columns}", name, *figures)


def main() -> None:
    """Build, measure and print."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="multiply each input's size")
    parser.add_argument("--pairs", type=int, default=21, help="turns of minehint and cat")
    parser.add_argument("--quick", action="store_true", help="time minehint and cat alone")
    shared_memory = Path("/dev/shm") if Path("/dev/shm").is_dir() else None
    parser.add_argument("--folder", type=Path, default=shared_memory, help="where the files go")
    parser.add_argument("--one-core", action="store_true", help="run all on one core (Linux)")
    arguments = parser.parse_args()

    build = ["cargo", "build", "--quiet", "--release", "--bins", "--examples"]
    subprocess.run(build, cwd=ROOT, check=True)
    if arguments.one_core:
        os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    with tempfile.TemporaryDirectory(dir=arguments.folder) as folder:
        files(Path(folder), arguments.scale, arguments.pairs, with_others=not arguments.quick)
    if not arguments.quick:
        in_memory()


if __name__ == "__main__":
    main()
