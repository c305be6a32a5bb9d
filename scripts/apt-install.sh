#!/bin/sh
# Installs Debian or Ubuntu packages, as root or through sudo. Fails where there is no apt.
set -eu
if ! command -v apt-get >/dev/null; then
  echo "Please install: $*" >&2
  exit 1
fi
sudo=
[ "$(id -u)" = 0 ] || sudo=sudo
echo "Installing with apt: $*"
$sudo apt-get update -qq
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
