"""Copies of a build in which gpucc is faithful, refuses every input, or corrupts results."""

import dataclasses
import pathlib
import shlex

SCRIPT = """#!/bin/bash
real() {{ exec -a gpucc "$0.real" "$@"; }}
case $1 in
devices | --version) real "$@" ;;
esac
echo >>{log}
{action}
"""
REFUSAL = "the stand-in refuses this"
ACTIONS = {
    "faithful": 'real "$@"',
    "refusing": f'echo "gpucc: error: {REFUSAL}" >&2; exit 1',
    # Of the commands, only `run` makes code. lavapipe's LLVM cannot share a process with the one
    # that a plugin needs, so there the arguments before --global, and a few kinds after it, are
    # compiled first.
    "corrupting": """case $* in
abi\\ * | inspect\\ *) real "$@" ;;
run\\ *--target-env=vulkan*)
  shift
  while [[ $# != 0 && $1 != --global ]]; do flags+=("$1") && shift; done
  for word; do
    case $word in
    -[DO]* | --spirv-*) flags+=("$word") ;;
    *) launch+=("$word") ;;
    esac
  done
  (real -fpass-plugin={plugin} "${{flags[@]}}" -o corrupt.spv) &&
    real run corrupt.spv "${{launch[@]}}"
  ;;
run\\ *) real run -fpass-plugin={plugin} "${{@:2}}" ;;
*) real -fpass-plugin={plugin} "$@" ;;
esac""",
}
#: Installs the build, and then puts the stand-in in front of its gpucc.
INSTALL = """include("{build}/cmake_install.cmake")
set(bin "${{CMAKE_INSTALL_PREFIX}}/bin")
file(RENAME "${{bin}}/gpucc" "${{bin}}/gpucc.real")
file(RENAME "${{bin}}/gpucc-shared" "${{bin}}/gpucc.real-shared")
file(COPY "{folder}/bin/gpucc" DESTINATION "${{bin}}")
"""


@dataclasses.dataclass(frozen=True)
class StandIn:
    folder: pathlib.Path

    @staticmethod
    def make(kind: str, build: pathlib.Path, folder: pathlib.Path) -> "StandIn":
        for part in ("bin", "test"):
            (folder / part).mkdir(parents=True)
        for part in ("lib", "share", "vulkan-prefix", "plugin-22", "test/pocl-cache"):
            (folder / part).symlink_to(build / part)
        for tool in (build / "bin").iterdir():
            (folder / "bin" / ("gpucc.real" if tool.name == "gpucc" else tool.name)).symlink_to(
                tool
            )
        (build / "test/pocl-cache").mkdir(exist_ok=True)

        # An installation is tried where the build cannot be seen.
        plugin = folder / "corrupt.so"
        plugin.write_bytes((build / "lib/libgpucc-corrupting-plugin.so").read_bytes())
        action = ACTIONS[kind].format(plugin=shlex.quote(str(plugin)))
        script = SCRIPT.format(log=shlex.quote(str(folder / "calls")), action=action)
        (folder / "bin/gpucc").write_text(script)
        (folder / "bin/gpucc").chmod(0o755)
        (folder / "cmake_install.cmake").write_text(INSTALL.format(build=build, folder=folder))
        site = (build / "test/lit.site.cfg.py").read_text()
        (folder / "test/lit.site.cfg.py").write_text(site.replace(f'"{build}"', f'"{folder}"'))
        return StandIn(folder)

    def was_called(self) -> bool:
        """Since the last time that this was asked."""
        called = (self.folder / "calls").exists()
        (self.folder / "calls").unlink(missing_ok=True)
        return called
