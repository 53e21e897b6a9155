"""What can be checked of the build for Windows without its compiler."""

import shutil
import subprocess
from pathlib import Path

import pytest

HEADER = Path(__file__).parents[2] / "pente_core" / "support" / "compat.h"


@pytest.mark.skipif(not (shutil.which("cc") and HEADER.exists()), reason="It needs a C compiler and the source")
def test_the_part_for_windows_leaves_plain_words_to_the_engine():
    """Cython keeps the names of a struct's fields, so a macro of windows.h with such a name would break the wheel."""
    source = f'#define _WIN32\n#include "{HEADER}"\nstruct {{ int near, far; }} points = {{.near = 1, .far = 2}};\n'
    command = ["cc", "-fsyntax-only", "-Werror=implicit-function-declaration", "-x", "c", "-"]
    compiled = subprocess.run(command, input=source, capture_output=True, text=True, check=False)
    assert compiled.returncode == 0, compiled.stderr
