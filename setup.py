"""Compile every .pyx file under pente_core. The rest of the metadata is in pyproject.toml."""

import os
import runpy
import shutil
import subprocess
import sys
import zlib
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py
from setuptools.errors import CompileError, PlatformError

# pip runs this file before it looks at `requires-python`.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(f"Pente needs Python 3.11 or later, and this is {sys.version.split()[0]}")

# "address,undefined" or "thread" builds with those sanitizers and with bounds checks.
SANITIZERS = os.environ.get("PENTE_SANITIZE", "")
# The folder of the Windows Python to build for. `make test-windows` names one from another system.
WINDOWS_PYTHON = sys.base_prefix if sys.platform == "win32" else os.environ.get("PENTE_WINDOWS_PYTHON")

if SANITIZERS:
    LINK_FLAGS = [f"-fsanitize={SANITIZERS}"]
    COMPILE_FLAGS = ["-O2", "-g", "-fno-wrapv", "-fno-sanitize-recover=all", *LINK_FLAGS]
else:
    # CFLAGS in the environment would drop Python's own -O3. Its -fwrapv hinders loops, and no signed sum overflows.
    COMPILE_FLAGS, LINK_FLAGS = ["-O3", "-g0", "-fno-wrapv"], []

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
    # Cython's own kind of method does not check `self`, so `Board.copy(None)` would crash. Python's kind does.
    "binding": False,
    "embedsignature": True,
    "embedsignature.format": "clinic",
    "allow_none_for_extension_args": False,
}


class BuildAfresh(build_py):
    """setuptools would pack whatever an earlier build left, even modules that have since been deleted."""

    def run(self) -> None:
        if not self.editable_mode:
            shutil.rmtree(self.build_lib, ignore_errors=True)
        super().run()


class BuildForWindows(build_ext):
    """Compiles with the Clang in the ziglang package. Microsoft's compiler cannot build the vector kernels."""

    def build_extension(self, extension: Extension) -> None:
        processor = {"win-amd64": "x86_64", "win-arm64": "aarch64"}.get(self.plat_name)
        if processor is None:
            raise PlatformError("Pente needs a 64-bit Python")
        module = Path(self.get_ext_fullpath(extension.name))
        module.parent.mkdir(parents=True, exist_ok=True)
        command = [sys.executable, "-m", "ziglang", "cc", "-target", f"{processor}-windows-gnu", "-shared", "-s"]
        # Python's headers define MS_WIN64 only for Microsoft's compiler.
        command += ["-DMS_WIN64=", "-DNDEBUG", *COMPILE_FLAGS, *extension.sources]
        command += [f"-I{folder}" for folder in (Path(WINDOWS_PYTHON, "include"), *extension.include_dirs)]
        command += [Path(WINDOWS_PYTHON, "libs", f"python3{sys.version_info.minor}.lib"), "-o", module]
        if subprocess.run(command, check=False).returncode:
            raise CompileError(f"{extension.name} did not compile")
        # The linker's import library would end up in the wheel.
        module.with_name(f"{Path(extension.sources[0]).stem}.lib").unlink(missing_ok=True)


if not WINDOWS_PYTHON and (problem := runpy.run_path("tools/prerequisites.py")["problem"]()):
    sys.exit(problem)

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

# Cython does not notice a change of directives, so each set of them has its own folder.
generated = f"build/cython/{zlib.crc32(repr(DIRECTIVES).encode()):x}"

setup(
    long_description=runpy.run_path("tools/description.py")["description"](Path("README.md").read_text("utf-8")),
    long_description_content_type="text/markdown",
    ext_modules=cythonize(extensions, build_dir=generated, compiler_directives=DIRECTIVES),
    cmdclass={"build_py": BuildAfresh, "build_ext": BuildForWindows if WINDOWS_PYTHON else build_ext},
    options={"build_ext": {"parallel": os.cpu_count()}},
)
