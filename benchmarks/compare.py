"""Match the working tree against an earlier commit, which is built in a temporary folder.

Example:
  .venv/bin/python benchmarks/compare.py HEAD~3 --seconds 0.02 --games 2000 --sprt 0 10

The working tree is A. Options that are not listed here go to `pente match`.
"""

import argparse
import io
import shlex
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENGINE_OPTIONS = ("seconds", "nodes", "depth", "threads")
DEFAULT_SECONDS = "0.05"


def run(command: list[str], folder: Path, failure: str) -> bytes:
    """The output of a command. If it fails, exit with its last words."""
    done = subprocess.run(command, cwd=folder, capture_output=True, check=False)
    if done.returncode:
        last_line = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        sys.exit(f"Error: {failure}: {last_line}")
    return done.stdout


def unpack(commit: str, folder: Path) -> None:
    """Write the files of a commit into a folder."""
    archive = run(["git", "archive", "--format=zip", "--end-of-options", commit], ROOT, f"cannot read {commit!r}")
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
    if not (folder / "pente_cli/commands/gtp.py").exists():
        sys.exit(f"Error: {commit!r} is older than the command `pente gtp`, so it cannot play")


def build(folder: Path, name: str) -> None:
    """Compile whatever is out of date in a source folder."""
    print(f"Building {name}", file=sys.stderr)
    run([sys.executable, "setup.py", "build_ext", "--inplace"], folder, f"cannot build {name}")


def match_arguments(options: argparse.Namespace, folder: Path) -> list[str]:
    """The arguments of `pente match` that give both sides the same settings."""
    settings = {name: value for name in ENGINE_OPTIONS if (value := getattr(options, name))}
    if options.level:
        ours, settings = f"level:{options.level}", {**settings, "level": options.level}
    else:
        if settings.keys() <= {"threads"}:
            settings["seconds"] = DEFAULT_SECONDS
        ours = "engine:" + ",".join(f"{name}={value}" for name, value in settings.items())
    rule = ["--tournament"] if options.tournament else []
    # The `pente` script would load the working tree.
    launcher = "import sys; sys.path.insert(0, sys.argv.pop(1)); from pente_cli.main import main; main()"
    theirs = [sys.executable, "-c", launcher, str(folder), "gtp", *(f"--{n}={v}" for n, v in settings.items()), *rule]
    return [ours, f"gtp:{shlex.join(theirs)}", *rule]


def main() -> None:
    """Build both trees, and play the match."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False
    )
    parser.add_argument("commit", help="any name that git knows")
    for name in ENGINE_OPTIONS:
        parser.add_argument(f"--{name}", help="for both engines")
    parser.add_argument("--level", help="compare this level in place of the engine")
    parser.add_argument("--tournament", action="store_true", help="apply the tournament rule")
    options, passed_on = parser.parse_known_args()
    with tempfile.TemporaryDirectory(prefix="pente-") as temporary:
        folder = Path(temporary)
        unpack(options.commit, folder)
        build(ROOT, "the working tree")
        build(folder, options.commit)
        sys.path.insert(0, str(ROOT))
        from pente_cli.main import main as pente  # Only now is it sure to be compiled.

        pente(["match", *match_arguments(options, folder), *passed_on], prog_name="pente")


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
