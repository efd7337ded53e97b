# Sourced by the other scripts. Moves nowhere, and sets $root and $python.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
python=$root/.venv/bin/python

# Installs whichever of the named packages are missing, on Debian or Ubuntu.
need_packages() {
    command -v apt-get >/dev/null || return 0
    local missing=() package sudo=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing system packages with apt-get: ${missing[*]}" >&2
    ((EUID == 0)) || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq >&2
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Makes .venv and installs the project into it with the given extras, again whenever pyproject.toml changes.
need_python() {
    local stamp=$root/.venv/installed-$1
    cmp -s "$root/pyproject.toml" "$stamp" && return 0
    if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
        echo "fogviewer needs Python 3.11 or newer as python3." >&2
        return 1
    fi
    python3 -c 'import ensurepip' 2>/dev/null || need_packages python3-venv
    if [[ $(uname -m) != x86_64 ]]; then # moderngl has no wheels for Arm Linux
        need_packages g++ libx11-dev libegl-dev libgl-dev
        [[ $(python3 -c 'import sys; print(sys.base_prefix)') != /usr ]] || need_packages python3-dev
    fi
    echo "Installing Python packages into $root/.venv" >&2
    [[ -x $python ]] || python3 -m venv "$root/.venv"
    "$python" -m pip install --quiet --editable "$root[$1]" >&2
    cp "$root/pyproject.toml" "$stamp"
}

need_packages libegl1 libgl1 libgl1-mesa-dri libglx-mesa0 libegl-mesa0 libx11-6 libxext6 libfontconfig1
