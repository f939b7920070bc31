#!/usr/bin/env python3
"""Checks the rules of docs/architecture.md that the compiler cannot. Run it from the top of the repository.

It follows each path in the source through re-exports to the file that defines the item, and reports files that import
each other, directly or by way of others. It also reports a crate, clock or thread that is used where it must not be.
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

# For each pattern of paths, what the source there may not name.
FORBIDDEN = {
    r"crates/ktour/src/cli/": r"ktour_(?!bench\b)\w+(?=::)|\bcrate::(?!cli\b)\w*",
    r"crates/(?:python|web)/src/": r"ktour_\w+(?=::)",
    r"crates/verify/src/": r"ktour_(?:graph|model|engines|backend|solve)\b",
    r"crates/(?!stop/|backend/src/splr)": r"\b(?:Instant|SystemTime|thread::(?:Builder|scope|sleep|spawn))\b",
}

COMMENT_OR_TEXT = re.compile(r"""//[^\n]*|r(#+)".*?"\1|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'""", re.DOTALL)
TESTS = re.compile(r"^#\[cfg\(test\)\]\nmod \w+(?:;| \{.*?^\})", re.DOTALL | re.MULTILINE)
USE = re.compile(r"\buse\s+([^;]+);")


@dataclass(eq=False)
class Module:
    """A source file, without its comments, strings and tests."""

    file: Path
    parent: "Module | None"
    code: str
    children: dict[str, "Module"] = field(default_factory=dict)
    imports: dict[str, list[str]] = field(default_factory=dict)


def split_list(text: str) -> Iterator[str]:
    """The items of a list, split at the commas outside braces."""
    depth = start = 0
    for place, letter in enumerate(text + ","):
        depth += (letter == "{") - (letter == "}")
        if letter == "," and depth == 0:
            yield text[start:place].strip()
            start = place + 1


def imported(tree: str, prefix: list[str]) -> Iterator[tuple[str, list[str]]]:
    """The names that a `use` brings in, each with its path."""
    head, brace, rest = tree.partition("{")
    head, _, alias = head.partition(" as ")
    path = prefix + [name for name in re.findall(r"\w+|\*", head) if name != "self" or not prefix]
    if not brace:
        yield alias.strip() or path[-1], path
    for item in filter(None, split_list(rest.rpartition("}")[0])):
        yield from imported(item, path)


def load(file: Path, parent: Module | None) -> Iterator[Module]:
    """The module in `file`, and then all that are below it."""
    module = Module(file, parent, TESTS.sub("", COMMENT_OR_TEXT.sub("", file.read_text())))
    module.imports = {name: path for tree in USE.findall(module.code) for name, path in imported(tree, [])}
    yield module
    folder = file.parent if file.stem in ("lib", "main", "mod") else file.with_suffix("")
    for name in re.findall(r"\bmod (\w+);", module.code):
        single = folder / f"{name}.rs"
        below = list(load(single if single.exists() else folder / name / "mod.rs", module))
        module.children[name] = below[0]
        yield from below


def definer(module: Module, path: list[str]) -> Module | None:
    """The file that defines the item at `path`, as seen from `module`, unless it is in another crate."""
    if path[0] not in ("crate", "super", "self", *module.children, *module.imports):
        return None
    for place, name in enumerate(path):
        if name == "crate":
            while module.parent:
                module = module.parent
        elif name == "super" and module.parent:
            module = module.parent
        elif name in module.children and (place + 1 < len(path) or name not in module.imports):
            module = module.children[name]
        elif name in module.imports:
            onward = module.imports[name]
            if onward[0] == name:
                return module.children.get(name)
            return definer(module, onward + path[place + 1 :])
        elif name != "self":
            break
    return module


def circles(modules: list[Module]) -> Iterator[list[Module]]:
    """The strong components of the import graph that have more than one file."""
    reach: dict[Module, set[Module]] = {}
    for module in modules:
        written = [path.split("::") for path in re.findall(r"\b\w+(?:::\w+)+", USE.sub("", module.code))]
        # A `use` of a module alone says nothing: the paths that go through it do.
        modules_used = {path[0] for path in written if path[0].islower()}
        named = [path for name, path in module.imports.items() if name not in modules_used]
        reach[module] = {found for path in named + written if (found := definer(module, path))}
    for middle in modules:
        for module in modules:
            if middle in reach[module]:
                reach[module] |= reach[middle]
    for module in modules:
        circle = [other for other in modules if other in reach[module] and module in reach[other]]
        if len(circle) > 1 and circle[0] is module:
            yield circle


def faults() -> Iterator[str]:
    roots = sorted([*Path("crates").glob("*/src/lib.rs"), *Path("crates").glob("*/src/main.rs")])
    if not roots:
        yield "there are no crates here: run this from the top of the repository"
    for root in roots:
        modules = list(load(root, None))
        for circle in circles(modules):
            yield "these files import each other: " + ", ".join(str(module.file) for module in circle)
        for module in modules:
            for paths, pattern in FORBIDDEN.items():
                if re.match(paths, module.file.as_posix()) and (used := sorted(set(re.findall(pattern, module.code)))):
                    yield f"{module.file} must not use {', '.join(used)}"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
