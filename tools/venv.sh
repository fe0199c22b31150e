# Sourced by the other tools: makes .venv and installs the project, with the extras named, once per setup.cfg.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
bin=$root/.venv/bin

install_extras() {
    local stamp=$root/.venv/installed-$1
    cmp -s "$root/setup.cfg" "$stamp" && return
    echo "Installing advent into $root/.venv ..." >&2
    [ -x "$bin/python" ] || python3 -m venv "$root/.venv"
    "$bin/python" -m pip install --quiet --disable-pip-version-check --editable "$root[$1]" >&2 </dev/null
    cp "$root/setup.cfg" "$stamp"
}
