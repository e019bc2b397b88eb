#!/bin/sh
# Grades a git candidate with `verify-fix verify` or `verify-fix review`, and exits as they do.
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

# Each list names variables. One that a command would ignore is refused, lest it seem to count.
command=${VF_COMMAND:-verify}
case $command in
  verify)
    required='VF_BUNDLE_DIR VF_BUNDLE_DIGEST VF_CANDIDATE_PROJECT VF_CANDIDATE_REVISION VF_TARGET'
    foreign='VF_BASE_TARGET VF_START VF_URL VF_BUNDLES VF_SHARD VF_SHARD_REPORTS VF_APPROVE'
    ;;
  review)
    required=
    foreign='VF_BUNDLE_DIR VF_BUNDLE_DIGEST VF_TARGET_REVISION VF_TARGET_METADATA VF_SHARD_REPORTS'
    ;;
  merge)
    required=VF_SHARD_REPORTS
    foreign='VF_BUNDLE_DIR VF_BUNDLE_DIGEST VF_SHARD'
    ;;
  *) refuse "VF_COMMAND is '$command'. Use review, merge or verify." ;;
esac
is_set() { eval "[ -n \"\${$1:-}\" ]"; }
for name in $foreign; do
  ! is_set "$name" || refuse "$name does not go with the command $command. Unset it, or change VF_COMMAND."
done
missing=
for name in $required; do
  is_set "$name" || [ "$name $mode" = 'VF_BUNDLE_DIGEST shadow' ] || missing="$missing $name"
done

executor=${VF_EXECUTOR:-playwright}
case $executor in
  playwright) unset CHECKLY_API_KEY CHECKLY_ACCOUNT_ID ;;
  checkly | hybrid)
    [ "$command" = verify ] || refuse "the $executor executor is for the command verify alone."
    [ -n "${CHECKLY_API_KEY:-}" ] || missing="$missing CHECKLY_API_KEY"
    [ -n "${CHECKLY_ACCOUNT_ID:-}" ] || missing="$missing CHECKLY_ACCOUNT_ID"
    ;;
  *) refuse "VF_EXECUTOR is '$executor'. Use playwright, checkly or hybrid." ;;
esac
[ -z "$missing" ] || refuse "these variables must be set for $command in $mode mode with the $executor executor:$missing"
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

case $command in
  verify)
    set -- "$@" verify \
      --bundle "$VF_BUNDLE_DIR" \
      --candidate-project "$VF_CANDIDATE_PROJECT" \
      --candidate-revision "$VF_CANDIDATE_REVISION" \
      --executor "$executor"
    [ -z "${VF_BUNDLE_DIGEST:-}" ] || set -- "$@" --bundle-digest "$VF_BUNDLE_DIGEST"
    [ -z "${VF_TARGET_REVISION:-}" ] || set -- "$@" --target-revision "$VF_TARGET_REVISION"
    [ -z "${VF_TARGET_METADATA:-}" ] || set -- "$@" --target-metadata "$VF_TARGET_METADATA"
    ;;
  review)
    set -- "$@" review --project "${VF_CANDIDATE_PROJECT:-.}"
    [ -z "${VF_CANDIDATE_REVISION:-}" ] || set -- "$@" --head "$VF_CANDIDATE_REVISION"
    [ -z "${VF_BASE_TARGET:-}" ] || set -- "$@" --base-target "$VF_BASE_TARGET"
    [ -z "${VF_START:-}" ] || set -- "$@" --start "$VF_START"
    [ -z "${VF_URL:-}" ] || set -- "$@" --url "$VF_URL"
    [ -z "${VF_BUNDLES:-}" ] || set -- "$@" --bundles "$VF_BUNDLES"
    [ -z "${VF_SHARD:-}" ] || set -- "$@" --shard "$VF_SHARD"
    ;;
  merge)
    set -- "$@" review --merge "$VF_SHARD_REPORTS"
    # The CLI reads these variables itself, as flags that a merge does not take.
    unset VF_ALLOW_TCP VF_CONFIG
    ;;
esac
set -- "$@" --requirements-mode "$mode" --report-dir "$report_dir"
[ -z "${VF_APPROVE:-}" ] || set -- "$@" --approve "$VF_APPROVE"

if [ "$command" != merge ]; then
  set -- "$@" --base "${VF_BASE:-origin/main}"
  [ -z "${VF_TARGET:-}" ] || set -- "$@" --target "$VF_TARGET"
  [ -z "${VF_ENV_FILE:-}" ] || set -- "$@" --env-file "$VF_ENV_FILE"
  [ -z "${VF_REPETITIONS:-}" ] || set -- "$@" --repetitions "$VF_REPETITIONS"
  [ -z "${VF_ISOLATION:-}" ] || set -- "$@" --isolation "$VF_ISOLATION"
  for header in ${VF_TARGET_HEADER:-}; do
    set -- "$@" --target-header "$header"
  done
  for origin in ${VF_ALLOW_ORIGIN:-}; do
    set -- "$@" --allow-origin "$origin"
  done
fi

# The exit code is the CLI's own. No file and no line of output has a say in it.
exec "$@"
