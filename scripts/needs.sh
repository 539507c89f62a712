# Sourced by the other scripts: installs the languages that bots are written in, and other tools, where they are lacking.

install_packages() {
    if ! command -v apt-get > /dev/null; then
        echo "Install what your system calls these Debian packages, then try again: $*" >&2
        exit 1
    fi
    local as_root=()
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    echo "Installing $*" >&2
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@"
}

lacking=()
command -v python3 > /dev/null || lacking+=(python3)
command -v javac > /dev/null || lacking+=(default-jdk-headless)
command -v g++ > /dev/null || lacking+=(g++)
command -v gdb > /dev/null || lacking+=(gdb)
command -v node > /dev/null || lacking+=(nodejs)
# Debian keeps it where only root's path looks.
PATH=$PATH:/usr/sbin command -v nats-server > /dev/null || lacking+=(nats-server)
command -v openssl > /dev/null || lacking+=(openssl)
[ ${#lacking[@]} = 0 ] || install_packages "${lacking[@]}"

# Tests start Python thousands of times, and the system's starts in half the time of one from pyenv.
if /usr/bin/python3 -c 'import sys; assert sys.version_info >= (3, 9)' 2> /dev/null; then
    export TILTYARD_PYTHON=${TILTYARD_PYTHON:-/usr/bin/python3}
fi

install_rust_tools() {
    cargo fmt --version > /dev/null || rustup component add rustfmt
    cargo clippy --version > /dev/null || rustup component add clippy
}

# Installs the tools of package-lock.json, unless they are there already.
install_web_tools() {
    command -v npm > /dev/null || install_packages npm
    [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund --loglevel=error
}

# The Python tools, with the packages that the learning environments are tested against.
python_tools=target/python
install_python_tools() {
    local wanted=kits/python/tests/requirements.txt
    ! cmp -s $wanted $python_tools/installed || return 0
    # The system's Python is the faster, if it is new enough for them.
    local python=/usr/bin/python3
    $python -c 'import sys; assert sys.version_info >= (3, 11)' 2> /dev/null || python=python3
    $python -c 'import ensurepip' 2> /dev/null || install_packages python3-venv
    [ -x $python_tools/bin/pip ] || $python -m venv $python_tools
    $python_tools/bin/pip install --quiet --disable-pip-version-check --no-compile --requirement $wanted
    cp $wanted $python_tools/installed
}

install_browser() {
    [ -n "${CHROMIUM:-}" ] || command -v chromium-headless-shell > /dev/null && return
    # Without a browser's windows, the same engine runs the tests in half the time. Only Debian packs it so.
    if grep -qs '^ID=debian' /etc/os-release; then
        install_packages --no-install-recommends chromium-headless-shell fonts-liberation
    elif ! command -v chromium chromium-browser google-chrome > /dev/null; then
        install_packages --no-install-recommends chromium fonts-liberation
    fi
}
