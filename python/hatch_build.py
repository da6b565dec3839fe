"""Puts the command into the wheel.

It is built with Go, unless CONLLU_PARSE_RELEASE names an unpacked release archive and
CONLLU_PARSE_PLATFORM its wheel tag.
"""

import os
import subprocess
import sysconfig
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.builders.wheel import WheelBuilderConfig


class CommandHook(BuildHookInterface[WheelBuilderConfig]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        module = Path(self.root).parent
        if release := os.environ.get("CONLLU_PARSE_RELEASE"):
            folder, platform = Path(release), os.environ["CONLLU_PARSE_PLATFORM"]
            licences = {folder / "licences": "licences"}
        else:
            folder = module / "build" / "wheel"
            platform = sysconfig.get_platform().replace("-", "_").replace(".", "_")
            licences = {module / "models" / "LICENSE": "licences/models.txt"}
            subprocess.run(
                ["go", "build", "-trimpath", "-o", f"{folder}{os.sep}", "./cmd/conllu-parse"],
                cwd=module,
                env=os.environ | {"CGO_ENABLED": "0"},
                check=True,
            )
        command = "conllu-parse.exe" if platform.startswith("win") else "conllu-parse"
        files = {folder / command: f"bin/{command}", module / "LICENSE": "LICENSE"} | licences
        included = {str(source): f"conllu_parse/{name}" for source, name in files.items()}
        build_data.update(pure_python=False, tag=f"py3-none-{platform}", force_include=included)
