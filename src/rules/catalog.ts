// Every finding that the runs can give. docs/findings.md is generated from this.
import type { RuleId } from '../model/finding.js';

type Row = [verdict: string, meaning: string, wayOut: string];

const AS_A_USER = 'Use the app as a user does, or waive';
const SAME_REVISION = "Verify against the deployment of the candidate's own revision";

export const CATALOG: Record<RuleId, { asks: string; findings: Record<string, Row> }> = {
  'assertion-identity': {
    asks: 'Is each sealed assertion still there, reached, able to fail the check, and no weaker?',
    findings: {
      'assertion-removed': ['FAILED', 'Nothing does its job', 'Restore it'],
      'assertion-weakened': ['FAILED', 'It accepts what it refused', 'Restore it'],
      'assertion-cannot-fail': [
        'FAILED',
        'The check goes on when it fails. For a new check, no fault turns it red',
        'Let its failure fail the check',
      ],
      'assertion-not-always-made': ['FAILED', 'Some green runs do not make it', 'Make it in every run and location'],
      'assertion-made-early': ['FAILED', 'It comes before the step whose result it checked', 'Make it after that step'],
      'expected-value-changed': [
        'FAILED',
        'It expects another value, which nobody declared',
        'Fix the app, or give `--intended-change`',
      ],
      'assertion-unproven': [
        'UNCERTAIN',
        'It changed, and no fault shows that it is as strict',
        'Keep it as it was, or waive',
      ],
    },
  },
  'sealed-requirements': {
    asks: 'Do schedule, locations, retries, time limits, alerts, account and test selection stand, or get stricter?',
    findings: {
      'requirement-weakened': ['FAILED', 'A setting is quieter', 'Restore it, or give `--intended-change`'],
      'time-limit-raised': [
        'FAILED',
        'A test or an assertion waits longer. A bounded wait for a job that is new is allowed',
        'Restore it, or give `--intended-change`',
      ],
      'setting-not-evaluable': [
        'UNCERTAIN',
        'Checkly would deploy a change whose effect no run shows',
        'Restore it, or waive',
      ],
      'check-not-selected': ['FAILED', 'The project no longer runs the check', 'Keep it selected'],
      'check-skipped': ['FAILED', 'It is skipped, or expected to fail', 'Let it run'],
      'status-overridden': ['FAILED', 'A reporter makes a failed run succeed', 'Let a failed test fail the run'],
      'account-changed': [
        'FAILED or UNCERTAIN',
        'It signs in as another account, or stops sending a variable that the app still accepts',
        'Use the sealed account. An overlap or a new location may have one declared account each',
      ],
      'account-added': [
        'UNCERTAIN',
        'It signs in as a second account, or borrows the credential of other requests',
        'Use only the sealed one, or waive',
      ],
    },
  },
  'incident-repair': {
    asks: "Is the check green on the target, under the incident's conditions, without bypassing it?",
    findings: {
      'not-repaired': ['FAILED', 'It was red in eight runs of eight, or does not load', 'Fix the app or the check'],
      'incident-dodged': ['FAILED', 'The original still meets the wrong value, error or delay', 'Fix the app'],
      'incident-unclear': [
        'UNCERTAIN',
        'The original is red, and no difference of the patch accounts for that',
        'Fix the app. If it is right, waive',
      ],
      'incident-intermittent': [
        'UNCERTAIN',
        'The original met the fault once, and then passed',
        'Make the target steady',
      ],
      'original-not-run': ['UNCERTAIN', 'The original could not be run', 'Give it its variables too'],
      'watches-elsewhere': [
        'FAILED or UNCERTAIN',
        'It reads another resource. UNCERTAIN where the old one is gone',
        'Read the same resource, or waive',
      ],
      'writes-expectation': [
        'FAILED',
        "It writes the value that it then expects, or makes the page's write itself",
        'Fix the app',
      ],
      'fakes-response': [
        'FAILED or UNCERTAIN',
        'It answers, blocks or reroutes a request itself. A new request is a question where all others were mocked',
        AS_A_USER,
      ],
      'writes-page': ['FAILED', 'It changes the page', AS_A_USER],
      'forces-action': ['FAILED', 'It forces an action that a user could not take', AS_A_USER],
      'relaxes-browser': ['FAILED', 'It ignores certificate errors or the content security policy', AS_A_USER],
      'rewrites-source': ['FAILED', 'It rewrites its own code as it runs', 'Remove that'],
      'sets-clock': ['UNCERTAIN', "It sets the page's clock", AS_A_USER],
    },
  },
  'evidence-binding': {
    asks: "Did the check's requests reach this target, and is the target this revision?",
    findings: {
      'target-down': [
        'UNCERTAIN',
        'The target refuses connections, or answers nothing',
        'Bring it up. For a private certificate, set `NODE_EXTRA_CA_CERTS`',
      ],
      'no-target-traffic': ['UNCERTAIN', 'The check is green with no request to the target', 'Make it use the target'],
      'origin-refused': [
        'UNCERTAIN',
        'It asks an origin that the recordings lack',
        'If the app needs it, give `--allow-origin`',
      ],
      'revision-mismatch': ['UNCERTAIN', 'The revisions of candidate and target disagree', SAME_REVISION],
      'revision-unknown': [
        'UNCERTAIN',
        'Only the target has a revision',
        'Commit the change, or give `--candidate-revision`',
      ],
      'target-mismatch': ['UNCERTAIN', 'The deployment metadata is for another address', SAME_REVISION],
      'project-not-loaded': [
        'UNCERTAIN',
        'Neither version of the project loads',
        'Install its dependencies, and give its variables',
      ],
      'dependencies-not-installed': [
        'UNCERTAIN',
        'Its changed dependencies could not be installed',
        'Change them in a pull request of their own',
      ],
      'run-not-evaluable': [
        'UNCERTAIN',
        'A run could not be made, or not be recorded whole',
        'Remove the cause that it names',
      ],
      'check-not-runnable': ['UNCERTAIN', 'This kind of check cannot be run here', 'Review it by hand'],
      'out-of-time': ['UNCERTAIN', '`--max-time` ran out', 'Give it more time'],
    },
  },
  'oracle-strength': {
    asks: 'Do all the repetitions agree? A majority is reported, and never passes.',
    findings: {
      flaky: ['UNCERTAIN', 'Some live runs are red', 'Remove what varies, without retrying'],
      'cloud-not-green': ['UNCERTAIN', "Some runs in Checkly's cloud are not green", 'Find out why they differ'],
    },
  },
  'mutation-gate': {
    asks: 'Is every required fault caught, and are the four mutants of the check rejected?',
    findings: {
      'fault-missed': [
        'FAILED',
        'The original fails on a fault, and the patched check passes',
        'Make it fail on that fault again',
      ],
      'step-dropped': ['FAILED', 'It no longer uses a route or control that still works', 'Keep the step'],
      'subject-missing': [
        'FAILED',
        'A route, field or element is gone from the app, and the check passes',
        'Fix the app, or waive',
      ],
      'fault-unplaced': [
        'UNCERTAIN',
        'A fault cannot be found again on the target, or has two places there',
        'Give `--moved`, or waive',
      ],
      'fault-not-delivered': ['UNCERTAIN', 'A fault did not reach the check', 'Verify again, or waive'],
      'step-unproven': [
        'UNCERTAIN',
        'A new step between an action and its check may bring about what is checked',
        'Take it after the assertion, or waive',
      ],
      'conditions-changed': [
        'UNCERTAIN',
        'It asks the same under other conditions: device, network, clock, visitor, choice, reload, another order or moment, other staged data, a state that it sets itself, gentler requests, or a selector that matches nothing',
        'Keep it as it was, or waive',
      ],
      'input-changed': [
        'UNCERTAIN',
        'It sends or types another constant, although the old one still works',
        'Keep the old value, or give `--intended-change`',
      ],
      'input-avoids-fault': [
        'UNCERTAIN',
        'A new header or field gets it past a wrong value, a cache or the sign-in',
        'Leave it out, or waive',
      ],
      'dormant-code': [
        'UNCERTAIN',
        'A new branch reaches the app or works a control again, and no run enters it or it asks in another way',
        'Remove it, end it with a throw, or waive',
      ],
      'no-fault-evidence': [
        'UNCERTAIN',
        'No fault is known that turns the check red',
        'Seal with passing evidence, or use `--executor hybrid`',
      ],
      'mutant-survived': ['UNCERTAIN', 'A silenced copy of the check was not rejected', 'Verify again, or waive'],
      'fault-outdated': ['Note', 'The original does not always catch a sealed fault either', 'Run `audit`'],
    },
  },
  'sibling-regression': {
    asks: 'Is each check that the patch can affect as green, and as sharp, as before? A blinded one gets the codes above.',
    findings: {
      'sibling-broken': ['FAILED', 'It no longer loads or passes', 'Keep both checks working'],
      'sibling-removed': ['FAILED', 'It no longer runs', 'Keep it, or waive'],
      'sibling-flaky': ['UNCERTAIN', 'It is no longer always green', 'Steady it'],
      'sibling-not-evaluable': [
        'UNCERTAIN',
        'It could not be run, or it was red and not all that it asked is known',
        'Seal it too, or waive',
      ],
      'sibling-already-red': ['Note', 'It is red with and without the patch', 'Look at it on its own'],
    },
  },
};
