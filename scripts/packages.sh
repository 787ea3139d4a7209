# shellcheck shell=bash
# install_packages NAME...: installs the Debian packages that are missing, and says which.
# Elsewhere it names them and leaves the rest to the build, which stops at the first it lacks.

is_debian_12() {
  [[ -r /etc/os-release ]] && grep -qx 'VERSION_CODENAME=bookworm' /etc/os-release
}

install_packages() {
  if ! is_debian_12; then
    echo "This is not Debian 12, so nothing is installed. Install your system's versions of:" >&2
    echo "  ${*//1.81/} (Boost 1.81 or later, Verilator 5, CMake 3.25)" >&2
    return
  fi

  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "There is no sudo. As root, run: apt-get install ${missing[*]}" >&2
      return 3
    fi
    as_root=(sudo)
  fi
  echo "Installing with ${as_root[*]:+sudo }apt-get: ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}
