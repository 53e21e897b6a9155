"""Compile every .pyx file under pente_core. The rest of the metadata is in pyproject.toml."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

# "address,undefined" or "thread" builds with those sanitizers and with bounds checks.
SANITIZERS = os.environ.get("PENTE_SANITIZE", "")

if sys.platform == "win32":
    COMPILE_FLAGS, LINK_FLAGS = ["/O2"], []
elif SANITIZERS:
    LINK_FLAGS = [f"-fsanitize={SANITIZERS}"]
    COMPILE_FLAGS = ["-O2", "-g", "-fno-wrapv", "-fno-sanitize-recover=all", *LINK_FLAGS]
else:
    # CFLAGS in the environment would drop Python's own -O3.
    COMPILE_FLAGS, LINK_FLAGS = ["-O3", "-g0"], []

# Set here because a file's own header does not reach the inline code of a .pxd.
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": bool(SANITIZERS),
    "initializedcheck": bool(SANITIZERS),
    "wraparound": False,
    "cdivision": True,
    "annotation_typing": False,
    "auto_pickle": False,
    "autotestdict": False,
}

extensions = [
    Extension(
        ".".join(source.with_suffix("").parts),
        [source.as_posix()],
        include_dirs=["pente_core/support"],
        depends=["pente_core/support/compat.h"],
        extra_compile_args=COMPILE_FLAGS,
        extra_link_args=LINK_FLAGS,
    )
    for source in sorted(Path("pente_core").rglob("*.pyx"))
]

setup(
    ext_modules=cythonize(extensions, build_dir="build/cython", compiler_directives=DIRECTIVES),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
