#!/usr/bin/env bash
# Build the wheel for another system, install it into a fresh Python of that system, and run a game and the tests there.
# Usage: tools/emulate.sh windows|arm [arguments for pytest]
set -euo pipefail
cd "$(dirname "$0")/.."
system=$1
shift
cache=$PWD/build/emulated
export ZIG_GLOBAL_CACHE_DIR=$cache/zig
work=$cache/$system
# Wine 8 runs no later Python.
version=3.11

# Each argument is a program and the package that has it.
require() {
    local missing=""
    for tool in "micromamba (from conda-forge)" "$@"; do
        command -v "${tool%% *}" >/dev/null || missing+="${missing:+, }$tool"
    done
    [[ -z $missing ]] || { echo "Testing on $system needs: $missing" >&2; exit 1; }
}

create_python() {
    micromamba create --yes --quiet --no-rc --override-channels --channel conda-forge --prefix "$@" "python=$version"
}

# Sets what setup.py and pip need to know of the system, and writes the scripts `python` and `pente` that run there.
prepare_windows() {
    # conda's pip would be unpacked for the wrong system.
    CONDA_OVERRIDE_WIN=10 MAMBA_ADD_PIP_AS_PYTHON_DEPENDENCY=false create_python "$work/prefix" --platform win-64
    platform=win-amd64 packages=$work/prefix/Lib/site-packages
    # NumPy 2 calls functions that Wine 8 lacks, and pip reads markers for the system that it runs on.
    wanted=(--platform win_amd64 "numpy<2" colorama tzdata)
    build_variables=(PENTE_WINDOWS_PYTHON="$work/prefix" SETUPTOOLS_EXT_SUFFIX=".cp${version/./}-win_amd64.pyd")
    local wine=(env WINEPREFIX="$cache/wine" WINEDEBUG=-all WINEPATH="$work/prefix/Library/bin" wine)
    "${wine[@]}" winecfg -v win10 &>/dev/null
    write_script python "${wine[@]}" "$work/prefix/python.exe"
    write_script pente "${wine[@]}" "$work/prefix/Scripts/pente.exe"
}

prepare_arm() {
    create_python "$work/prefix" --platform linux-aarch64
    platform=linux-aarch64 packages=$work/prefix/lib/python$version/site-packages
    wanted=(--platform linux_aarch64 --platform manylinux2014_aarch64 --platform manylinux_2_28_aarch64)
    build_variables=(
        CC=aarch64-linux-gnu-gcc LDSHARED="aarch64-linux-gnu-gcc -shared"
        CFLAGS="-DNDEBUG -I$work/prefix/include/python$version"
        SETUPTOOLS_EXT_SUFFIX=".cpython-${version/./}-aarch64-linux-gnu.so"
    )
    # With -0, sys.executable is this script, so the tests can start Python again.
    write_script python env PYTHONHOME="$work/prefix" \
        qemu-aarch64 -cpu cortex-a72 -L /usr/aarch64-linux-gnu -0 "$work/python" "$work/prefix/bin/python"
    write_script pente "$work/python" "$work/prefix/bin/pente"
}

write_script() {
    printf '#!/usr/bin/env bash\nexec %s"$@"\n' "$(printf '%q ' "${@:2}")" >"$work/$1"
    chmod +x "$work/$1"
}

# Python under Wine cannot start unless its three streams are pipes or a terminal.
run() {
    printf '%b' "${input-}" | "$work/$1" "${@:2}" 2>&1 | cat
}

case $system in
windows) require "wine (Debian: wine wine64)" ;;
arm) require "aarch64-linux-gnu-gcc (Debian: gcc-aarch64-linux-gnu libc6-dev-arm64-cross)" "qemu-aarch64 (Debian: qemu-user)" ;;
esac

echo "== A fresh Python for $system"
rm -rf "$work"
mkdir -p "$work/project"
"prepare_$system"

echo "== The wheel"
host=$cache/host/bin/python
[[ -x $host ]] || create_python "$cache/host" pip
pip_install=("$host" -m pip install --quiet --disable-pip-version-check --root-user-action ignore)
# All that the build needs on any system, so without the markers.
"$host" -c 'import tomllib
for need in tomllib.load(open("pyproject.toml", "rb"))["build-system"]["requires"]: print(need.split(";")[0])' >"$work/needs.txt"
"${pip_install[@]}" --requirement "$work/needs.txt"
# setuptools would pack the files that an earlier build left there.
rm -rf "build/lib.$platform"-*
env "${build_variables[@]}" _PYTHON_HOST_PLATFORM="$platform" \
    "$host" -m pip wheel --quiet --no-build-isolation --no-deps --wheel-dir "$work" .
wheel=$(echo "$work"/*.whl)
"${pip_install[@]}" --upgrade --target "$packages" --only-binary :all: "${wanted[@]}" pip "${wheel}[test]"

# The copy has no source, so the tests can only import what the wheel installed.
cp -R benchmarks docs tests tools README.md pyproject.toml "$work/project"
cd "$work/project"
run python -m pip install --quiet --no-index --no-deps --force-reinstall --no-warn-script-location "$wheel"

echo "== A game"
run pente bench
input='G7\nA1\nquit\n' PENTE_HOME=$work/home run pente play

echo "== The tests"
# The two files that are left out read the source.
run python -m pytest -q -rfEs --ignore tests/project/test_layers.py --ignore tests/cli/test_catalogue.py "$@"
