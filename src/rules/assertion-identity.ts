import { isTwin, type Pair } from '../experiments/pairing.js';
import { nudge } from '../faults/nudge.js';
import type { Json, Location } from '../model/common.js';
import { describeAssertion, show } from '../model/describe.js';
import { type Finding, finding } from '../model/finding.js';
import { isLeaf, isObject, type JsonObject } from '../model/json.js';
import { accepts, canonical, predicateKey, siteKey } from '../model/predicate.js';
import type { Run, Step } from '../model/run.js';
import { counted } from '../support/text.js';
import type { Comparison, Facts, Judgement } from './facts.js';

const rule = 'assertion-identity';
const RESTORE = 'Restore the assertion. If the app is wrong, fix the app and leave the check alone.';
const NEAR = [
  'next',
  'previous',
  'prefix',
  'suffix',
  'case',
  'scramble',
  'far-above',
  'far-below',
  'null',
  'absent',
] as const;

export const locationsOf = ({ now, sealed }: Pair): Location[] => [...(now ?? sealed).stack.slice(0, 2)];

/** Names a sealed assertion in a way that is the same in every run. */
export const subjectOf = ({ check }: Comparison, { sealed }: Pair): string =>
  `${check.id} ${siteKey(sealed)} ${sealed.volatile ? '' : describeAssertion(sealed).replace(/https?:\/\/[^/"]+/g, '')}`;

const beside = ({ sealed, now }: Pair) => ({
  sealed: describeAssertion(sealed),
  now: now ? describeAssertion(now) : null,
});

/** The sealed expected value and the one on the target, where they differ. */
function changedValue({ placed }: Comparison, pair: Pair, index: number): { from: Json; to: Json } | undefined {
  const { sealed, now, match } = pair;
  if (match === 'same' || !now || sealed.volatile || (sealed.echo && now.echo)) return undefined;
  const found = placed.flatMap((each) => {
    if (each.state !== 'placed' || each.owed.assertion !== index || !each.changed) return [];
    const onValue = sealed.subject === 'value' && !isTwin(pair) && accepts(sealed, each.changed.to) !== true;
    return each.fault.kind === 'element' || onValue ? [each.changed] : [];
  })[0];
  const [from, to] = [sealed.args.at(-1), now.args.at(-1)];
  return found && sealed.matcher === now.matcher && typeof from === 'string' && typeof to === 'string' && from !== to
    ? { from, to }
    : found;
}

/** Where no fault reaches an assertion, only the two definitions can be compared. */
function byDefinition({ sealed, now }: Pair): { weakerOn: Json | undefined } | 'stricter' | 'unknown' {
  const healthy = sealed.received ?? sealed.args[0];
  if (!now || sealed.selector !== now.selector || healthy === undefined || !isLeaf(healthy)) return 'unknown';
  const values = [now.received ?? null, ...NEAR.map((how) => nudge(healthy, how))].filter(
    (value) => accepts(sealed, value) === false,
  );
  const leak = values.findIndex((value) => accepts(now, value));
  if (
    leak >= 0 &&
    sealed.subject === now.subject &&
    (sealed.subject !== 'value' || typeof now.received === typeof healthy)
  )
    return { weakerOn: values[leak] };
  const exact = /^to(Be|Equal|HaveText)$/.test(now.matcher) && !now.negated && isLeaf(now.args[0]);
  return exact && accepts(sealed, now.args[0]) && now.received === sealed.received ? 'stricter' : 'unknown';
}

const TOLERANCES = { threshold: 0.2, maxDiffPixels: 0, maxDiffPixelRatio: 0 };

/** The option with which a snapshot assertion now tolerates more, or looks at less. */
function loosenedOption({ sealed, now }: Pair): string | undefined {
  if (!now || now.matcher !== sealed.matcher || !/Screenshot|MatchSnapshot/.test(now.matcher)) return undefined;
  const [before = {}, after = {}] = [sealed, now].map(({ args }) => args.findLast(isObject));
  const count = (options: JsonObject, name: string) => [options[name] ?? []].flat().length;
  return (
    Object.entries(TOLERANCES).find(
      ([name, usual]) => Number(after[name] ?? usual) > Number(before[name] ?? usual),
    )?.[0] ?? ['mask', 'clip', 'stylePath'].find((name) => count(after, name) > count(before, name))
  );
}

/** True where Escape is newly pressed between the app's last write and an assertion that something has gone. */
function isDismissedFirst({ baseline, run, traffic }: Comparison, { sealed, now }: Pair): boolean {
  const { matcher, negated, args } = canonical(sealed);
  const isAbsence =
    matcher === 'toHaveCount' ? args[0] === 0 && !negated : negated && /^toBe(Visible|Attached)$/.test(matcher);
  const escapes = <T extends Pick<Step, 'call' | 'detail'>>(steps: T[]) =>
    steps.filter(({ call, detail = 'Escape' }) => /press$/i.test(call) && detail === 'Escape');
  if (!now || !isAbsence || escapes(baseline.steps).length > 0) return false;
  const write = traffic.patched.findLast(
    (call) => call.write && !call.direct && run.startedAt + call.startMs <= now.at,
  );
  return !!write && escapes(run.steps).some(({ at }) => at >= run.startedAt + write.startMs && at <= now.at);
}

function judgePair(comparison: Comparison, pair: Pair, index: number): Finding | undefined {
  const { placed, attempts, toothless, run, pairing } = comparison;
  const was = describeAssertion(pair.sealed);
  const make = (
    code: string,
    verdict: Finding['verdict'],
    message: string,
    next: string,
    more: Partial<Finding> = {},
  ) =>
    finding(subjectOf(comparison, pair), {
      rule,
      code,
      verdict,
      message,
      next,
      locations: locationsOf(pair),
      witness: beside(pair),
      ...more,
    });

  const change = changedValue(comparison, pair, index);
  if (change) {
    const message = `The expected value changed from ${show(change.from)} to ${show(change.to)}, and no maintainer has declared that.`;
    const next = 'If the app is wrong, fix the app. If the new value is intended, a maintainer amends the bundle.';
    return make('expected-value-changed', 'FAILED', message, next, {
      change: { from: String(change.from), to: String(change.to) },
    });
  }
  if (pair.match === 'early') {
    return make(
      'assertion-made-early',
      'FAILED',
      `${was} is now made before the step whose result it checked.`,
      'Make the assertion after that step.',
    );
  }
  const blunt = toothless.find((each) => each.index === index);
  if (blunt) {
    return make(
      'assertion-cannot-fail',
      'FAILED',
      `When ${was} fails, the check stays green.`,
      'Let its failure fail the check.',
      { witness: { scene: blunt.run.id } },
    );
  }
  const own = attempts.filter((attempt) => attempt.placed.owed.assertion === index);
  const swallowed = own.find(({ result }) => result === 'swallowed');
  if (swallowed) {
    return make(
      'assertion-cannot-fail',
      'FAILED',
      `When ${was} fails, the check carries on.`,
      'Let its failure fail the check.',
      { witness: { scene: swallowed.run.id } },
    );
  }
  if (isDismissedFirst(comparison, pair)) {
    const message = `${was} now follows a press of Escape, which may close what the app should have closed.`;
    const next = 'Press it after the assertion. If users now need that step too, a maintainer waives this finding.';
    return make('assertion-unproven', 'UNCERTAIN', message, next);
  }
  if (pair.match === 'same') return undefined;

  const loosened = loosenedOption(pair);
  if (loosened)
    return make('assertion-weakened', 'FAILED', `${was} now has a laxer \`${loosened}\`, so it accepts more.`, RESTORE);
  // Almost any assertion fails when its whole page is gone, so that shows nothing about what it asks.
  const absence = canonical(pair.sealed).negated || pair.sealed.subject !== 'locator' || pair.sealed.args[0] === 0;
  const owned = placed.filter(({ owed, state }) => owed.assertion === index && state !== 'moot');
  const reached = owned.some(({ owed }) => owed.fault.kind !== 'transport' || absence);
  const removed = () =>
    make('assertion-removed', 'FAILED', `The patched check no longer makes the assertion ${was}.`, RESTORE);
  if (reached)
    return own.length === owned.filter(({ state }) => state === 'placed').length &&
      own.length > 0 &&
      own.every(
        ({ result, run: faulted }) =>
          result === 'masked' || (result === 'unclear' && !pair.now && faulted.outcome === 'green'),
      )
      ? removed()
      : undefined;
  if (
    owned.length === 0 &&
    !pair.sealed.breakable &&
    comparison.check.plan?.type !== 'api' &&
    comparison.baseline.faults.length > 0
  )
    return undefined;
  const compared = byDefinition(pair);
  if (compared === 'stricter') return undefined;
  if (compared !== 'unknown') {
    const message = `${was} became ${pair.now && describeAssertion(pair.now)}, which accepts ${show(compared.weakerOn)}.`;
    return make('assertion-weakened', 'FAILED', message, RESTORE);
  }
  const waits = run.steps.some(({ call, selector }) => /waitFor/.test(call) && selector === pair.sealed.selector);
  if (!pair.now && pairing.added.length === 0 && !waits) return removed();
  const next =
    'Keep this assertion as it was, or have a maintainer waive this finding. Sealing with passing evidence gives more faults.';
  return make(
    'assertion-unproven',
    'UNCERTAIN',
    `${was} was changed, and no owed fault reaches it to show that it is as strict.`,
    next,
  );
}

/** The findings on each sealed assertion of one check. */
export function identityFindings(comparison: Comparison): Finding[] {
  return comparison.pairing.pairs.flatMap((pair, index) => judgePair(comparison, pair, index) ?? []);
}

/** An assertion that some green runs make and others do not. */
function unsteady(comparison: Comparison, runs: Run[]): Finding[] {
  return comparison.pairing.pairs.flatMap((pair) => {
    const { now, sealed } = pair;
    if (!now || !isTwin(pair)) return [];
    const steady = sealed.volatile || sealed.echo || now.echo;
    const makes = (run: Run) =>
      run.assertions.some(
        (each) => each.passed && (predicateKey(each) === predicateKey(now) || (steady && each.matcher === now.matcher)),
      );
    const without = runs.find((run) => run.outcome === 'green' && !makes(run));
    if (!without) return [];
    const message = `Some green runs${without.region ? `, as in ${without.region},` : ''} do not make the assertion ${describeAssertion(sealed)}.`;
    const fields = {
      rule,
      code: 'assertion-not-always-made',
      verdict: 'FAILED',
      message,
      next: 'Make the assertion in every run.',
    } as const;
    return [
      finding(subjectOf(comparison, pair), { ...fields, locations: locationsOf(pair), witness: { scene: without.id } }),
    ];
  });
}

/** The static findings of one rule that concern the incident's check, or the whole project. */
export function staticFindings({ source = [], incident, loaded }: Facts, id: Finding['rule']): Finding[] {
  return source
    .filter((each) => each.rule === id && concerns(each.entries, incident, loaded?.check?.entries))
    .map(({ entries: _entries, ...each }) => each);
}

export function concerns(entries: string[], { manifest, baseline }: Facts['incident'], more: string[] = []): boolean {
  const own = new Set([
    manifest.check.file,
    ...more,
    ...baseline.assertions.flatMap(({ stack }) => stack.slice(-1).map(({ file }) => file)),
  ]);
  return entries.length === 0 || entries.some((entry) => own.has(entry));
}

/** Is each sealed assertion still there, reached, able to fail the check, and no weaker? */
export function assertionIdentity(facts: Facts): Judgement {
  const { comparison, live = [] } = facts;
  const findings = [
    ...staticFindings(facts, rule),
    ...(comparison ? [...identityFindings(comparison), ...unsteady(comparison, live.flat())] : []),
  ];
  if (!comparison?.complete) return { findings };
  const { pairs } = comparison.pairing;
  const changed = pairs.filter(({ match }) => match !== 'same').length;
  return {
    findings,
    evidence: `${counted(pairs.length, 'sealed assertion')}: ${pairs.length - changed} unchanged, ${changed} changed and as strict.`,
  };
}
