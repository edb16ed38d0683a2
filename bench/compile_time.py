"""How long a compile takes, beside the other ways to the same output."""

import dataclasses
import pathlib
import shutil
import statistics
import tempfile

from bench import chart
from bench.calls import print_table
from bench.timing import Command, Cost, clang_for_amdgpu, in_turn, measure, median
from conformance import lit_tests
from conformance.hip_amd import amd_headers
from conformance.real import real_files
from conformance.setup import ROOT, TOOLS, Setup, ToolError
from conformance.vulkan.runtimes import TARGET

GPUS = ("gfx906", "gfx908", "gfx90a", "gfx1030")
PROGRAMS = ROOT / "bench/programs"
MAX_VULKAN_SLOWDOWN = 5
MAX_COST_OF_SHADERS = 1.25


@dataclasses.dataclass
class Row:
    job: str
    peer: str
    goal: float
    #: Ours and the peer's, for each input that the peer compiles.
    pairs: list[tuple[Cost, Cost]] = dataclasses.field(default_factory=list)

    def add(self, ours: Cost | None, theirs: Cost | None) -> None:
        if not ours:
            raise ToolError(f"gpucc failed at: {self.job}")
        if theirs:
            self.pairs.append((ours, theirs))

    def ratio(self) -> float:
        if not self.pairs:
            raise ToolError(f"{self.peer} compiled nothing; is it installed?")
        return statistics.median(theirs.seconds / ours.seconds for ours, theirs in self.pairs)

    def cells(self) -> dict[str, str]:
        ratio, (ours, theirs) = self.ratio(), map(median, zip(*self.pairs, strict=True))
        assert ours and theirs
        return {
            "Inputs": str(len(self.pairs)),
            "gpucc": f"{ours.seconds * 1e3:.0f} ms, {ours.megabytes:.0f} MB",
            "Peer": f"{theirs.seconds * 1e3:.0f} ms, {theirs.megabytes:.0f} MB",
            "Ratio": f"{ratio:.2f}",
            "Goal": f"{self.goal:g}",
        }

    def label(self) -> str:
        return f"{self.job}, beside {self.peer}"


def single_files(setup: Setup, folder: pathlib.Path) -> list[Row]:
    stock = Row("Real files to SPIR-V", "the stock pipeline", 3)
    newest = Row("Real files to SPIR-V", "Clang 22", 2)
    amdgpu = Row("Real files to gfx90a", "Clang 19", 3.3)
    compilers: list[Command] = [
        [setup.gpucc, "--target-env=opencl1.2"],
        [TOOLS / "stock-spirv"],
        ["clang-22", "--target=spirv64", "-O2", "-c"],
        [setup.gpucc, "--offload-arch=gfx90a"],
        clang_for_amdgpu(setup, setup.clang),
    ]
    for file in real_files():
        rest = ["-w", *file.flags, file.path, "-o", "out"]
        costs = in_turn([[*compiler, *rest] for compiler in compilers], folder, 3)
        stock.add(costs[0], costs[1])
        newest.add(costs[0], costs[2])
        amdgpu.add(costs[3], costs[4])
    return [stock, newest, amdgpu]


def hip(setup: Setup, folder: pathlib.Path) -> list[Row]:
    cold = Row("HIP programs for gfx90a, nothing cached", "Clang 19", 2.5)
    edited = Row("The same after an edit", "Clang 19", 10)
    four = Row("For four GPUs, nothing cached", "Clang 19", 5)
    headers, source, cache = amd_headers(), folder / "program.hip", folder / "cache"

    def ours(*gpus: str) -> Cost | None:
        command = ["env", f"XDG_CACHE_HOME={cache}", setup.gpucc, *rest]
        return measure([*command, *(f"--offload-arch={gpu}" for gpu in gpus)], folder)

    def theirs(*gpus: str) -> Cost | None:
        command = [*clang_for_amdgpu(setup, setup.clang, *gpus), "--no-default-config", *rest]
        command += ["--target=x86_64-linux-gnu", "--hip-version=6.2.0", "-D__HIP_PLATFORM_AMD__"]
        command += [f"--rocm-path={headers.parent}", f"-idirafter{headers}"]
        return measure(command, folder)

    rest: Command = ["-std=c++17", f"-I{PROGRAMS}", "-c", source, "-o", "out"]
    for program in sorted(PROGRAMS.glob("*.hip")):
        source.write_text(program.read_text())
        shutil.rmtree(cache, ignore_errors=True)
        four.add(ours(*GPUS), theirs(*GPUS))
        shutil.rmtree(cache)
        first, peer = ours("gfx90a"), theirs("gfx90a")
        cold.add(first, peer)
        source.write_text(f"{program.read_text()}int added() {{ return 1; }}\n")
        edited.add(ours("gfx90a"), peer)
    return [cold, edited, four]


def many_files(setup: Setup, folder: pathlib.Path) -> list[Row]:
    files = [file for file in real_files() if "darktable" in file.path.parts]
    rest = ["-w", "-c", *files[0].flags, *(file.path for file in files)]
    rows = []
    for name, target in (("gfx90a", "--offload-arch=gfx90a"), ("SPIR-V", "--target-env=opencl1.2")):
        rows.append(Row(f"{len(files)} files to {name} with -j2", "-j1", 1.8))
        commands = [[setup.gpucc, target, threads, *rest] for threads in ("-j2", "-j1")]
        rows[-1].add(*in_turn(commands, folder, 3))
    return rows


def beside_peers(setup: Setup) -> bool:
    """Each kind of compile beside its peer: the median ratio of their times, and peak memory."""
    with tempfile.TemporaryDirectory() as folder:
        rows = [
            r for job in (single_files, hip, many_files) for r in job(setup, pathlib.Path(folder))
        ]
    cells = {row.label(): row.cells() for row in rows}
    headings = next(iter(cells.values()))
    print_table("Job", {h: {label: row[h] for label, row in cells.items()} for h in headings})
    drawing = setup.build / "speed.svg"
    drawing.write_text(chart.bars([(row.label(), row.ratio(), row.goal) for row in rows]))
    print(f"\nThe chart is {drawing}")
    return all(row.ratio() >= row.goal for row in rows)


def vulkan_beside_opencl(setup: Setup) -> bool:
    """How many times as long a real file takes for Vulkan as for OpenCL."""
    ratios = {}
    with tempfile.TemporaryDirectory() as folder:
        for file in real_files():
            command: Command = [setup.gpucc, "-w", *file.flags, file.path, "-o", "out"]
            vulkan, opencl = in_turn([[*command, TARGET], command], pathlib.Path(folder), 3)
            if not (vulkan and opencl):
                raise ToolError(f"gpucc failed at {file.name}")
            ratios[file.name] = vulkan.seconds / opencl.seconds
    worst = max(ratios, key=lambda name: ratios[name])
    print(f"median {statistics.median(ratios.values()):.2f}, worst {ratios[worst]:.2f} ({worst})")
    return ratios[worst] < MAX_VULKAN_SLOWDOWN


def both_beside_one(setup: Setup) -> bool:
    """How many times as long a HIP program takes with shaders as with OpenCL's code alone."""
    sources = [lit_tests.TESTS / name for name in lit_tests.with_command("%passes-at")]
    ratios = {}
    with tempfile.TemporaryDirectory() as folder:
        for source in [*sorted(ROOT.glob("examples/*.hip")), *sources]:
            command: Command = [setup.gpucc, "-w", source, "-o", "out"]
            commands = [command, [*command, "--offload-arch=spirv64"]]
            both, one = in_turn(commands, pathlib.Path(folder), 3)
            if not (both and one):
                raise ToolError(f"gpucc failed at {source.name}")
            ratios[source.name] = both.seconds / one.seconds
    worst, middle = max(ratios, key=lambda name: ratios[name]), statistics.median(ratios.values())
    print(f"{len(ratios)} programs: median {middle:.2f}, worst {ratios[worst]:.2f} ({worst})")
    return middle <= MAX_COST_OF_SHADERS
