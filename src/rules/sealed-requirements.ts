import type { Comparison } from '../experiments/compare.js';
import { describeAssertion, showBoth } from '../model/describe.js';
import { type Finding, finding } from '../model/finding.js';
import type { Run } from '../model/run.js';
import { same } from '../support/collections.js';
import { counted, firstLine } from '../support/text.js';
import { otherAccount } from './accounts.js';
import { type Facts, isPending } from './facts.js';
import type { Entry, Judgement } from './ledger.js';
import { locationsOf, subjectOf } from './names.js';
import { isDeclared, quieter } from './requirements.js';
import { staticEntries } from './static-findings.js';

const rule = 'sealed-requirements';

const failed = (facts: Facts, code: string, message: string, next: string, more: Partial<Finding> = {}): Finding =>
  finding(facts.incident.manifest.check.id, {
    ...{ rule, code, verdict: 'FAILED', message, next },
    locations: [{ file: facts.loaded?.check?.file ?? facts.incident.manifest.check.file, line: 1 }],
    ...more,
  });

const disputed = (each: Finding): Entry => ({
  kind: 'setting',
  key: each.id,
  subject: each.message,
  proof: [],
  findings: [each],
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
export function raisedLimits(comparison: Comparison, pending: boolean): Entry[] {
  const { baseline, run, pairing, check, changes } = comparison;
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
  ].map((each) => ({ ...disputed(each), check: check.id }));
}

/** Do schedule, locations, retries, time limits, alerts, account and test selection stand, or get stricter? */
export function sealedRequirements(facts: Facts): Judgement {
  const { loaded, comparison, incident } = facts;
  const { check, sealed = [] } = loaded ?? {};
  const settings = sealed.flatMap((before): Entry[] => {
    const now = check?.requirements.find(({ key }) => key === before.key);
    if (!check || !now || same(before.value, now.value)) return [];
    // A property that cannot be rated may hold a secret.
    const [was, is] = before.uncertain ? ['as sealed', 'changed'] : showBoth(before.value, now.value);
    const findings = quieter(rule, [before], check, incident.manifest.intendedChanges);
    return [
      {
        kind: 'setting',
        key: before.key,
        subject: before.label,
        proof: [{ by: 'comparison', sealed: was, now: is }],
        findings,
        locations: [now.location ?? []].flat(),
      },
    ];
  });
  const unchanged = counted(sealed.length - settings.length, 'setting');
  const account = otherAccount(facts);
  return {
    entries: [
      ...staticEntries(facts, rule),
      {
        kind: 'evidence',
        subject: 'The check is still selected, with its other settings as sealed',
        proof: check ? [{ by: 'comparison', sealed: unchanged, now: unchanged }] : [],
        findings: selection(facts),
      },
      ...settings,
      ...(comparison ? raisedLimits(comparison, isPending(facts)) : []),
      ...(account ? [{ ...disputed(account), kind: 'input' } as const] : []),
    ],
    summary: `${counted(sealed.length, 'sealed setting')} stand or are stricter.`,
  };
}
