"""Known failures, each with its name and its cause, and the verdict of a suite that has some."""

import collections
import dataclasses
import pathlib
import re
import tomllib
from collections.abc import Mapping


@dataclasses.dataclass(frozen=True)
class Failure:
    cause: str
    #: A regular expression for what the suite sees. Failing in another way is a new failure.
    symptom: str = ""
    #: It passes on some runs, or on some machines.
    intermittent: bool = False


def load(name: str, table: str) -> dict[str, Failure]:
    """Reads the [[TABLE]] entries of failures/NAME.toml: the fields of a Failure, and `names`."""
    path = pathlib.Path(__file__).with_name("failures") / f"{name}.toml"
    known = {}
    for entry in tomllib.loads(path.read_text()).get(table, []):
        for case in entry.pop("names"):
            if case in known:
                raise ValueError(f"{path} lists {case} twice for {table}")
            known[case] = Failure(**entry)
    return known


def judge(
    title: str, outcomes: Mapping[str, str], known: Mapping[str, Failure], *, whole: bool = True
) -> bool:
    """Prints and returns whether exactly the known cases failed, and some other case passed.

    `outcomes` gives what went wrong in each case, or "" if it passed. Unless they are the `whole`
    suite's, a known failure need not be among them.
    """
    surprises = [f"{name} is listed but did not run" for name in known if name not in outcomes]
    surprises = surprises if whole else []
    causes = collections.defaultdict(list)
    for name, fault in outcomes.items():
        failure = known.get(name)
        if fault and failure and re.search(failure.symptom, fault):
            causes[failure.cause].append(name)
        elif fault:
            surprises.append(f"{name}: {fault}")
        elif failure and not failure.intermittent:
            surprises.append(f"{name} passes, but is listed as failing: {failure.cause}")

    for cause, names in causes.items():
        more = f" and {len(names) - 3} more" if len(names) > 3 else ""
        print(f"  known: {cause}: {', '.join(names[:3])}{more}")
    for surprise in surprises:
        print(f"FAILED {surprise}")
    passed, expected = list(outcomes.values()).count(""), sum(map(len, causes.values()))
    note = f", and {expected} known to fail" if expected else ""
    print(f"{title}: {passed} of {len(outcomes)}{note}", flush=True)
    return passed > 0 and not surprises
