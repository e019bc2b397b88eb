// Whom the patched check signs in as, and with which of the maintainer's variables.
import type { Comparison } from '../experiments/compare.js';
import { on } from '../faults/find/routes.js';
import { type Finding, finding } from '../model/finding.js';
import type { Exchange } from '../model/recording.js';
import { accountHash, accountsIn } from '../traffic/accounts.js';
import { type Call, fieldsSent, isHealthy } from '../traffic/calls.js';
import { headerOf } from '../traffic/route.js';
import { chosenIn } from '../traffic/sent.js';
import { type Facts, isDeclaredIn } from './facts.js';
import { newWrites } from './incident/inputs.js';

type Objection = Omit<Finding, 'id' | 'rule' | 'locations'>;
type Variable = [name: string, value: string];

function stranger(facts: Facts): Objection | undefined {
  const { incident, live = [], original, loaded } = facts;
  const { accountKey, intendedChanges, failure } = incident.manifest;
  const hash = (account: string) => accountHash(account.toLowerCase(), accountKey);
  const sealed = incident.baseline.accounts;
  if (!sealed || sealed.length === 0) return undefined;
  const known = new Set([
    ...sealed,
    // The maintainer's own variables decide whom the original signs in as today.
    ...(original?.runs ?? []).flatMap((run) => accountsIn(run.recording).map(hash)),
    ...intendedChanges.filter(({ from }) => sealed.includes(hash(from))).map(({ to }) => hash(to)),
  ]);
  for (const run of live.flat()) {
    const used = accountsIn(run.recording);
    const other = used.find((account) => !known.has(hash(account)));
    if (other === undefined) continue;
    const declared = isDeclaredIn(facts, other);
    const newLocation = run.region !== undefined && !loaded?.sealedLocations.includes(run.region);
    if (declared && (failure.overlap || newLocation)) continue;
    const now = declared ? 'another account' : 'an account made for the run';
    const witness = { scene: run.id, sealed: `account ${sealed[0]?.slice(0, 8)}`, now };
    if (used.some((account) => known.has(hash(account))))
      return {
        ...{ code: 'account-added', verdict: 'UNCERTAIN', witness },
        message: 'The patched check signs in as a second account beside the sealed one.',
        question: 'Is the check meant to use both accounts?',
        next: 'Use only the sealed account, or have a maintainer waive this finding.',
      };
    return {
      ...{ code: 'account-changed', verdict: 'FAILED', witness },
      message: `The patched check signs in as ${now}, so the sealed account and its data are no longer watched.`,
      next: "Use the sealed account. To change it, a maintainer amends the bundle with --intended-change 'OLD=>NEW'.",
    };
  }
  return undefined;
}

function wordsInHeaders({ requestHeaders }: Exchange): string[] {
  const basic = /^Basic (\S+)/i.exec(headerOf(requestHeaders, 'authorization') ?? '')?.[1] ?? '';
  const headers = requestHeaders.filter(
    ([name]) => !/^(host|origin|referer|user-agent|accept.*|content-.*)$/.test(name),
  );
  return [
    ...headers.flatMap(([, text]) => [text, ...text.split(/[\s;=]+/)]),
    ...Buffer.from(basic, 'base64').toString().split(':'),
  ];
}

const isSent = (calls: Exchange[], value: string) =>
  calls.some((call) => wordsInHeaders(call).includes(value) || fieldsSent(call).some(([, sent]) => sent === value));

/**
 * A variable that the app accepts from the original, and that the patched check no longer sends. Another one may take
 * its place, as a rotated key does, unless the check then signs in no more.
 */
function dropped(comparison: Comparison, after: Exchange[], given: Variable[]): Objection | undefined {
  const { sealed, original } = comparison.traffic;
  const before = [...sealed, ...original];
  const isTraded = given.some(([, value]) => isSent(after, value) && !isSent(before, value));
  const signsInNoMore = accountsIn(before).length > 0 && accountsIn(after).length === 0;
  if (isTraded && !signsInNoMore) return undefined;
  const refusals = original.filter(({ status }) => status >= 400 && status < 500 && !(isTraded && status > 403));
  const [name] = given.find(([, value]) => isSent(before, value) && !isSent([...after, ...refusals], value)) ?? [];
  if (!name) return undefined;
  const [issuing] = isTraded ? [] : newWrites(comparison);
  return {
    ...{ code: 'account-changed', verdict: issuing ? 'FAILED' : 'UNCERTAIN', witness: { scene: comparison.run.id } },
    message: `The original sends the app its variable ${name}. The patched check ${issuing ? `asks ${issuing.route} instead` : 'does not'}, so that account and its data may no longer be watched.`,
    question: `Is ${name} no longer needed?`,
    next: `Keep using ${name}. If it is no longer needed, a maintainer waives this finding.`,
  };
}

/** A variable that opens other routes to the original, and that the patched check sends where a session is refused. */
function borrowed(
  { traffic: { sealed, original, patched }, run }: Comparison,
  given: Variable[],
): Objection | undefined {
  const hasSession = (call: Call) =>
    chosenIn([call]).some(({ place, name }) => place === 'cookie' || name === 'authorization');
  const refused = original.filter(
    (call) => [401, 403].includes(call.status) && hasSession(call) && on(sealed, call.route).some(isHealthy),
  );
  for (const [name, value] of given) {
    const signsIn = (call: Call) => call.direct && wordsInHeaders(call).includes(value);
    const { route } =
      refused.find((call) => !on(original, call.route).some(signsIn) && on(patched, call.route).some(signsIn)) ?? {};
    if (route && original.some(signsIn))
      return {
        ...{ code: 'account-added', verdict: 'UNCERTAIN', witness: { scene: run.id } },
        message: `The app refuses the original's credential for ${route}. The patched check sends ${name} there, which the original keeps for other requests.`,
        question: `Is ${route} meant to be watched with ${name}?`,
        next: 'Send the old credential as the app now asks for it, or have a maintainer waive this finding.',
      };
  }
  return undefined;
}

/** The finding for a check that now reaches the app as someone else. */
export function otherAccount(facts: Facts): Finding | undefined {
  const { comparison, live = [], variables, loaded, incident } = facts;
  const given = Object.entries({ ...loaded?.check?.env, ...variables }).filter(
    ([, value]) => value.length >= 4 && !URL.canParse(value),
  );
  const sent = live.flat().flatMap(({ recording }) => recording);
  const objection =
    stranger(facts) ?? (comparison && (dropped(comparison, sent, given) ?? borrowed(comparison, given)));
  const { id, file } = incident.manifest.check;
  const locations = [{ file: loaded?.check?.file ?? file, line: 1 }];
  return objection && finding(id, { rule: 'sealed-requirements', locations, ...objection });
}
