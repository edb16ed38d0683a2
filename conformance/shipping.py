"""gpucc as its users get it: installed, packaged, and behind ccache."""

import contextlib
import os
import pathlib
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator

from conformance.setup import ROOT, TOOLS, Setup, ToolError, run, tally


def prefix(name: str) -> pathlib.Path:
    return pathlib.Path(run(ROOT / "dev", "prefix", name).strip())


def conda_create(folder: pathlib.Path, *packages: object) -> None:
    client = run(ROOT / "dev", "client").strip()
    run(
        client, "create", "-qy", "-p", folder, "--override-channels", *packages, "-c", "conda-forge"
    )


def try_out(title: str, installed: pathlib.Path, *variables: str) -> bool:
    """Uses an installation where neither the checkout nor its toolchain can be seen."""
    with tempfile.TemporaryDirectory() as folder:
        script = shutil.copy(TOOLS / "use-installed.sh", folder)
        hide = 'mount -t tmpfs none "$1" && mount -t tmpfs none "$2" && cd "$3" && shift 3 && "$@"'
        hidden = [
            "unshare",
            "-rm",
            "sh",
            "-c",
            hide,
            "sh",
            ROOT,
            prefix("toolchain").parent,
            folder,
        ]
        clean = ["env", "-i", f"HOME={folder}", f"PATH={installed}/bin:/usr/bin:/bin", *variables]
        try:
            run(*hidden, *clean, "sh", script, installed)
        except ToolError as error:
            return tally(title, 1, [f"FAILED {error}"])
    return tally(title, 1, [])


def installed_tree(setup: Setup) -> bool:
    """cmake --install gives a tree that works after a move, with the toolchain gone."""
    with tempfile.TemporaryDirectory() as folder:
        first, moved, driver = (pathlib.Path(folder, n) for n in ("first", "moved é", "driver"))
        run("cmake", "--install", setup.build, "--prefix", first)
        first.rename(moved)
        # The device's driver is the user's to bring.
        conda_create(driver, "pocl-cpu=7.1")
        return try_out("moved installations", moved, f"OCL_ICD_VENDORS={driver}/etc/OpenCL/vendors")


def package(setup: Setup) -> bool:
    """The conda package, built from the git URL of the last commit, works with nothing else."""
    with tempfile.TemporaryDirectory() as folder:
        channel, installed = pathlib.Path(folder, "channel"), pathlib.Path(folder, "installed")
        run(ROOT / "dev", "package", channel, ROOT.as_uri())
        conda_create(installed, "gpucc", "-c", channel)
        return try_out("installed packages", installed)


@contextlib.contextmanager
def redis(folder: pathlib.Path) -> Iterator[int]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    log = folder / "redis.log"
    log.touch()
    options = ["--bind", "127.0.0.1", "--port", str(port), "--save", "", "--logfile", str(log)]
    with subprocess.Popen([str(prefix("redis") / "bin/redis-server"), *options]) as server:
        try:
            while "Ready to accept" not in log.read_text():
                if server.poll() is not None:
                    raise ToolError(f"Redis did not start: {log.read_text()}")
                time.sleep(0.05)
            yield port
        finally:
            server.terminate()


def remote_cache(setup: Setup) -> bool:
    """ccache hits and misses rightly when its only storage is a Redis server."""
    with tempfile.TemporaryDirectory() as folder, redis(pathlib.Path(folder)) as port:
        done = subprocess.run(
            ["sh", ROOT / "test/Install/Inputs/ccache.sh"],
            cwd=folder,
            env=dict(
                os.environ,
                PATH=f"{setup.gpucc.parent}:{os.environ['PATH']}",
                CCACHE_REMOTE_STORAGE=f"redis://127.0.0.1:{port}",
                CCACHE_REMOTE_ONLY="1",
            ),
        )
        keys = int(run(prefix("redis") / "bin/redis-cli", "-p", port, "dbsize"))
    print(f"  Redis has {keys} entries")
    return tally("runs of ccache with Redis", 1, ["FAILED"] if done.returncode or not keys else [])
