"""usage: passes.py ROOT LOG

Lists what each pass of Passes.def lacks: a test, a statement of what it needs and leaves, or a dump
in the LOG of -print-after-all."""

import pathlib
import re
import sys

root, log = map(pathlib.Path, sys.argv[1:])
table = (root / "include/gpucc/Transforms/Passes.def").read_text()
rows = re.findall(r'^\w*PASS\("([\w-]+)", ([\w:]+), (\w+)', table, re.M)
assert rows and len(rows) == table.count('PASS("'), "Passes.def has a row that cannot be read"

tested = {
    name
    for path in (root / "test/Transforms").rglob("*.*")
    if path.name != "every-pass.test"
    for pipeline in re.findall(r"RUN:.*gpucc-opt (\S+)", path.read_text())
    for name in pipeline.split(",")
}
sources = [path.read_text() for path in (root / "lib").rglob("*.cpp")]
shown = set(re.findall(r"IR Dump After (\S+)", log.read_text()))

for name, namespace, kind in rows:
    if name not in tested:
        print(f"{name} has no test")
    homes = (s for s in sources if f"namespace {namespace} {{" in s and f"{kind}::run(" in s)
    top = " ".join(next(homes, "").partition("#include")[0].replace("//", "").split())
    if not re.search(r"\bNeeds .* Leaves ", top):
        print(f"{name} does not say what it needs and leaves")
    if f"{namespace}::{kind}" not in shown:
        print(f"{name} is not printed")
