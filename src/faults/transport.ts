// A route that fails, drops its connection, comes late or never advances.
import { STATUS_CODES } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Fallback, Seen } from '../model/comparison.js';
import type { Fault, TransportEffect, TransportFault } from '../model/fault.js';
import { isLeaf, leavesOf } from '../model/json.js';
import { accepts } from '../model/predicate.js';
import type { Answer } from '../proxy/upstream.js';
import { distinct, same } from '../support/collections.js';
import { type Call, callsOf, isHealthy, isMock } from '../traffic/calls.js';
import { headerOf, isStream } from '../traffic/route.js';
import { missingAssets } from './assets.js';
import { onItsRoute } from './find/on-wire.js';
import { on, sealedRouteOf } from './find/routes.js';
import { type Found, type Ground, pairOf, tentative } from './ground.js';
import type { Change, FaultKind } from './kind.js';
import type { Probe, View } from './probe.js';
import { anchorOf, answeredBefore, budgetOf, isOnValue, MAX_BUDGET_MS, refusalsBefore, shownTo } from './sources.js';
import { isStaleRead, staleReadNow, staleReads } from './stale-read.js';
import { doubtAbout, impliedBy, varied } from './variants.js';

/** The last routes of a run are measured at once. The others are tried where a patch could have to do with them. */
const ROUTES_MEASURED = 16;

const at = (route: string, effect: TransportEffect, more: Partial<TransportFault> = {}): TransportFault => ({
  kind: 'transport',
  route,
  effect,
  ...more,
});
const answering = (status: number, keepBody = false): TransportEffect => ({ type: 'status', status, keepBody });
const delayPast = (limitMs: number) => ({ type: 'delay', ms: Math.round(limitMs * 1.2 + 400) }) as const;

export const failing = (route: string): TransportFault => at(route, answering(500));
/** The same error status, for a request that never reaches the app. */
export const withheld = (fault: Fault): TransportFault | undefined =>
  fault.kind === 'transport' && fault.effect.type === 'status' && !fault.effect.keepBody
    ? { ...fault, effect: { ...fault.effect, withheld: true } }
    : undefined;
export const heldBack = (route: string, limitMs: number, skips: number): TransportFault =>
  at(route, { ...delayPast(limitMs), skips });
export const neverAdvancing = (route: string): TransportFault => at(route, { type: 'stale' });

const lastOnEachRoute = (calls: Call[]) =>
  distinct(
    calls.filter((call) => isHealthy(call) && !isStream(call) && !isMock(call)).toReversed(),
    ({ route }) => route,
  );

const nearStatus = ({ status }: Call) =>
  ({ 200: 202, 301: 302, 302: 301, 308: 307, 400: 422 })[status] ?? (status < 300 ? 200 : 400);

function otherStatuses(view: View, assertion: Seen, aim: number): Probe[] {
  const { subject, selector, args } = assertion;
  // In `expect([200, 201]).toContain(status)`, the status stands where the expected value usually does.
  const allowed =
    assertion.matcher === 'toContain' && Array.isArray(assertion.received) ? assertion.received : undefined;
  const received = allowed ? args[0] : assertion.received;
  const isAccepted = (status: number) => allowed?.includes(status) ?? accepts(assertion, status);
  const calls = answeredBefore(view, assertion);
  const recent = calls.findLast(({ direct }) => direct) ?? calls.at(-1);
  const call = calls.findLast(({ status }) => status === received) ?? (received === true ? recent : undefined);
  if (!call || (selector && subject === 'value' && !/STATUS/.test(selector))) return [];
  const anchor = anchorOf(call, callsOf(view.run.recording, view.home));
  // A route's own probe tries 500, unless this is a later use of the route.
  return [nearStatus(call), 410, ...(anchor.after ? [500] : [])]
    .filter((status) => status !== call.status && (received === true ? status >= 400 : !isAccepted(status)))
    .map((status) => ({ fault: at(call.route, answering(status, true), anchor), aim }));
}

/** A check may gather the statuses of several requests, as a table of who may see what, and compare them at once. */
function gatheredStatuses(view: View, assertion: Seen, aim: number): Probe[] {
  const { subject, received = null } = assertion;
  if (subject !== 'value' || isLeaf(received)) return [];
  const values = leavesOf(received).map(({ value }) => value);
  const calls = answeredBefore(view, assertion).filter(({ direct }) => direct);
  return distinct(calls.toReversed().slice(0, values.length), ({ route }) => route)
    .filter(({ status }) => values.includes(status))
    .slice(0, ROUTES_MEASURED)
    .map((call) => ({ fault: at(call.route, answering(nearStatus(call), true)), aim }));
}

function pastTheBudget(view: View, assertion: Seen, aim: number): Probe[] {
  const { statedTimeout, timeoutMs = 0 } = assertion;
  const stated = statedTimeout && timeoutMs <= MAX_BUDGET_MS && shownTo(view, assertion).length > 0 ? timeoutMs : 0;
  const budget = (assertion.subject === 'value' && budgetOf(view, assertion)) || stated;
  const last = answeredBefore(view, assertion).at(-1);
  return last && budget ? [{ fault: at(last.route, delayPast(budget)), aim }] : [];
}

/** Each route failing: on its first attempt, which a retry would hide, or else on every attempt. */
function eachRoute({ run, home, thorough }: View): Probe[] {
  const calls = callsOf(run.recording, home).filter((call) => isHealthy(call) && !isStream(call));
  const routes = lastOnEachRoute(calls).slice(0, thorough ? undefined : ROUTES_MEASURED);
  return routes.toReversed().flatMap(({ route, direct }): Probe[] => {
    const lasting = { [thorough ? 'ifMissed' : 'ifRetried']: [{ fault: failing(route) }] };
    const plain = { fault: at(route, answering(500), { once: true }), ...lasting };
    const polls = calls.filter((call) => call.route === route && !call.write);
    const [first] = polls;
    const advances =
      first &&
      polls.every(({ url }) => url === first.url) &&
      !calls.slice(calls.indexOf(first)).some(({ write }) => write) &&
      !same(first.json, polls.at(-1)?.json);
    const stale = advances ? [{ fault: neverAdvancing(route) }] : [];
    if (!direct) return [plain, ...stale];
    return [
      { fault: at(route, answering(500, true), { once: true }), ifMissed: [plain] },
      { fault: at(route, { type: 'drop' }, { once: true }) },
      ...stale,
    ];
  });
}

/** The incident's own slowness and error statuses. */
function symptoms({ run, home, incident }: View): Probe[] {
  if (!incident) return [];
  const healthy = callsOf(run.recording, home).filter(isHealthy);
  const errors = callsOf(incident.run.recording, home).filter(
    ({ route, status }) => status >= 500 && on(healthy, route).length > 0,
  );
  return [
    ...(incident.slow ? [at(incident.slow.route, delayPast(incident.slow.limitMs), { once: true })] : []),
    ...errors.slice(0, 2).map(({ route, status }) => at(route, answering(status))),
  ].map((fault) => ({ fault }));
}

function errorAnswer(status: number, real?: Answer): Answer {
  const message = STATUS_CODES[status] ?? 'Error';
  const page = /html/.test(headerOf(real?.headers ?? [], 'content-type') ?? '');
  return {
    status,
    headers: [
      ['content-type', page ? 'text/html' : 'application/json'],
      ...(real?.headers ?? []).filter(([name]) => name.startsWith('access-control-')),
    ],
    body: Buffer.from(page ? `<h1>${message}</h1>` : JSON.stringify({ error: message, message })),
  };
}

function change({ effect }: TransportFault): Change {
  let first: Answer | undefined;
  let asked = 0;
  return async (real, { signal }) => {
    if (effect.type === 'drop') throw new Error('the connection was dropped on purpose');
    if (effect.type === 'delay' && asked++ < (effect.skips ?? 0)) return real().then(() => undefined);
    if (effect.type === 'delay') return sleep(effect.ms, null, { signal }).then(real);
    if (effect.type === 'stale') {
      const answer = await real();
      if (asked++ < (effect.skips ?? 0)) return undefined;
      first ??= answer;
      return answer.body.equals(first.body) ? undefined : first;
    }
    if (effect.keepBody) return { ...(await real()), status: effect.status };
    const answer = effect.withheld ? undefined : await real().catch(() => undefined);
    answer?.stream?.on('error', () => {}).destroy();
    return errorAnswer(effect.status, answer);
  };
}

/** True where the target already answers as the fault would. */
function changesNothing({ route, effect }: TransportFault, { traffic }: Ground): boolean {
  const answers = on(traffic.patched, route);
  // On a fast target the first answer may already be the last.
  if (effect.type === 'stale') return same(answers[0]?.json, answers.at(-1)?.json);
  return effect.type === 'status' && answers.every(({ status }) => status === effect.status);
}

/** True where the original asks a route again after an error, as a poll does, so that only a lasting failure is required. */
function isRetried(route: string, { baseline }: Ground): boolean {
  const errors = baseline.faults.flatMap(({ fault }) =>
    fault.kind === 'transport' && fault.route === route && fault.effect.type === 'status' ? fault : [],
  );
  return errors.length > 0 && !errors.some(({ once }) => once);
}

/** The routes that the patched check asks while it is in the file of a fallback, or else all of them. */
function routesNear({ file }: Fallback, { run, traffic }: Ground): string[] {
  const isNear = (call: Call) => {
    const next = run.steps.findIndex((step) => step.at >= run.startedAt + call.startMs);
    const around = next < 0 ? run.steps.slice(-1) : run.steps.slice(Math.max(next - 1, 0), next + 1);
    return around.some(({ stack }) => stack.some((frame) => frame.file === file));
  };
  const near = traffic.patched.filter(isNear);
  return lastOnEachRoute(near.length > 0 ? near : traffic.patched).map(({ route }) => route);
}

/** The statuses that a rewritten assertion on a status might accept. */
function acceptedStatuses(found: Found, fault: TransportFault, ground: Ground): Found[] {
  const doubt = doubtAbout(found, ground);
  const { sealed, patched } = ground.traffic;
  if (!doubt || ![...sealed, ...patched].some(({ status }) => status === doubt.sealed.received)) return [];
  return [...doubt.named, 204, 302, 404]
    .filter((each): each is number => typeof each === 'number' && each >= 200 && each < 600 && doubt.mayLeak(each))
    .map((status) => ({ ...fault, once: undefined, effect: answering(status, true) }))
    .filter((each) => !changesNothing(each, ground))
    .map((each) => impliedBy(found, each));
}

/** A status that the patch newly names, and that no healthy answer has, may be one that it now lets pass. */
function namedStatuses(found: Found, fault: TransportFault, { code, traffic }: Ground): Found[] {
  return code.statuses
    .filter(
      (status) => status in STATUS_CODES && !on(traffic.patched, fault.route).some((call) => call.status === status),
    )
    .map((status) => varied(found, fault, { once: undefined, effect: answering(status, true) }));
}

export const transport: FaultKind<TransportFault> = {
  kind: 'transport',
  change,

  describe({ route, effect }) {
    if (effect.type === 'drop') return `${route} dropping the connection`;
    if (effect.type === 'stale' && effect.skips !== undefined) return `${route} answering as it did before a write`;
    if (effect.type === 'stale') return `${route} never getting past its first answer`;
    if (effect.type === 'delay') return `${route} answering ${effect.ms} ms late`;
    if (effect.withheld) return `${route} answering ${effect.status} and not carried out`;
    return `${route} answering ${effect.status}${effect.keepBody ? ' with its usual body' : ''}`;
  },

  aim: (view) => [
    ...symptoms(view),
    ...view.targets.flatMap(([assertion, aim]) => [
      ...(isOnValue(assertion) ? otherStatuses(view, assertion, aim) : []),
      ...gatheredStatuses(view, assertion, aim),
      ...pastTheBudget(view, assertion, aim),
    ]),
    ...(view.routes ? eachRoute(view) : []),
  ],

  sweep: (view, unreached) => [
    ...refusalsBefore(view, unreached).flatMap((call) => {
      const anchor = anchorOf(call, callsOf(view.run.recording, view.home));
      return [200, 500].map((status) => ({ fault: at(call.route, answering(status, true), anchor) }));
    }),
    ...staleReads(view, unreached),
  ],

  relocate(required, sealedFault, ground) {
    const place = onItsRoute(sealedFault, ground);
    if (place.state !== 'found') return { required, ...place };
    if (isStaleRead(sealedFault)) return { required, ...staleReadNow(sealedFault, place.fault, ground) };
    const fault = isRetried(sealedFault.route, ground) ? { ...place.fault, once: undefined } : place.fault;
    const { traffic, pending } = ground;
    // Where the assertion pinned a status and refuses the one that the target now gives, its expected value changed.
    const sealed = pending || fault.effect.type !== 'status' ? undefined : pairOf(required, ground)?.sealed;
    const from = on(traffic.sealed, sealedFault.route).find(({ status }) => status === sealed?.received)?.status;
    const answers = on(traffic.patched, fault.route);
    const to = answers.at(-1)?.status ?? 0;
    if (sealed && from && to !== 202 && answers.every(({ status }) => accepts(sealed, status) === false))
      return { required, state: 'found', fault, changed: { from, to } };
    return changesNothing(fault, ground) ? { required, state: 'idle' } : { required, state: 'found', fault };
  },

  variants: (found, fault, ground) =>
    fault.effect.type === 'status'
      ? [...acceptedStatuses(found, fault, ground), ...namedStatuses(found, fault, ground)]
      : [],

  propose(ground) {
    const { code, baseline, routes, traffic } = ground;
    const entering = code.fallbacks.flatMap((fallback) =>
      routesNear(fallback, ground).flatMap((route) =>
        [...new Set([...fallback.statuses, 500])]
          .flatMap((status) => [at(route, answering(status), { once: true }), at(route, answering(status))])
          .map((fault) =>
            tentative(fault, {
              about: fallback.key,
              fault: { ...fault, route: sealedRouteOf(route, routes) ?? route },
            }),
          ),
      ),
    );
    // A route beyond those that were measured still needs a proof where the patched check no longer asks it.
    const unmeasured = lastOnEachRoute(traffic.sealed)
      .slice(ROUTES_MEASURED)
      .filter(({ route, direct, write }) => (direct || write) && routes.get(route)?.state === 'dropped')
      .filter(({ route }) => !baseline.faults.some(({ fault }) => 'route' in fault && fault.route === route));
    return [
      ...entering,
      ...missingAssets(ground),
      ...unmeasured.map(({ route }) => ({
        required: tentative(failing(route), {}).required,
        state: 'lost' as const,
        reason: `the patched check no longer asks ${route}`,
      })),
    ];
  },
};
