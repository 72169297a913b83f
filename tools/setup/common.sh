# Shared by tools/start, tools/test and .ci/run, which run from the top of the checkout.
# shellcheck shell=bash

# Installs those of the named Debian packages that are missing. Only this uses sudo.
install_packages() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu, so nothing is installed. You need your system's" \
      "equivalents of: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing with apt-get: ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq -y --no-install-recommends "${missing[@]}" >&2
}

install_build_packages() {
  install_packages g++ make cmake pkg-config libboost-graph-dev libcli11-dev libcsv-dev \
    libevent-dev libfmt-dev libgraphviz-dev librsvg2-dev libsqlite3-dev libtbb-dev libtomlplusplus-dev libxxhash-dev \
    libzstd-dev nlohmann-json3-dev
}

cores() { getconf _NPROCESSORS_ONLN; }

# build FOLDER [CMAKE_OPTION...]
build() {
  cmake -S . -B "$1" --log-level=WARNING -DCMAKE_TARGET_MESSAGES=OFF "${@:2}" >/dev/null
  cmake --build "$1" --parallel "$(cores)" >&2
}
