"""Puts gpucc through faults from outside, and checks what each leaves behind."""

import os
import pathlib
import select
import signal
import subprocess
import sys
import unittest
from typing import IO

EXAMPLES = pathlib.Path(sys.argv.pop())
KERNEL, PROGRAM = str(EXAMPLES / "saxpy.cl"), "program.hip"
TARGETS = [[KERNEL], [KERNEL, "-mcpu=gfx90a"], [PROGRAM, "-nogpuinc"]]
INTERRUPTS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
pathlib.Path(PROGRAM).write_text("int main() {}\n")


class Faults(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = pathlib.Path(self.id())
        self.folder.mkdir()
        self.output = self.folder / "out"
        self.output.write_text("previous")
        self.environment = dict(os.environ, TMPDIR=str(self.folder))
        # Whatever started the tests may be ignoring these, and gpucc would inherit that.
        for number in INTERRUPTS:
            signal.signal(number, signal.SIG_DFL)

    def tearDown(self) -> None:
        self.assertEqual(os.listdir(self.folder), ["out"])

    def start(self, *flags: str, stdout: int | None = None) -> "subprocess.Popen[str]":
        return subprocess.Popen(
            ["gpucc", "-o", str(self.output), *flags],
            env=self.environment,
            stdout=stdout,
            stderr=subprocess.PIPE,
            text=True,
        )

    def ends(self, gpucc: "subprocess.Popen[str]", status: int, message: str = "") -> None:
        self.assertIn(message, gpucc.communicate()[1])
        self.assertEqual(gpucc.returncode, status)
        self.assertEqual(self.output.read_text(), "previous")

    def stand_in(self, script: str) -> tuple[pathlib.Path, IO[bytes]]:
        """A program that writes a byte to a pipe, which stays open while any part of it lives."""
        program, pipe = (pathlib.Path(f"{self.id()}.{kind}").resolve() for kind in ("sh", "pipe"))
        pipe.unlink(missing_ok=True)
        os.mkfifo(pipe)
        program.write_text(f"#!/bin/sh\nexec 3>'{pipe}'\nprintf x >&3\n{script}\n")
        program.chmod(0o755)
        return program, open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb", buffering=0)

    def translator(self, script: str) -> IO[bytes]:
        program, pipe = self.stand_in(script)
        self.environment["GPUCC_TRANSLATOR"] = str(program)
        return pipe

    def expect(self, pipe: IO[bytes], *reads: bytes) -> None:
        for contents in reads:
            self.assertTrue(select.select([pipe], [], [], 120)[0], "a process is left")
            self.assertEqual(pipe.read(1), contents)

    def test_hung_translator(self) -> None:
        self.environment["GPUCC_TRANSLATOR_TIMEOUT"] = "2"
        for script in ("sleep 900 & wait", "exec sleep 900 >&- 2>&-"):
            with self.translator(script) as pipe:
                self.ends(self.start(KERNEL), 1, "did not finish in 2 s")
                self.expect(pipe, b"x", b"")

    def test_killed_translator(self) -> None:
        with self.translator("sleep 900 >&- 2>&- & kill -9 $$") as pipe:
            self.ends(self.start(KERNEL), 1, "was killed by signal 9")
            self.expect(pipe, b"x", b"")

    def test_endless_translator(self) -> None:
        with self.translator("exec cat /dev/zero") as pipe:
            self.ends(self.start(KERNEL), 1, "wrote more than 256 MiB")
            self.expect(pipe, b"x", b"")

    def test_interrupt_while_translating(self) -> None:
        for number in (*INTERRUPTS, signal.SIGKILL):
            script = "exec sleep 900" if number == signal.SIGKILL else "sleep 900 & wait"
            with self.translator(script) as pipe:
                gpucc = self.start(KERNEL)
                self.expect(pipe, b"x")
                gpucc.send_signal(number)
                if number == signal.SIGKILL:
                    self.ends(gpucc, -number)
                else:
                    self.ends(gpucc, 1, f"error: interrupted by signal {number}")
                self.expect(pipe, b"")

    def test_hangup_under_nohup(self) -> None:
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        with self.translator('kill -HUP $PPID && exec llvm-spirv-19 "$@"'):
            gpucc = self.start(KERNEL)
            self.assertEqual((gpucc.communicate()[1], gpucc.returncode), ("", 0))

    def test_interrupt_while_linking(self) -> None:
        linker, pipe = self.stand_in("sleep 900 & wait")
        with pipe:
            gpucc = self.start(*TARGETS[2], f"--ld-path={linker}")
            self.expect(pipe, b"x")
            self.assertGreater(len(os.listdir(self.folder)), 1)
            gpucc.send_signal(signal.SIGINT)
            self.ends(gpucc, 1, "interrupted")
            self.expect(pipe, b"")

    def test_closed_pipe(self) -> None:
        for flags in [*TARGETS, [KERNEL, "-E"], ["--help"]]:
            reader, writer = os.pipe()
            os.close(reader)
            self.ends(self.start(*flags, "-o", "-", stdout=writer), 1, "Broken pipe")
            os.close(writer)

    def test_no_room(self) -> None:
        for flags in TARGETS:
            command = ["prlimit", "--fsize=600", "gpucc", *flags, "-o", str(self.output)]
            gpucc = subprocess.Popen(
                command, env=self.environment, stderr=subprocess.PIPE, text=True
            )
            self.ends(gpucc, 1, "File too large")

    def test_builds_with_one_output(self) -> None:
        whole = [subprocess.check_output(["gpucc", *flags, "-o", "-"]) for flags in TARGETS[:2]]
        builds = [self.start(*flags) for flags in TARGETS[:2] * 4]
        while any(build.poll() is None for build in builds):
            self.assertIn(self.output.read_bytes(), [b"previous", *whole])
        self.assertEqual({(b.communicate()[1], b.returncode) for b in builds}, {("", 0)})
        self.assertIn(self.output.read_bytes(), whole)


unittest.main()
