#!/bin/sh
# Grades a git candidate against a sealed incident, and exits as `verify-fix verify` does.
# It is configured by variables alone, and an empty one counts as unset. See docs/ci.md.
set -euf

refuse() {
  printf 'verify-fix gate: %s\n' "$(printf '%s' "$1" | tr '\001-\037' ' ' | sed 's/##/# #/g')" >&2
  exit 3
}

# A report from an earlier run, or one that the pull request committed, must not outlive even a refusal.
report_dir=${VF_REPORT_DIR:-verify-fix-report}
[ ! -L "${report_dir%/}" ] || refuse "the report folder $report_dir is a symbolic link. Set VF_REPORT_DIR to a real folder."
for name in report.json report.md report.sarif report.html junit.xml runs.jsonl; do
  rm -f -- "$report_dir/$name" || refuse "cannot remove the old $report_dir/$name. Set VF_REPORT_DIR to another folder."
done

mode=${VF_REQUIREMENTS_MODE:-enforce}
case $mode in
  shadow | migration | enforce) ;;
  *) refuse "VF_REQUIREMENTS_MODE is '$mode'. Use shadow, migration or enforce." ;;
esac

missing=
[ -n "${VF_BUNDLE_DIR:-}" ] || missing="$missing VF_BUNDLE_DIR"
[ -n "${VF_BUNDLE_DIGEST:-}" ] || [ "$mode" = shadow ] || missing="$missing VF_BUNDLE_DIGEST"
[ -n "${VF_CANDIDATE_PROJECT:-}" ] || missing="$missing VF_CANDIDATE_PROJECT"
[ -n "${VF_CANDIDATE_REVISION:-}" ] || missing="$missing VF_CANDIDATE_REVISION"
[ -n "${VF_TARGET:-}" ] || missing="$missing VF_TARGET"

executor=${VF_EXECUTOR:-playwright}
case $executor in
  playwright) unset CHECKLY_API_KEY CHECKLY_ACCOUNT_ID ;;
  checkly | hybrid)
    [ -n "${CHECKLY_API_KEY:-}" ] || missing="$missing CHECKLY_API_KEY"
    [ -n "${CHECKLY_ACCOUNT_ID:-}" ] || missing="$missing CHECKLY_ACCOUNT_ID"
    ;;
  *) refuse "VF_EXECUTOR is '$executor'. Use playwright, checkly or hybrid." ;;
esac
[ -z "$missing" ] || refuse "these variables must be set in $mode mode with the $executor executor:$missing"
[ -z "${VF_ENV_FILE:-}" ] || [ -r "$VF_ENV_FILE" ] || refuse "VF_ENV_FILE names $VF_ENV_FILE, which cannot be read."

# Never from PATH or the working folder, where the pull request could put a program of that name.
cli=${VF_CLI:-}
if [ -z "$cli" ]; then
  script=$(readlink -f -- "$0" 2>/dev/null) || script=$0
  cli=$(dirname -- "$script")/../dist/cli/main.js
  [ -f "$cli" ] || refuse "the CLI is not built. Run 'npm ci && npm run build' in its checkout, or set VF_CLI."
fi
case $cli in /*) ;; *) cli=./$cli ;; esac
[ -f "$cli" ] || refuse "VF_CLI names $cli, which is not a file."
case $cli in
  *.js | *.mjs | *.cjs)
    command -v node >/dev/null || refuse "node is not on PATH. Install Node 20.19 or newer."
    # Without the dashes, Node takes our --env-file for its own, and obeys a NODE_OPTIONS in that file.
    set -- node -- "$cli"
    ;;
  *)
    [ -x "$cli" ] || refuse "VF_CLI names $cli, which is not executable."
    set -- "$cli"
    ;;
esac

# Node exits 1 when a module is missing, which would read as FAILED.
if [ -z "${VF_CLI:-}" ] || [ -n "${VF_CLI_VERSION:-}" ]; then
  version=$("$@" --version) || refuse "$cli does not start. Run 'npm ci && npm run build' in its checkout."
  wanted=${VF_CLI_VERSION:-$version}
  [ "${wanted#v}" = "$version" ] || refuse "VF_CLI_VERSION asks for $wanted, but $version is installed."
fi

set -- "$@" verify \
  --bundle "$VF_BUNDLE_DIR" \
  --candidate-project "$VF_CANDIDATE_PROJECT" \
  --candidate-revision "$VF_CANDIDATE_REVISION" \
  --base "${VF_BASE:-origin/main}" \
  --target "$VF_TARGET" \
  --requirements-mode "$mode" \
  --executor "$executor" \
  --report-dir "$report_dir"
[ -z "${VF_BUNDLE_DIGEST:-}" ] || set -- "$@" --bundle-digest "$VF_BUNDLE_DIGEST"
[ -z "${VF_TARGET_REVISION:-}" ] || set -- "$@" --target-revision "$VF_TARGET_REVISION"
[ -z "${VF_TARGET_METADATA:-}" ] || set -- "$@" --target-metadata "$VF_TARGET_METADATA"
[ -z "${VF_ENV_FILE:-}" ] || set -- "$@" --env-file "$VF_ENV_FILE"
[ -z "${VF_REPETITIONS:-}" ] || set -- "$@" --repetitions "$VF_REPETITIONS"
[ -z "${VF_ISOLATION:-}" ] || set -- "$@" --isolation "$VF_ISOLATION"
for header in ${VF_TARGET_HEADER:-}; do
  set -- "$@" --target-header "$header"
done

# The exit code is the CLI's own. No file and no line of output has a say in it.
exec "$@"
