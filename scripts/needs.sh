# Sourced by the other scripts: installs the languages that bots are written in, where they are lacking.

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
command -v node > /dev/null || lacking+=(nodejs)
[ ${#lacking[@]} = 0 ] || install_packages "${lacking[@]}"
