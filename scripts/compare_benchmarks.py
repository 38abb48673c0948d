"""Runs two builds' benchmarks in turn, and prints each row's time in the new one over that in the old.

scripts/bench --against runs this. The exit status is 1 if a row is slower, looks slower or failed to run.
"""

import argparse
import itertools
import json
import re
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn

TOLERANCE = 0.05  # Where the linker happens to put a loop moves its time by this much.
DISTURBED = 0.25  # With more noise than this, a bad run of the old build could hide that a row is slower.
MOST_RUNS = 20  # On a shared machine, a row may need this many to meet a quiet moment.
LEAST_RUNS = 3  # Of a row that looks slower.
REPEAT_SECONDS = 40  # After those, a row that has taken this long is not run again.
# These take over a third of a whole run's time, so they run only when a filter is given.
LONGEST_ROWS = re.compile(r"100 minutes|1000 x 1000 of noise")
UNITS = {"ns": 1e-9, "us": 1e-6, "ms": 1e-3, "s": 1.0}
FIGURE = re.compile(r"(-?[0-9.]+)(?: (ns|us|ms|s)\b|%)")


@dataclass
class Timing:
    """One row in one run. The value is in seconds, or in percent for a row that measures a share of the time."""

    value: float
    text: str
    spread: float | None = None  # How far the median repetition is above the quickest.


@dataclass
class Build:
    folder: Path
    options: list[str]
    timings: defaultdict[str, list[Timing]] = field(default_factory=lambda: defaultdict(list))
    failed: set[str] = field(default_factory=set)

    def bench(self, *options: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run([self.folder / "bench", *self.options, *options], capture_output=True, text=True)

    def conditions(self) -> str:
        """What two builds must share for their times to be comparable."""
        settings = dict(re.findall(r"^(\w+):\w+=(.*)", (self.folder / "CMakeCache.txt").read_text(), re.MULTILINE))
        samples = (Path(settings["CMAKE_HOME_DIRECTORY"]).parent / "shared/data").resolve()
        return f"a {settings['CMAKE_BUILD_TYPE']} build {'with' if samples.is_dir() else 'without'} {samples}"

    def rows(self, pattern: str) -> list[str]:
        listed = self.bench("--benchmark_list_tests", f"--benchmark_filter={pattern}")
        if listed.returncode != 0:
            stop(f"{self.folder}/bench failed: {listed.stderr}")
        names = re.findall(r"^(.*?)/(?:min_time|iterations):", listed.stdout, re.MULTILINE)
        return [name for name in names if not name.endswith(" (peer)")]

    def run(self, rows: list[str]) -> None:
        names = "|".join(re.sub(r"[.^$*+?()[{|\\]", r"\\\g<0>", row) for row in rows)
        with tempfile.NamedTemporaryFile("r") as report:
            result = self.bench(f"--benchmark_filter=^({names})/", f"--benchmark_out={report.name}")
            runs = json.load(report)["benchmarks"] if result.returncode == 0 else None
        if runs is None and len(rows) > 1:  # One row's failure ends the program, so find out which it was.
            for row in rows:
                self.run([row])
        elif runs is None:
            print(f"{rows[0]}: {self.folder}/bench failed: {result.stderr.strip()}", file=sys.stderr)
            self.failed.add(rows[0])
        else:
            for row in rows:
                own = [run for run in runs if run["run_type"] == "iteration" and run["name"].startswith(row + "/")]
                timing = read_timing(row, result.stdout, [run["real_time"] * UNITS[run["time_unit"]] for run in own])
                if timing:
                    self.timings[row].append(timing)

    def best(self, row: str) -> Timing:
        return min(self.timings[row], key=lambda timing: timing.value)

    def noise(self, row: str) -> float | None:
        """How far the second-best run is above the best. A single run has only its repetitions to go by."""
        values = sorted(timing.value for timing in self.timings[row])
        return values[1] / values[0] - 1 if len(values) > 1 else self.best(row).spread


def stop(message: str) -> NoReturn:
    print(message, file=sys.stderr)
    sys.exit(2)


def time_text(seconds: float) -> str:
    unit = next((unit for unit, size in UNITS.items() if seconds < 1000 * size), "s")
    return f"{seconds / UNITS[unit]:.4g} {unit}"


def read_timing(row: str, tables: str, repetitions: list[float]) -> Timing | None:
    """For a row that Google Benchmark timed, its whole batch of work. Else the first time on the row's line."""
    name = row.removeprefix("growth, ")  # The table of growth leaves this out.
    line = re.search(rf"^{re.escape(name)}  .*", tables, re.MULTILINE)
    figure = FIGURE.search(line[0], len(name)) if line else None
    if not figure:
        return None
    # Other rows time themselves, and have the figure in a note further right or in a table of their own.
    heading = re.search(r"^( +)hitlens +peer", tables, re.MULTILINE)
    if len(repetitions) > 1 and heading and figure.start() == max(len(heading[1]), len(name) + 2):
        times = sorted(repetitions)
        return Timing(times[0], time_text(times[0]), times[len(times) // 2] / times[0] - 1)
    # The tables print one decimal, so a share of 0.0% counts as the least that they can tell from it.
    return Timing(max(float(figure[1]), 0.1) * UNITS.get(figure[2], 1), figure[0])


@dataclass
class Comparison:
    old: Build
    new: Build
    turns: int = 0
    seconds: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))  # Spent on each row.

    def run(self, rows: list[str]) -> None:
        # Neighbours that start with the same word share inputs that are slow to make, and so share a process.
        for word, family in itertools.groupby(rows, lambda row: re.split(r"[ ,:]", row)[0]):
            together, start = list(family), time.monotonic()
            print(f"{word}: {len(together)}", end="; ", file=sys.stderr, flush=True)
            self.turns += 1
            for build in (self.old, self.new) if self.turns % 2 else (self.new, self.old):
                build.run(together)
            for row in together:
                self.seconds[row] += (time.monotonic() - start) / len(together)

    def runs_again(self, row: str) -> bool:
        has_time = len(self.new.timings[row]) < LEAST_RUNS or self.seconds[row] < REPEAT_SECONDS
        return has_time and (self.looks_slower(row) or self.is_disturbed(row))

    def has_failed(self, row: str) -> bool:
        return row in self.old.failed | self.new.failed

    def is_timed(self, row: str) -> bool:
        return bool(self.old.timings[row] and self.new.timings[row]) and not self.has_failed(row)

    def ratio(self, row: str) -> float:
        return self.new.best(row).value / self.old.best(row).value

    def noise(self, row: str) -> float | None:
        old, new = self.old.noise(row), self.new.noise(row)
        return None if old is None or new is None else old + new

    def looks_slower(self, row: str) -> bool:
        return self.is_timed(row) and self.ratio(row) > 1 + TOLERANCE

    def is_disturbed(self, row: str) -> bool:
        return self.is_timed(row) and len(self.old.timings[row]) == 1 and (self.old.noise(row) or 0) > DISTURBED

    def verdict(self, row: str) -> str:
        if not self.looks_slower(row):
            return ""
        is_clear = len(self.new.timings[row]) >= LEAST_RUNS and self.ratio(row) - 1 > (self.noise(row) or 0)
        return "SLOWER" if is_clear else "slower?"

    def print_table(self, rows: list[str]) -> None:
        width = max(map(len, rows), default=0)
        print(f"{'':{width}}  {'old':>9}  {'new':>9}  new/old  noise  runs")
        for row in rows:
            noise = self.noise(row)
            print(f"{row:{width}}  {self.old.best(row).text:>9}  {self.new.best(row).text:>9}  {self.ratio(row):7.2f}  "
                  f"{'?' if noise is None else f'{noise:.0%}':>5}  {len(self.new.timings[row]):4}  "
                  f"{self.verdict(row)}".rstrip())


def print_list(title: str, rows: list[str]) -> None:
    if rows:
        print(f"\n{title}:", *rows, sep="\n  ")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old", type=Path)
    parser.add_argument("new", type=Path)
    parser.add_argument("--benchmark_filter")
    arguments, options = parser.parse_known_args()
    old, new = Build(arguments.old.resolve(), options), Build(arguments.new.resolve(), options)
    if old.conditions() != new.conditions():
        stop(f"The two would not do the same work: the old is {old.conditions()}, and the new is {new.conditions()}.")
    old_rows, new_rows = (build.rows(arguments.benchmark_filter or ".") for build in (old, new))
    shared = [row for row in new_rows if row in old_rows]
    if not shared:
        stop("The two benchmarks have no row in common that matches the filter.")
    rows = [row for row in shared if arguments.benchmark_filter or not LONGEST_ROWS.search(row)]

    comparison = Comparison(old, new)
    comparison.run(rows)
    for _ in range(MOST_RUNS - 1):
        comparison.run([row for row in rows if comparison.runs_again(row)])
    print(file=sys.stderr)

    timed = [row for row in rows if comparison.is_timed(row)]
    failed = [row for row in rows if comparison.has_failed(row)]
    slower = [row for row in rows if comparison.looks_slower(row)]
    comparison.print_table(timed)
    print_list("Only in the old", [row for row in old_rows if row not in shared])
    print_list("Only in the new", [row for row in new_rows if row not in shared])
    print_list("Run only with a filter", [row for row in shared if row not in rows])
    print_list("With no time to compare", [row for row in rows if row not in timed + failed])
    print_list("Failed", failed)
    if slower:
        print()
        comparison.print_table(slower)
    print(f"\n{len(slower)} of {len(timed)} rows are over {TOLERANCE:.0%} slower.")
    return 1 if slower or failed else 0


if __name__ == "__main__":
    sys.exit(main())
