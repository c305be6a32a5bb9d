#!/bin/sh
# Provides what the tests need beside Python: a browser, Graphviz, curl and a Chinese font.
set -eu
python=$1
apt_install="sh $(dirname "$0")/apt-install.sh"

has() {
  for name; do command -v "$name" >/dev/null && return; done
  return 1
}

playwright_works() {
  "$python" -m playwright install --only-shell chromium >/dev/null 2>&1 &&
    "$python" -c 'from playwright.sync_api import sync_playwright
with sync_playwright() as playwright: playwright.chromium.launch().close()' 2>/dev/null
}

if ! has chromium chromium-browser google-chrome; then
  echo "Fetching a browser for the tests"
  playwright_works || $apt_install chromium
fi

wanted=
has dot || wanted=graphviz
has curl || wanted="$wanted curl"
if has apt-get && [ -z "$(fc-list :lang=zh 2>/dev/null)" ]; then
  wanted="$wanted fontconfig fonts-noto-cjk"
fi
# Only a few tests need these, so the others still run where they cannot be installed.
[ -z "$wanted" ] || $apt_install $wanted || true
