"""Writes the man page and bash's completion from what gpucc says of itself.

usage: generate_manual.py GPUCC MAN-PAGE COMPLETION
"""

import pathlib
import re
import subprocess
import sys

COMMANDS = ("abi", "devices", "inspect", "run")

COMPLETION = """# Completion of gpucc for bash, and for zsh after bashcompinit. Generated.
_gpucc() {
  local line=${COMP_LINE:0:COMP_POINT} word words
  word=${line##* }
  case $word in
@VALUES@
  -*)
    case ${COMP_WORDS[1]} in
@FLAGS@
    esac
    ;;
  *)
    ((COMP_CWORD == 1)) || return 0
    compopt -o filenames 2>/dev/null
    mapfile -t COMPREPLY < <(compgen -W "@COMMANDS@" -f -- "$word")
    return 0
    ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "${word#*=}")
  [[ ${COMPREPLY[0]:-} != *= ]] || compopt -o nospace 2>/dev/null
  return 0
}
complete -o default -F _gpucc gpucc
"""


def ask(*arguments: str) -> str:
    done = subprocess.run([sys.argv[1], *arguments], capture_output=True, text=True)
    return done.stdout + done.stderr


def roff(text: str) -> str:
    return re.sub(r"(?m)^(?=[.'])", r"\\&", text.replace("\\", r"\e").replace("-", r"\-"))


def paragraph(text: str) -> str:
    """Indented lines are a table of flags, whose descriptions may run on."""
    page = ""
    for line in text.splitlines():
        if heading := re.fullmatch(r"([A-Z]{3,}),?(.*):", line):
            page += f".SH {heading[1]}\n" + (f"{roff(heading[2].strip())}:\n" if heading[2] else "")
        elif row := re.fullmatch(r"  (\S.*)  (\S.*)", line):
            page += f".TP\n\\fB{roff(row[1].strip())}\\fR\n{roff(row[2])}\n"
        elif re.match(r"  \S", line):
            page += f".TP\n\\fB{roff(line.strip())}\\fR\n"
        else:
            page += roff(line.strip()) + "\n"
    return page


def body(text: str) -> str:
    usage, *rest = text.strip().split("\n\n")
    usage = re.sub(r"(?m)^.{7}", "", usage)
    return f".nf\n{roff(usage)}\n.fi\n" + "".join(f".PP\n{paragraph(part)}" for part in rest)


def man_page() -> str:
    overview, text = ask("--help").split("\n", 1)
    page = f'.TH GPUCC 1 "" "gpucc {ask("--version").split()[2]}"\n'
    page += f".SH NAME\ngpucc \\- {roff(overview.removeprefix('OVERVIEW: '))}\n"
    page += f".SH SYNOPSIS\n{body(text)}"
    for command in COMMANDS:
        page += f".SH GPUCC {command.upper()}\n{body(ask(command, '--help'))}"
    page += ".SH EXIT STATUS\n0, or 1 with a message.\n"
    return page + ".SH SEE ALSO\nThe manual in share/doc/gpucc, and\n.BR clang (1).\n"


def flags(*arguments: str) -> set[str]:
    return set(
        re.findall(r"(?<![\w-])(--?[A-Za-z][\w-]*[\w]=?|-[A-Za-z])(?![\w.-]\.)", ask(*arguments))
    )


def completion() -> str:
    values = []
    for probe in ("--abi=", "--target-env=", "--pod-args=", "--target=?", "abi --format="):
        # A wrong value is answered with the right ones.
        choices = re.findall(r"choose (?:one of )?(.*)", ask(*probe.split()))[0]
        flag = probe.split()[-1].rstrip("?")
        values.append(f'  {flag}*) words="{re.sub(",| or", "", choices)}" ;;')
    common = flags("--help")
    cases = [(name, flags(name, "--help")) for name in COMMANDS]
    cases = [(name, own | common if name in ("abi", "run") else own) for name, own in cases]
    lists = [
        f'    {name}) words="{" ".join(sorted(own))}" ;;' for name, own in [*cases, ("*", common)]
    ]
    text = COMPLETION.replace("@COMMANDS@", " ".join(COMMANDS))
    return text.replace("@VALUES@", "\n".join(values)).replace("@FLAGS@", "\n".join(lists))


def main() -> None:
    for name, text in zip(sys.argv[2:], (man_page(), completion()), strict=True):
        pathlib.Path(name).parent.mkdir(parents=True, exist_ok=True)
        pathlib.Path(name).write_text(text)


if __name__ == "__main__":
    main()
