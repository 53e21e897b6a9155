"""Say in one line what this Python lacks to compile the engine. The Makefile and setup.py both ask."""

import os
import shlex
import subprocess
import sys
import sysconfig

REMEDY = "run xcode-select --install" if sys.platform == "darwin" else "on Debian, apt install gcc python3-dev"


def succeeds(command: list[str], source: str = "") -> bool:
    try:
        return subprocess.run(command, input=source.encode(), capture_output=True, check=False).returncode == 0
    except OSError:
        return False


def problem() -> str | None:
    compiler = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC"))
    if not succeeds([*compiler, "--version"]):
        return f"Pente needs a C compiler, and {compiler[0]} does not run ({REMEDY})"
    flags = shlex.split(" ".join(os.environ.get(name, "") for name in ("CFLAGS", "CPPFLAGS")))
    preprocessor = [*compiler, *flags, "-I", sysconfig.get_path("include"), "-E", "-x", "c", "-"]
    if not succeeds(preprocessor, "#include <Python.h>\n"):
        return f"Pente needs the C headers of Python and of the system ({REMEDY})"
    return None


if __name__ == "__main__":
    sys.exit(problem())
