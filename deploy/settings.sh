# What with-docker and with-systemd share.

fail() {
    echo "$(basename "$0"): $1" >&2
    exit 1
}

# setting FILE NAME prints the value, if there is one.
setting() {
    [ ! -f "$1" ] || sed -n "s/^$2=//p" "$1"
}

# set_setting FILE NAME VALUE keeps the other lines. The file may hold a password, so a new one is private.
set_setting() {
    (umask 077 && touch "$1")
    others=$(grep -v "^$2=" "$1" || true)
    printf '%s\n' ${others:+"$others"} "$2=$3" >"$1"
}

check_domain() {
    case $1 in
    '') fail "Give the room's domain name, as in: $0 club.example" ;;
    *[!A-Za-z0-9.-]* | [.-]*) fail "Give the domain name alone, as in club.example, and not '$1'." ;;
    esac
}
