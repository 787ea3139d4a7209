# shellcheck shell=bash
# install_packages NAME...: on Debian 12 and 13 and Ubuntu 24.04, installs the packages that are
# missing, and says which. Elsewhere it names them and leaves the rest to the build, which stops at
# the first it lacks.

# Such as "debian 12".
system_release() (
  # shellcheck source=/dev/null
  [[ ! -r /etc/os-release ]] || source /etc/os-release
  echo "${ID:-} ${VERSION_ID:-}"
)

# package_on RELEASE NAME: what that release calls a package, or nothing if it has none.
package_on() {
  case "$1: $2" in
    # Its default Boost is 1.74, which lacks Boost.JSON.
    'debian 12: libboost'*) echo "${2%-dev}1.81-dev" ;;
    'debian 13: clang-tidy-22' | 'ubuntu 24.04: clang-tidy-22') echo clang-tidy ;;
    'debian 13: qflow-tech-osu018')
      echo "Debian 13 has no $2. The test of areas from a Liberty file needs it." >&2
      ;;
    'ubuntu 24.04: chromium')
      command -v chromium >/dev/null ||
        echo "Ubuntu has Chromium only as a snap. The test of the sweep's page needs it." >&2
      ;;
    *) echo "$2" ;;
  esac
}

install_packages() {
  local release
  release=$(system_release)
  case $release in
    'debian 12' | 'debian 13' | 'ubuntu 24.04') ;;
    *)
      echo "This is not Debian 12 or 13, or Ubuntu 24.04, so nothing is installed." >&2
      echo "Install your system's versions of:" >&2
      echo "  $* (Boost 1.81 or later, Verilator 5, CMake 3.25)" >&2
      return
      ;;
  esac

  local package missing=() as_root=()
  for package in "$@"; do
    package=$(package_on "$release" "$package")
    [[ -n $package ]] || continue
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
