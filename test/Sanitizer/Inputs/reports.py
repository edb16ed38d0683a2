"""usage: reports.py SOURCE COMMAND...

Runs each kernel of the source, and holds its report to the comment on the faulty line. That may
start with the kernel's name, if the line is not in it, or with "any" if each work-item is at fault.
"""

import pathlib
import re
import subprocess
import sys

source, *command = sys.argv[1:]
is_program = source.endswith(".hip")
kernel, seen = "", 0
for number, line in enumerate(pathlib.Path(source).read_text().splitlines(), 1):
    if declared := re.match(r"K\((\w+)\)", line):
        kernel = declared[1]
    if not (wanted := re.search(r"// (?:(any)|(\w+))? ?\b((?:reads|writes) \d.*)", line)):
        continue
    name, item = wanted[2] or kernel, r"\d" if wanted[1] else "3"
    launch = [source, "--kernel", name, "--global", "4", "--local", "4"]
    launch += ["in=range:8", "out=zeros:4", "tmp=local:4", "n=1"]
    done = subprocess.run(
        command + ([name] if is_program else launch), capture_output=True, text=True
    )
    who = (
        rf"thread \({item}, 0, 0\) of block \(0, 0, 0\)"
        if is_program
        else rf"work-item \({item}, 0, 0\)"
    )
    place = rf"{pathlib.Path(source).name}:{number}:\d+"
    report = rf"{place}: {who} of kernel '{name}' {re.escape(wanted[3])}"
    if done.returncode != 1 or done.stdout or not re.search(report, done.stderr):
        print(f"{name} ended with {done.returncode}: {done.stdout}{done.stderr}")
        seen = -1000
    seen += 1
sys.exit(seen <= 0)
