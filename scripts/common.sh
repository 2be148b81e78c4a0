# shellcheck shell=bash
# What the scripts share. All their set-up talk goes to standard error.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
python=$root/build/venv/bin/python

# With huge pages, the compiler and clang-tidy take about a sixth less time.
quickly() { GLIBC_TUNABLES=glibc.malloc.hugetlb=1 "$@"; }

# package_names COLUMN GROUP...
package_names() {
  awk -v column="$1" -v groups=" ${*:2} " \
    'index(groups, " " $1 " ") && $column !~ /^[-?]$/ { print $column }' "$root/scripts/packages.txt"
}

# unpackaged COLUMN names the libraries that the column's package manager lacks.
unpackaged() {
  awk -v column="$1" '$1 == "build" && $column == "?" { sub(/-dev$/, "", $2); print $2 }' \
    "$root/scripts/packages.txt" | xargs
}

# need_packages GROUP... installs those of the groups' packages that are missing.
need_packages() {
  if ! command -v apt-get >/dev/null; then
    [[ -e $root/build/release/bitgrid ]] && return
    echo "This system has no apt-get. If the build fails, install what it needs with one of:" >&2
    echo "  brew install $(package_names 3 "$@" | xargs)  # lacks $(unpackaged 3)" >&2
    echo "  conda install -c conda-forge $(package_names 4 "$@" | xargs)  # lacks $(unpackaged 4)" >&2
    echo "Name a copy of what is lacking in CMAKE_PREFIX_PATH." >&2
    return
  fi
  local wanted missing as_root=()
  mapfile -t wanted < <(package_names 2 "$@")
  mapfile -t missing < <(printf '%s\n' "${wanted[@]}" | grep -vxFf <(
    dpkg-query -W -f '${db:Status-Status} ${Package}\n' "${wanted[@]}" 2>/dev/null | sed -n 's/^installed //p'
  ))
  ((${#missing[@]})) || return 0
  echo "Installing: ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq >&2 </dev/null
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# need_python FILE installs a list of requirements into build/venv.
need_python() {
  [[ -x $python ]] || python3 -m venv "$root/build/venv"
  "$python" -m pip install --quiet --no-compile --disable-pip-version-check -r "$root/$1" >&2
}

# configure_everything NAME [OPTIONS] sets up build/NAME with the tests, the benchmarks and the Python module.
configure_everything() {
  # The tests of the installs build the same sources again in other folders, from this cache.
  export CMAKE_CXX_COMPILER_LAUNCHER=ccache CCACHE_DIR=$root/build/ccache CCACHE_BASEDIR=$root
  export PYTHONPATH=$root/build/$1/python
  [[ -z ${CI:-} ]] || export BITGRID_WERROR=1
  cmake -S "$root" -B "$root/build/$1" --preset release --log-level=WARNING -DBITGRID_TESTS=ON -DBITGRID_BENCH=ON \
    -DBITGRID_PYTHON=ON -DPython_EXECUTABLE="$python" -DCMAKE_CXX_COMPILER_LAUNCHER=ccache "${@:2}" >&2
}
