"""Imports a tool's entry where its own system would have put it."""

import importlib
import importlib.machinery
import importlib.util
import inspect
import sys
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

from toolroom_worker.host_modules import HOST_MODULES
from toolroom_worker.serve.models import declared

STAND_INS = Path(__file__).resolve().parents[2] / "stand_ins"


class _AbsentHostModules:
    """The last finder: says why a host module is missing, since tools often pass on only the exception's text."""

    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> None:
        top, _, rest = name.partition(".")
        if rest and top in HOST_MODULES:
            raise ModuleNotFoundError(
                f"`{name}` is part of {HOST_MODULES[top]} itself, and Toolroom does not supply it"
            )


def prepare_path(folder: Path, entry: Path, *, as_script: bool) -> None:
    own = list(dict.fromkeys([str(entry.parent), str(folder)]))
    # Only a script's siblings come first: a `calendar.py` or `github.py` must not hide the library of that name.
    sys.path[:] = [*own, *sys.path, str(STAND_INS)] if as_script else [*sys.path, str(STAND_INS), *own]
    sys.argv[:] = [str(entry)]
    sys.meta_path.append(_AbsentHostModules)


def new_module(entry: Path, package: str) -> ModuleType:
    """The entry's module, not yet run. It is in a package so that relative imports find its siblings."""
    name = entry.stem.replace(".", "_")
    if package:
        _package(package).__path__ = [str(entry.parent)]
        name = package if name == "__init__" else f"{package}.{name}"
    loader = importlib.machinery.SourceFileLoader(name, str(entry))
    spec = importlib.util.spec_from_file_location(name, entry, loader=loader)
    assert spec is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    return module


def run_module(module: ModuleType) -> ModuleType:
    assert module.__spec__ is not None and module.__spec__.loader is not None
    module.__spec__.loader.exec_module(module)
    return module


def import_entry(entry: Path, package: str) -> ModuleType:
    return run_module(new_module(entry, package))


def _package(name: str) -> ModuleType:
    if STAND_INS.joinpath(*name.split(".")).is_dir():
        return importlib.import_module(name)
    if name not in sys.modules:
        spec = importlib.machinery.ModuleSpec(name, None, is_package=True)
        sys.modules[name] = importlib.util.module_from_spec(spec)
        parent, _, child = name.rpartition(".")
        if parent:
            setattr(_package(parent), child, sys.modules[name])
    return sys.modules[name]


def forget(folder: Path) -> None:
    """Makes the next import run the tool's own modules afresh."""
    for name, module in list(sys.modules.items()):
        file = vars(module).get("__file__") if isinstance(module, ModuleType) else None
        if isinstance(file, str) and is_tool_file(file, folder):
            del sys.modules[name]


def is_tool_file(file: str, folder: Path) -> bool:
    path = Path(file)
    return path.is_relative_to(folder) and "site-packages" not in path.relative_to(folder).parts


def tool_classes(module: ModuleType, base: type) -> list[Any]:
    """The module's concrete subclasses of `base`: those it defines, or failing that those it imports."""
    found = [value for value in vars(module).values() if inspect.isclass(value) and base in value.__mro__[1:]]
    concrete = [value for value in dict.fromkeys(found) if not inspect.isabstract(value) and declared(value, "name")]
    return [value for value in concrete if value.__module__ == module.__name__] or concrete
