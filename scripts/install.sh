# Sourced by start and test, which set $root.

# Put the project, with the given extras, in .venv. Does nothing if it is there and up to date.
install_project() {
    venv=$root/.venv
    stamp=$venv/installed$1
    wanted=$({ echo "$root"; cat "$root/pyproject.toml" "$root/constraints.txt"; } | cksum)
    if [ -f "$stamp" ] && [ "$(cat "$stamp")" = "$wanted" ]; then
        return
    fi

    python=${PYTHON:-python3}
    if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
        echo "Taberna needs Python 3.11 or newer; name one with PYTHON=python3.12" >&2
        exit 1
    fi
    echo "Installing Taberna in $venv; the first time takes a few minutes." >&2
    "$python" -m venv "$venv"
    # Standard input and output belong to whatever runs next.
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check \
        --constraint "$root/constraints.txt" --editable "$root$1" </dev/null >&2
    echo "$wanted" >"$stamp"
}
