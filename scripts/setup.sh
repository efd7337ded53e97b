# Sourced by the other scripts. Moves nowhere, and sets $root and $python.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# FOGVIEWER_PYTHON names another interpreter to use, which gets an environment of its own.
base_python=${FOGVIEWER_PYTHON:-python3}
venv=$root/.venv${FOGVIEWER_PYTHON:+-$(basename "$FOGVIEWER_PYTHON")}
python=$venv/bin/python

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

# Makes the environment and installs the project into it with the given extras, again whenever pyproject.toml changes.
need_python() {
    local stamp=$venv/installed-$1
    cmp -s "$root/pyproject.toml" "$stamp" && return 0
    if ! "$base_python" -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
        echo "fogviewer needs Python 3.11 or newer as $base_python." >&2
        return 1
    fi
    "$base_python" -c 'import ensurepip' 2>/dev/null || need_packages python3-venv
    if [[ $(uname -m) != x86_64 ]]; then # moderngl has no wheels for Arm Linux
        need_packages g++ libx11-dev libegl-dev libgl-dev
        [[ $("$base_python" -c 'import sys; print(sys.base_prefix)') != /usr ]] || need_packages python3-dev
    fi
    echo "Installing Python packages into $venv" >&2
    [[ -x $python ]] || "$base_python" -m venv "$venv"
    "$python" -m pip install --quiet --prefer-binary --editable "$root[$1]" >&2
    cp "$root/pyproject.toml" "$stamp"
}

need_test_tools() {
    need_packages xvfb xdotool x11-xkb-utils glslang-tools spirv-tools spirv-cross fontconfig fonts-droid-fallback
    need_python dev
}

need_packages libegl1 libgl1 libgl1-mesa-dri libglx-mesa0 libegl-mesa0 libx11-6 libxext6 libfontconfig1
