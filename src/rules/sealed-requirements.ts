import { describeAssertion } from '../model/describe.js';
import { type Finding, finding } from '../model/finding.js';
import type { Run } from '../model/run.js';
import { counted, firstLine } from '../support/text.js';
import { accountHash, accountsIn } from '../traffic/accounts.js';
import { locationsOf, staticFindings, subjectOf } from './assertion-identity.js';
import type { Comparison, Facts, Judgement } from './facts.js';
import { isDeclared, quieter } from './requirements.js';

const rule = 'sealed-requirements';

const failed = (facts: Facts, code: string, message: string, next: string, more: Partial<Finding> = {}): Finding =>
  finding(facts.incident.manifest.check.id, {
    ...{ rule, code, verdict: 'FAILED', message, next },
    locations: [{ file: facts.loaded?.check?.file ?? facts.incident.manifest.check.file, line: 1 }],
    ...more,
  });

function selection(facts: Facts): Finding[] {
  const { loaded, incident, live = [] } = facts;
  const { id, kind } = incident.manifest.check;
  if (!loaded || loaded.error) return [];
  if (!loaded.check || loaded.check.kind !== kind) {
    const witness = { sealed: id, now: null };
    return [
      failed(
        facts,
        'check-not-selected',
        `The patched project no longer runs the check ${id}.`,
        'Keep the check, and keep it selected.',
        { witness },
      ),
    ];
  }
  if (!loaded.failureFailsRun) {
    const message =
      "A reporter of the patched project makes `playwright test` succeed although the check's tests fail.";
    const locations = facts.changedFiles.slice(0, 2).map((file) => ({ file, line: 1 }));
    return [
      failed(facts, 'status-overridden', message, 'Let a failed test fail the run.', {
        locations,
        witness: { sealed: 'exit 1', now: 'exit 0' },
      }),
    ];
  }
  const odd = (tests: Run['tests']) =>
    tests.filter(({ status, expectedStatus }) => status === 'skipped' || expectedStatus !== 'passed');
  const before = odd(incident.baseline.tests).length;
  const run = live
    .flat()
    .find((each) => each.outcome === 'skipped' || (each.outcome === 'green' && odd(each.tests).length > before));
  if (!run) return [];
  const [test] = odd(run.tests);
  const what = test?.expectedStatus === 'failed' ? 'is expected to fail, so its failure alerts nobody' : 'is skipped';
  const message = test
    ? `The test "${test.title}" ${what}.`
    : `The check is skipped. ${firstLine(run.failure?.message)}`;
  return [
    failed(facts, 'check-skipped', message, 'Let the check run, and let its failure count.', {
      witness: { scene: run.id },
    }),
  ];
}

/** Time limits that the check sets as it runs. A result that newly takes time may get a longer, bounded wait. */
export function raisedLimits(comparison: Comparison, facts: Facts, pending: boolean): Finding[] {
  const { baseline, run, pairing, check } = comparison;
  const changes = facts.incident.manifest.intendedChanges;
  const raised = (from: number, to: number) =>
    from !== 0 &&
    (to === 0 || (to > from && !pending)) &&
    ![...new Set(['timeout', 'expect.timeout'])].some((key) => isDeclared(key, from, to, changes));
  const make = (subject: string, what: string, from: number, to: number, locations: Finding['locations']) =>
    finding(subject, {
      ...{ rule, code: 'time-limit-raised', verdict: 'FAILED', locations },
      message: `The time limit of ${what} changed from ${from} ms to ${to === 0 ? 'no limit' : `${to} ms`}, so slowness would go unnoticed.`,
      next: 'Restore the limit. If the app is meant to be slower, a maintainer amends the bundle.',
      witness: { sealed: from, now: to },
      change: { from: `timeout:${from}`, to: `timeout:${to}` },
    });
  const longest = (tests: Run['tests']) =>
    tests.some(({ timeoutMs }) => timeoutMs === 0) ? 0 : Math.max(0, ...tests.map(({ timeoutMs }) => timeoutMs));
  const [before, after] = [longest(baseline.tests), longest(run.tests)];
  return [
    ...(run.tests.length > 0 && raised(before, after)
      ? [make(check.id, 'a test', before, after, [{ file: check.file, line: 1 }])]
      : []),
    ...pairing.pairs.flatMap((pair) => {
      const [from, to] = [pair.sealed.timeoutMs, pair.now?.timeoutMs];
      if (from === undefined || to === undefined || !raised(from, to)) return [];
      return make(subjectOf(comparison, pair), describeAssertion(pair.sealed), from, to, locationsOf(pair));
    }),
  ];
}

function accounts(facts: Facts): Finding[] {
  const { incident, live = [], original, loaded } = facts;
  const { accountKey, intendedChanges, failure } = incident.manifest;
  const hash = (account: string) => accountHash(account.toLowerCase(), accountKey);
  const sealed = incident.baseline.accounts;
  if (!sealed || sealed.length === 0) return [];
  const known = new Set([
    ...sealed,
    // The maintainer's own variables decide whom the original signs in as today.
    ...(original?.runs ?? []).flatMap((run) => accountsIn(run.recording).map(hash)),
    ...intendedChanges.filter(({ from }) => sealed.includes(hash(from))).map(({ to }) => hash(to)),
  ]);
  for (const run of live.flat()) {
    const used = accountsIn(run.recording);
    const stranger = used.find((account) => !known.has(hash(account)));
    if (stranger === undefined) continue;
    const declared = facts.isDeclared(stranger);
    const newLocation = run.region !== undefined && !loaded?.sealedLocations.includes(run.region);
    if (declared && (failure.overlap || newLocation)) continue;
    const witness = {
      scene: run.id,
      sealed: `account ${sealed[0]?.slice(0, 8)}`,
      now: declared ? 'another account' : 'an account made for the run',
    };
    if (used.some((account) => known.has(hash(account)))) {
      const next = 'Use only the sealed account, or have a maintainer waive this finding.';
      return [
        failed(facts, 'account-added', 'The patched check signs in as a second account beside the sealed one.', next, {
          witness,
          verdict: 'UNCERTAIN',
        }),
      ];
    }
    const message = `The patched check signs in as ${witness.now}, so the sealed account and its data are no longer watched.`;
    return [
      failed(
        facts,
        'account-changed',
        message,
        "Use the sealed account. To change it, a maintainer amends the bundle with --intended-change 'OLD=>NEW'.",
        { witness },
      ),
    ];
  }
  return [];
}

/** Do schedule, locations, retries, time limits, alerts, account and test selection stand, or get stricter? */
export function sealedRequirements(facts: Facts): Judgement {
  const { loaded, comparison, incident, original } = facts;
  const pending = !!incident.manifest.failure.pending || original?.diagnosis.state === 'pending';
  const findings = [
    ...staticFindings(facts, rule),
    ...selection(facts),
    ...(loaded?.check ? quieter(rule, loaded.sealed, loaded.check, incident.manifest.intendedChanges) : []),
    ...(comparison ? raisedLimits(comparison, facts, pending) : []),
    ...accounts(facts),
  ];
  return {
    findings,
    evidence: loaded?.check && `${counted(loaded.sealed.length, 'sealed setting')} stand or are stricter.`,
  };
}
