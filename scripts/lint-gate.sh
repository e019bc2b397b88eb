#!/bin/sh
# Runs shellcheck and actionlint, both from PATH, over all of the gate. It needs the built CLI.
set -eu
cd "$(dirname "$0")/.."
root=$PWD
for tool in shellcheck actionlint; do
  command -v "$tool" >/dev/null || { echo "lint-gate: $tool is not on PATH." >&2; exit 3; }
done
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

node --input-type=module - "$work" <<'SCRIPT'
import fs from 'node:fs';
import { action, bitbucketSteps, gitlabJob, jenkins } from './scripts/ci-steps.mjs';

const scripts = {
  action: action.runs.steps.map((step) => step.run),
  gitlab: [[...gitlabJob.before_script, ...gitlabJob.script].join('\n')],
  bitbucket: bitbucketSteps.map((step) => step.script.join('\n')),
  jenkins: jenkins.scripts,
};
for (const [name, steps] of Object.entries(scripts)) {
  steps.forEach((text, index) => fs.writeFileSync(`${process.argv[2]}/${name}-${index}.sh`, `#!/bin/sh\nset -e\n${text}\n`));
}
SCRIPT
shellcheck scripts/*.sh "$work"/*.sh

# With action.yml where the workflow looks for it, actionlint also checks the inputs and outputs that are used.
git init --quiet "$work/repository"
mkdir "$work/repository/.verify-fix-gate"
cp action.yml "$work/repository/.verify-fix-gate"
touch "$work/repository/playwright.config.ts"
(
  cd "$work/repository"
  count=0
  init() {
    node "$root/dist/cli/main.js" init "$@" >/dev/null
    count=$((count + 1))
    for file in .github/workflows/verify-fix*.yml; do mv "$file" ".github/workflows/$count-${file##*/}"; done
  }
  init --action owner/verify-fix@v1 --private --shards 3 --start 'npm start' --url http://localhost:3000
  init --base-target https://example.com --target 'https://{sha}.example.com'
  init --action owner/verify-fix@v1 --private --target 'https://pr-{number}.example.com'
  init --command verify
  cp "$root"/docs/recipes/github-*.yml .github/workflows
  actionlint
)
find examples -name node_modules -prune -o -path '*/.github/workflows/*' -type f -exec actionlint {} +
echo 'shellcheck and actionlint found nothing.'
