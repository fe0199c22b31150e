# Sourced by the other tools: makes .venv and installs the project, with the extras named, once per setup.cfg.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
venv=$root/.venv
bin=$venv/bin
minimum_version=3.15

# Succeeds if the interpreter $1 runs, and is at least $minimum_version.
is_supported_python() {
    "$1" -S -c "import sys; sys.exit(sys.version_info < (${minimum_version/./, }))" >/dev/null 2>&1 </dev/null
}

# Prints the path of the first supported interpreter on PATH, or else fails with a message.
find_python() {
    local candidate found
    while IFS= read -r candidate; do
        if is_supported_python "$candidate"; then
            echo "$candidate"
            return
        fi
    done < <(type -a -p python3 "python$minimum_version" python)
    found=$(python3 --version 2>/dev/null) || found="not found"
    echo "advent needs Python $minimum_version or later, and python3 is $found." \
        "Install it, so that python3 or python$minimum_version on PATH runs it." >&2
    return 2
}

# Prints what an installation depends on. Its scripts hold absolute paths, so a moved checkout needs a new one.
describe_installation() {
    echo "$root"
    cat "$root/setup.cfg"
}

# Succeeds if the extras $1 have been installed, and the environment still works.
is_installed() {
    describe_installation | cmp -s - "$venv/installed-$1" &&
        [ -x "$bin/advent" ] &&
        "$bin/python" -I -c "import advent" 2>/dev/null
}

# Succeeds if .venv was made at this path, and its interpreter and pip work.
is_venv_reusable() {
    is_supported_python "$bin/python" &&
        grep -qsF "$bin/python" "$bin/pip" &&
        "$bin/python" -m pip --version >/dev/null 2>&1
}

install_extras() {
    local python
    is_installed "$1" && return
    if ! is_venv_reusable; then
        python=$(PATH=${PATH//"$bin:"/} find_python) # an activated .venv cannot replace itself
        echo "Creating $venv with $python ..." >&2
        "$python" -m venv --clear "$venv" >&2 </dev/null
    fi
    echo "Installing advent into $venv ..." >&2
    "$bin/python" -m pip install --quiet --disable-pip-version-check --editable "$root[$1]" >&2 </dev/null
    describe_installation >"$venv/installed-$1"
}
