# A pull-requests pipeline takes this file from the pull request, which could edit its own gate. So this is a custom
# pipeline. Start it on the main branch, by hand or from the pull request's pipeline, with its commit.
# It posts the build status verify-fix on the candidate's commit.
#
# Set the repository variables GATE_REPOSITORY and GATE_REVISION (your copy of verify-fix and its commit). Make two
# deployment environments that only the main branch may use: verify-fix with CHECK_VARIABLES (an env file in base64),
# and verify-fix-status with STATUS_TOKEN (a repository access token).
#
# To grade against a sealed incident, change VF_COMMAND to verify, add VF_BUNDLE_DIR and VF_BUNDLE_DIGEST beside it,
# and give VF_TARGET.
image: node:22-bookworm

clone:
  depth: full

pipelines:
  custom:
    verify-fix:
      - variables:
          - name: VF_CANDIDATE_REVISION
          - name: VF_TARGET
      - step:
          name: Grade
          deployment: verify-fix
          # Bubblewrap needs a runner that allows user namespaces.
          runs-on: [self.hosted, linux]
          script:
            - |
              apt-get update && apt-get install -y bubblewrap chromium
              export GATE_DIR=/opt/verify-fix
              git clone "$GATE_REPOSITORY" "$GATE_DIR"
              git -C "$GATE_DIR" checkout --detach "$GATE_REVISION"
              (cd "$GATE_DIR" && npm ci --ignore-scripts && npm run build)
            - export VF_COMMAND=review VF_REQUIREMENTS_MODE=shadow
            - export VF_CANDIDATE_PROJECT=. VF_BASE="$BITBUCKET_COMMIT" VF_ISOLATION=bubblewrap
            - git fetch origin '+refs/heads/*:refs/remotes/origin/*'
            - |
              if [ -z "$(git branch --remotes --contains="$VF_CANDIDATE_REVISION")" ]; then
                echo "That commit is on no branch here. Read the fork's code, then push it to a branch."
                exit 1
              fi
            - (cd "$VF_CANDIDATE_PROJECT" && npm ci)
            - VF_ENV_FILE=$(mktemp) && export VF_ENV_FILE
            - printf '%s' "${CHECK_VARIABLES:-}" | base64 -d > "$VF_ENV_FILE"
            - status=0; sh "$GATE_DIR/scripts/ci-gate.sh" || status=$?; echo "$status" > gate-status
          artifacts: [gate-status, verify-fix-report/*]
      # A step of its own, so that the token is never on the machine with the candidate's code.
      - step:
          name: Report
          deployment: verify-fix-status
          script:
            - status=$(cat gate-status)
            - if [ "$status" = 0 ]; then state=SUCCESSFUL; else state=FAILED; fi
            - link="https://bitbucket.org/$BITBUCKET_REPO_FULL_NAME/pipelines/results/$BITBUCKET_BUILD_NUMBER"
            - >-
              curl --fail --header "Authorization: Bearer $STATUS_TOKEN" --header 'Content-Type: application/json'
              --data "$(printf '{"key":"verify-fix","state":"%s","url":"%s"}' "$state" "$link")"
              "https://api.bitbucket.org/2.0/repositories/$BITBUCKET_REPO_FULL_NAME/commit/$VF_CANDIDATE_REVISION/statuses/build"
            - exit "$status"
