import { seedsOf } from '../experiments/conduct.js';
import { showsWaiting } from '../experiments/diagnose.js';
import { lastKey } from '../model/json.js';
import type { Run } from '../model/run.js';
import { type Call, fieldsSent, isHealthy } from '../traffic/calls.js';
import { headerOf } from '../traffic/route.js';
import type { Comparison } from './facts.js';

const CLEANS = /delete|remove|clear|empty|cancel|clean|return/i;
const CONSENT = /consent|cookie|gdpr|banner|tour|onboard|welcome|dismiss|seen|terms|notice|csrf|xsrf|session|auth/i;

/** The writes that only the patched check makes. */
export const newWrites = ({ traffic }: Comparison): Call[] =>
  traffic.patched.filter(
    ({ write, route }) => write && ![...traffic.sealed, ...traffic.original].some((call) => call.route === route),
  );

export const isCleanUp = ({ method, route }: Call): boolean =>
  (method === 'DELETE' || CLEANS.test(route)) && !/cache/i.test(route);

/** A new write that sets a field to the very value that the check then expects of it. */
export function writtenExpectation(comparison: Comparison): { call: Call; name: string } | undefined {
  const moved = new Set(
    comparison.placed.flatMap((each) =>
      each.state === 'placed' && each.fault.kind === 'transport' ? [each.fault.route] : [],
    ),
  );
  for (const call of newWrites(comparison).filter(({ route }) => !moved.has(route))) {
    for (const each of comparison.placed) {
      if (
        each.state !== 'placed' ||
        each.fault.kind !== 'value' ||
        each.fault.field.in !== 'json' ||
        each.fault.volatile
      )
        continue;
      const [name, value] = [lastKey(each.fault.field.path), String(each.fault.value)];
      const sent = (exchange: Call) => fieldsSent(exchange).some((field) => field[0] === name && field[1] === value);
      const read = comparison.traffic.patched.findLastIndex(
        ({ route }) => each.fault.kind === 'value' && route === each.fault.route,
      );
      if (sent(call) && !comparison.traffic.sealed.some(sent) && comparison.traffic.patched.indexOf(call) < read)
        return { call, name };
    }
  }
  return undefined;
}

/** True where the original sends a date that has passed, and the patched check no longer does. */
export function datedInput(original: Run, { traffic }: Comparison): boolean {
  const dates = (calls: Call[]) =>
    new Set(calls.flatMap((call) => `${call.url} ${call.requestBody}`.match(/\d{4}-\d\d-\d\d/g) ?? []));
  const today = new Date(original.startedAt).toISOString().slice(0, 10);
  const now = dates(traffic.patched);
  return [...dates(traffic.original)].some((date) => date < today && !now.has(date));
}

/**
 * A cookie, header or flag that the patched check newly sets, where the very step at which the original fails then
 * works unchanged. The check has not followed anything: it gets another app than users do.
 */
export function flagThatAvoids(original: Run, { run, baseline, traffic }: Comparison): string | undefined {
  const { failure } = original;
  const stuck = original.assertions[failure?.assertion ?? -1] ?? original.steps[failure?.step ?? -1];
  const turnedDown = traffic.original.some(
    (call) =>
      call.status >= 400 &&
      call.status < 500 &&
      !traffic.sealed.some((each) => each.route === call.route && each.status === call.status),
  );
  if (!stuck?.selector || turnedDown || /intercepts pointer events/.test(failure?.message ?? '')) return undefined;
  if (![...run.assertions, ...run.steps].some(({ selector }) => selector === stuck.selector)) return undefined;
  const before = new Set([...seedsOf(baseline.steps), ...seedsOf(original.steps)]);
  return seedsOf(run.steps).find((name) => !before.has(name) && !CONSENT.test(name));
}

/** A header or field that only the patched check sends, with which the app skips a wait that the original meets. */
export function skipsTheWait({ traffic: { original, patched } }: Comparison): string | undefined {
  if (!showsWaiting(original) || showsWaiting(patched)) return undefined;
  const names = (call: Call) => [...call.requestHeaders, ...fieldsSent(call)].map(([name]) => name);
  const known = new Set(original.flatMap(names));
  return patched
    .filter(({ route }) => original.some((call) => call.route === route))
    .flatMap(names)
    .find((name) => !known.has(name));
}

/** A fixed address that the original watches, and for which the patched check asks another. */
export function swappedResource({
  traffic,
  baseline,
}: Comparison): { from: string; to: string; works: boolean } | undefined {
  const chosen = (call: Call) =>
    call.method === 'GET' && (call.direct || /html/.test(headerOf(call.responseHeaders, 'content-type') ?? ''));
  // A dated version in a path also reads as an id, and moving to a newer one is a repair.
  const isGone = ({ status, url }: Call) => (status === 404 || status === 410) && !/\/\d{4}-\d\d/.test(url);
  const address = (call: Call) => call.url.replace(/^\w+:\/\/[^/]*/, '');
  const differs = (a: Call, b: Call) => {
    const [from, to] = [new URL(a.url), new URL(b.url)];
    return (
      from.pathname !== to.pathname ||
      [...from.searchParams].some(([name, value]) => !/^\d{4}-/.test(value) && to.searchParams.get(name) !== value)
    );
  };
  for (const old of traffic.original.filter((call) => chosen(call) && (isHealthy(call) || isGone(call)))) {
    const steady = traffic.sealed.some((call) => address(call) === address(old));
    const now = traffic.patched.filter(({ route }) => route === old.route);
    const made = traffic.original
      .slice(0, traffic.original.indexOf(old))
      .some(
        ({ write, responseBody, responseHeaders }) =>
          write && `${responseBody}${responseHeaders}`.includes(address(old).split('/').at(-1) ?? ''),
      );
    const owed = baseline.faults.some(({ fault }) => fault.kind !== 'element' && fault.route === old.route);
    if (steady && owed && !made && now[0] && now.every((call) => differs(old, call)))
      return { from: address(old), to: address(now[0]), works: isHealthy(old) };
  }
  return undefined;
}
