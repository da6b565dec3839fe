"""Puts the command into the wheel, its Go source into the sdist, and the licences into both.

The command is built with Go, unless CONLLU_PARSE_RELEASE names an unpacked release archive and
CONLLU_PARSE_PLATFORM its wheel tag.
"""

import os
import shutil
import subprocess
import sysconfig
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.builders.wheel import WheelBuilderConfig
from hatchling.metadata.plugin.interface import MetadataHookInterface

HERE = Path(__file__).resolve().parent
# An sdist holds the Go module. In a clone, the Go module holds this package.
MODULE_IN_SDIST = "go"
IS_SDIST = (HERE / MODULE_IN_SDIST).is_dir()
MODULE = HERE / MODULE_IN_SDIST if IS_SDIST else HERE.parent
RELEASE = os.environ.get("CONLLU_PARSE_RELEASE")
COMMAND_PACKAGE = "./cmd/conllu-parse"

# These fields of `go list` name what a package is built from, on any system.
SOURCE_FIELDS = ("GoFiles", "IgnoredGoFiles", "SFiles", "HFiles", "IgnoredOtherFiles", "EmbedFiles")


def go(*arguments: str) -> list[str]:
    """Runs Go in the module, and returns the lines that it prints."""
    if not shutil.which("go"):
        raise OSError("building conllu-parse needs Go, https://go.dev/dl/; a wheel does not")
    environment = os.environ | {"CGO_ENABLED": "0"}
    output = subprocess.check_output(["go", *arguments], cwd=MODULE, env=environment)
    return [line for line in output.decode().splitlines() if line]


def licences() -> dict[str, Path]:
    """The licence files of all that is in the command, by the names that they are to have."""
    found = {"LICENSE": MODULE / "LICENSE"}
    if RELEASE:
        folder = Path(RELEASE, "licences")
        files = (path for path in folder.rglob("*") if path.is_file())
        return found | {path.relative_to(folder).as_posix(): path for path in files}
    found["models.txt"] = MODULE / "models" / "LICENSE"
    for path in Path(*go("env", "GOROOT")).glob("LICENSE"):  # some distributions move it
        found["go.txt"] = path
    template = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}"
    for line in set(go("list", "-deps", "-f", template, COMMAND_PACKAGE)):
        name, _, source = line.partition(" ")
        for path in Path(source).iterdir():
            if path.is_file() and path.name.upper().startswith(("LICEN", "COPYING", "NOTICE")):
                found[f"modules/{name}/{path.name}"] = path
    return found


class LicenceHook(MetadataHookInterface):
    """Copies the licences here, since a package may name none outside its own folder."""

    def update(self, metadata: dict[str, Any]) -> None:
        folder = HERE / "licences"
        if not IS_SDIST:
            shutil.rmtree(folder, ignore_errors=True)
            for name, source in licences().items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(source, folder / name)
        files = (path for path in folder.rglob("*") if path.is_file())
        metadata["license-files"] = [path.relative_to(HERE).as_posix() for path in files]


class CommandHook(BuildHookInterface[WheelBuilderConfig]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if self.target_name == "sdist":
            for path in module_files():
                name = path.relative_to(MODULE).as_posix()
                build_data["force_include"][str(path)] = f"{MODULE_IN_SDIST}/{name}"
            return
        if RELEASE:
            folder = Path(RELEASE)
            platform = os.environ["CONLLU_PARSE_PLATFORM"]
        else:
            folder = MODULE / "build" / "wheel"
            platform = sysconfig.get_platform().replace("-", "_").replace(".", "_")
            go("build", "-trimpath", "-o", f"{folder}{os.sep}", COMMAND_PACKAGE)
        command = "conllu-parse.exe" if platform.startswith("win") else "conllu-parse"
        build_data["force_include"][str(folder / command)] = f"conllu_parse/bin/{command}"
        build_data.update(pure_python=False, tag=f"py3-none-{platform}")


def module_files() -> list[Path]:
    """What building the Go module takes."""
    template = "".join(
        "{{range ." + field + "}}{{$.Dir}}/{{.}}\n{{end}}" for field in SOURCE_FIELDS
    )
    sources = go("list", "-f", template, "./...")
    built = [Path(name) for name in sources if not name.endswith("_test.go")]
    return [MODULE / "go.mod", MODULE / "go.sum", *built]
