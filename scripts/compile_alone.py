"""Checks the syntax of each .cpp and .hpp by itself: compile_alone.py COMPILE_COMMANDS FOLDER...

scripts/standalone runs this. Most of a file's time would go to the same few headers, so those are precompiled.
A file gets only a header that it includes anyway, which therefore cannot make up for a missing include.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
INCLUDE_FOLDERS = [ROOT / name for name in ("app", "tests", "core/include", "core/internal")]
# Precompiling a header costs about as much as reading it twice.
FEWEST_USERS = 4


@dataclass(frozen=True)
class Unit:
    """A file, and the compiler and options that it is checked with."""

    file: Path
    command: tuple[str, ...]


def read_commands(database: Path) -> dict[Path, tuple[str, ...]]:
    """Each source's compiler and options, without the "-o OBJECT -c SOURCE" that CMake puts last."""
    commands = {}
    for entry in json.loads(database.read_text()):
        words = shlex.split(entry["command"])
        commands[Path(entry["file"]).resolve()] = tuple(words[:words.index("-o")])
    return commands


def command_for(file: Path, commands: dict[Path, tuple[str, ...]]) -> tuple[str, ...]:
    """A file that the build does not compile takes the options of the source nearest to it."""
    return commands.get(file) or commands[max(commands, key=lambda source: len(os.path.commonpath([source, file])))]


@cache
def includes_of(file: Path) -> frozenset[Path]:
    """The project's headers that a file includes, directly or not, before its first conditional."""
    found: set[Path] = set()
    text = re.split(r"^#if", file.read_text(), maxsplit=1, flags=re.MULTILINE)[0]
    for name in re.findall(r'^#include [<"](.*\.hpp)[>"]', text, re.MULTILINE):
        header = next((folder / name for folder in (file.parent, *INCLUDE_FOLDERS) if (folder / name).is_file()), None)
        if header:
            found |= {header.resolve(), *includes_of(header.resolve())}
    return frozenset(found)


def leading_header(source: Path) -> Path | None:
    """The header of its own folder that a source starts with."""
    first = re.search(r"^#.*", source.read_text(), re.MULTILINE)
    named = re.fullmatch(r'#include "(.*)"', first[0]) if first else None
    if not named:
        return None
    header = source.with_name(Path(named[1]).name)
    return header if header.match(named[1]) and header.is_file() else None


@cache
def weight_of(header: Path) -> int:
    """A guess at how long a header takes to read, in standard headers."""
    text = "".join(file.read_text() for file in (header, *includes_of(header)))
    libraries = set(re.findall(r"^#include <(.*)>", text, re.MULTILINE))
    own = len(includes_of(header))  # Each of the project's own instantiates its share of templates.
    return own + sum(15 if name.startswith(("nlohmann/", "gtest/", "gmock/", "CLI/")) else 1 for name in libraries)


def choose_precompiled(units: list[Unit]) -> dict[Unit, Unit]:
    """Greedily gives each unit a header to start from: first the one that saves most."""
    chosen: dict[Unit, Unit] = {}
    while True:
        left = [unit for unit in units if unit not in chosen]
        users = Counter(Unit(header, unit.command) for unit in left for header in sorted(includes_of(unit.file)))
        worthwhile = [header for header, count in users.items() if count >= FEWEST_USERS]
        if not worthwhile:
            return chosen
        # To a high power, or a light header that everything includes would take the users of every heavy one.
        best = max(worthwhile, key=lambda header: (users[header] - 2) * weight_of(header.file) ** 8)
        chosen |= {unit: best for unit in left if unit.command == best.command and best.file in includes_of(unit.file)}


def errors_in(unit: Unit, options: list[str]) -> str:
    # Warnings are the real build's business, and a header alone would draw false ones about unused names.
    result = subprocess.run([*unit.command, "-w", *options, str(unit.file)], capture_output=True, text=True)
    return f"{unit.file} does not compile on its own:\n{result.stderr}" if result.returncode != 0 else ""


def check(units: list[Unit], chosen: dict[Unit, Unit], scratch: Path) -> list[str]:
    compiled = {header: str(scratch / f"{number}.pch") for number, header in enumerate(set(chosen.values()))}

    def precompile(header: Unit) -> str:
        # Through an include, because #pragma once does nothing in the file that the compiler is given.
        wrapper = Path(compiled[header]).with_suffix(".h")
        wrapper.write_text(f'#include "{header.file}"\n')
        options = ["-fpch-instantiate-templates", "-o", compiled[header], "-x", "c++-header"]
        return errors_in(Unit(wrapper, header.command), options)

    def compile_one(unit: Unit) -> str:
        start = ["-include-pch", compiled[chosen[unit]]] if unit in chosen else []
        return errors_in(unit, [*start, "-fsyntax-only", "-x", "c++"])

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return list(filter(None, pool.map(precompile, compiled))) or list(filter(None, pool.map(compile_one, units)))


def main() -> int:
    commands = read_commands(Path(sys.argv[1]))
    folders = [Path(name).resolve(strict=True) for name in sys.argv[2:]]
    # The files for Windows need another compiler.
    files = sorted(file for folder in folders for file in folder.rglob("*.?pp") if file.parent.name != "windows")
    sources = [file for file in files if file.suffix == ".cpp"]
    headers = [file for file in files if file.suffix == ".hpp"]
    units = [Unit(file, command_for(file, commands)) for file in sources + headers]
    chosen = choose_precompiled(units)
    # A source proves the header that it starts with, unless something that the header lacks is read before it.
    proved = set()
    for unit in units[:len(sources)]:
        header = leading_header(unit.file)
        if header and (unit not in chosen or chosen[unit].file in {header, *includes_of(header)}):
            proved.add(header)
    with tempfile.TemporaryDirectory() as scratch:
        failures = check([unit for unit in units if unit.file not in proved], chosen, Path(scratch))
    print(*failures, sep="", end="", file=sys.stderr)
    print(f"Checked {len(sources)} sources and {len(headers)} headers: {len(failures)} failed.")
    return 1 if failures or not units else 0


if __name__ == "__main__":
    sys.exit(main())
