#!/bin/sh
# Installs what is missing, builds, and makes sure that there is a browser. It is quick when all is in place.
set -eu
cd "$(dirname "$0")/.."

# npm leaves this file after each install.
if [ -z "$(find node_modules/.package-lock.json -newer package-lock.json 2>/dev/null)" ]; then
  npm ci --ignore-scripts --no-audit --no-fund
fi
npm run --silent build

has_browser() {
  node -e 'import("./dist/runners/playwright/browser.js").then((m) => m.findBrowser(".")).catch(() => process.exit(1))'
}
has_browser && exit 0
echo 'Installing Chromium.' >&2
if [ "$(id -u)" = 0 ] && command -v apt-get >/dev/null; then
  { apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq -y chromium-headless-shell >/dev/null; } || true
fi
has_browser || npx playwright install --with-deps --only-shell chromium
