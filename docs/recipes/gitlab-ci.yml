# Keep this file in a project that only maintainers can write to, and name it in the monitored project under
# Settings > CI/CD > General pipelines > CI/CD configuration file, as gitlab-ci.yml@GROUP/PROJECT.
# A .gitlab-ci.yml in the monitored project would come from the merge request, which could edit its own gate.
#
# Set these CI/CD variables: GATE_REPOSITORY and GATE_REVISION (your copy of verify-fix and its commit), and, if the
# tests need variables, VF_ENV_FILE of type File.
#
# To grade against a sealed incident, change VF_COMMAND to verify, and add VF_BUNDLE_DIR, VF_BUNDLE_DIGEST and VF_TARGET.
verify-fix:
  image: node:22-bookworm
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
    GIT_STRATEGY: clone
    GATE_DIR: /opt/verify-fix
    VF_COMMAND: review
    VF_REQUIREMENTS_MODE: shadow
    VF_CANDIDATE_PROJECT: .
    VF_ISOLATION: bubblewrap
  before_script:
    - apt-get update && apt-get install -y bubblewrap chromium
    - git clone "$GATE_REPOSITORY" "$GATE_DIR"
    - git -C "$GATE_DIR" checkout --detach "$GATE_REVISION"
    - (cd "$GATE_DIR" && npm ci --ignore-scripts && npm run build)
  script:
    - |
      if [ "$CI_MERGE_REQUEST_SOURCE_PROJECT_ID" != "$CI_MERGE_REQUEST_PROJECT_ID" ]; then
        echo "A fork's code does not run with this project's secrets. Read it, then push it to a branch here."
        exit 1
      fi
    # From here on, the work tree is the trusted branch. The gate reads the merge request from git.
    - git fetch origin "+refs/heads/$CI_DEFAULT_BRANCH:refs/remotes/origin/$CI_DEFAULT_BRANCH"
    - git checkout --force --detach "refs/remotes/origin/$CI_DEFAULT_BRANCH"
    - git clean -ffdx
    - (cd "$VF_CANDIDATE_PROJECT" && npm ci)
    - export VF_BASE="refs/remotes/origin/$CI_DEFAULT_BRANCH"
    - export VF_CANDIDATE_REVISION="${CI_MERGE_REQUEST_SOURCE_BRANCH_SHA:-$CI_COMMIT_SHA}"
    - sh "$GATE_DIR/scripts/ci-gate.sh"
  artifacts:
    when: always
    expose_as: verify-fix report
    paths: [verify-fix-report/]
    reports:
      junit: verify-fix-report/junit.xml
