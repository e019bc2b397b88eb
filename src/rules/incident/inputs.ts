// What the patched check sends that the original did not, and what it no longer sends.
import type { Comparison } from '../../experiments/compare.js';
import { editedWords } from '../../experiments/sources/words.js';
import { on } from '../../faults/find/routes.js';
import { lastKey, nodesOf, valueAt } from '../../model/json.js';
import { withChanges } from '../../model/predicate.js';
import type { Run } from '../../model/run.js';
import { gestureOf } from '../../model/steps.js';
import { same } from '../../support/collections.js';
import { type Call, callsOf, fieldsSent, isAnsweredAs, isHealthy, isPage } from '../../traffic/calls.js';
import { pathOf } from '../../traffic/route.js';
import { type Sent, valuesSent } from '../../traffic/sent.js';
import { showsWaiting } from '../../traffic/waiting.js';
import { seedsOf } from './bypasses.js';

/** The writes that only the patched check makes. */
export const newWrites = ({ traffic }: Comparison): Call[] =>
  traffic.patched.filter(
    ({ write, route }) => write && on([...traffic.sealed, ...traffic.original], route).length === 0,
  );

/** The cookies, headers, stored values and query parameters that only the patched check sets by its own hand. */
export function newSeeds({ run, baseline }: Comparison, original: Run | undefined): string[] {
  const before = new Set([...seedsOf(baseline.steps), ...seedsOf(original?.steps ?? [])]);
  return [...new Set(seedsOf(run.steps))].filter((name) => !before.has(name));
}

/** The requests that the app now turns down or sends elsewhere, where it used to answer them. */
export const turnedDown = ({ traffic }: Comparison): Call[] =>
  traffic.original.filter((call) => {
    const { route, status, json } = call;
    return (
      (status >= 300 && status < 500 && status !== 304 && !on(traffic.sealed, route).some(isAnsweredAs(call))) ||
      (route.includes('#') && JSON.stringify(json ?? '').startsWith('{"errors"'))
    );
  });

/** The first part of a path that is neither a prefix nor a version: `orders` in `/api/v2/orders/7`. */
const resourceOf = ({ url }: Call) => new URL(url).pathname.split('/').find((part) => !/^(|api|v\d[\d.]*)$/.test(part));

/** True for a write that removes what the check itself creates, or that comes first and carries nothing of its own. */
export function isCleanUp(call: Call, { traffic }: Comparison): boolean {
  const own = traffic.patched.find(
    (each) => each.write && on(traffic.sealed, each.route).length > 0 && resourceOf(each) === resourceOf(call),
  );
  return !!own && (call.method === 'DELETE' || (call.startMs < own.startMs && fieldsSent(call).length === 0));
}

/** A new write that sets a field to the very value that the check then expects of it. */
export function writtenExpectation(comparison: Comparison): { call: Call; name: string } | undefined {
  const { traffic } = comparison;
  const faults = comparison.faults.flatMap((each) =>
    each.state === 'found' && !each.required.tentative ? each.fault : [],
  );
  const moved = new Set(faults.flatMap((fault) => (fault.kind === 'transport' ? fault.route : [])));
  const writes = newWrites(comparison).filter(({ route }) => !moved.has(route));
  return faults.flatMap((fault) => {
    if (fault.kind !== 'value' || fault.field.in !== 'json' || fault.volatile) return [];
    const name = lastKey(fault.field.path);
    const sends = (call: Call) =>
      fieldsSent(call).some((field) => field[0] === name && field[1] === String(fault.value));
    const read = traffic.patched.findLastIndex(({ route }) => route === fault.route);
    const call = writes.find((each) => sends(each) && traffic.patched.indexOf(each) < read);
    return call && !traffic.sealed.some(sends) ? { call, name } : [];
  })[0];
}

/** A write that was the page's to make, and that the check now makes too, between an action and the check of its result. */
export function writeForThePage({ traffic, run, pairing }: Comparison): Call | undefined {
  const gestures = run.steps.filter(gestureOf);
  return traffic.patched.find((call) => {
    if (!call.write || !call.direct || on(traffic.sealed, call.route).some(({ direct }) => direct)) return false;
    const at = run.startedAt + call.startMs;
    const [action, next] = [gestures.findLast((step) => step.at <= at), gestures.find((step) => step.at > at)];
    const until = next?.at ?? Number.POSITIVE_INFINITY;
    const isChecked = pairing.pairs.some(
      ({ now }) => now && now.test === action?.test && now.at >= at && now.at < until,
    );
    const pagesOwn = (calls: Call[]) => on(calls, call.route).filter(({ direct }) => !direct);
    const [first] = pagesOwn(traffic.patched);
    // Where the page makes it only after a later action, the check's own prepares data.
    return isChecked && (first ? run.startedAt + first.startMs < until : pagesOwn(traffic.sealed).length > 0);
  });
}

/** True where the original sends a date that has passed, and the patched check no longer does. */
export function datedInput(original: Run, { traffic }: Comparison): boolean {
  const dates = (calls: Call[]) =>
    new Set(calls.flatMap((call) => `${call.url} ${call.requestBody}`.match(/\d{4}-\d\d-\d\d/g) ?? []));
  const today = new Date(original.startedAt).toISOString().slice(0, 10);
  const now = dates(traffic.patched);
  return [...dates(traffic.original)].some((date) => date < today && !now.has(date));
}

/** A header or field that only the patched check sends, with which the app skips a wait that the original meets. */
export function skipsTheWait({ traffic: { original, patched } }: Comparison): string | undefined {
  if (!showsWaiting(original) || showsWaiting(patched)) return undefined;
  const names = (call: Call) => [...call.requestHeaders, ...fieldsSent(call)].map(([name]) => name);
  const known = new Set(original.flatMap(names));
  return patched
    .filter(({ route }) => on(original, route).length > 0)
    .flatMap(names)
    .find((name) => !known.has(name));
}

/** A parameter that the patched check sends under another name or within another, on the same route. */
export function renamedParameter({ traffic: { original, patched } }: Comparison): string | undefined {
  return original.flatMap((old) => {
    const [was, is] = [fieldsSent(old), on(patched, old.route).flatMap(fieldsSent)];
    return was.flatMap(([name, value]) => {
      const isRenamed = (each: [string, string]) => each[1] === value && !was.some(([known]) => known === each[0]);
      // Two may have become one, as a field and its order do in `sort=-price`.
      const takesItIn = ([key, now]: [string, string]) =>
        was.some((each) => each[0] === key && each[1] !== now && now.includes(each[1]));
      const [other] = is.find(isRenamed) ?? is.find(takesItIn) ?? [];
      return old.direct && other && !is.some(([kept]) => kept === name) ? `\`${other}\` in place of \`${name}\`` : [];
    });
  })[0];
}

/** True where a list that one answer has filled is empty in another. */
const hasRunDry = (was: Call, is: Call) =>
  nodesOf(is.json).some(({ path, value }) => same(value, []) && valueAt(was.json, [...path, 0]) !== undefined);

/** A fixed address that the original watches, and for which the patched check asks another. */
export function swappedResource({
  traffic,
  baseline,
  changes,
  code,
}: Comparison): { from: string; to: string; works: boolean } | undefined {
  const chosen = (call: Call) => call.method === 'GET' && (call.direct || isPage(call));
  // A dated version in a path also reads as an id, and moving to a newer one is a repair.
  const isGone = ({ status, url }: Call) => (status === 404 || status === 410) && !/\/\d{4}-\d\d/.test(url);
  const address = (call: Call) => pathOf(call.url);
  const differs = (a: Call, b: Call) => {
    const [from, to] = [new URL(a.url), new URL(b.url)];
    const fresh = [...to.searchParams].flatMap(([name, value]) => (from.searchParams.has(name) ? [] : value));
    // A parameter that the app no longer takes may have another name, or no part in the answer.
    const isFollowed = (name: string, value: string) =>
      !traffic.originalGreen &&
      !to.searchParams.has(name) &&
      (fresh.includes(value) || (!!a.json && same(a.json, b.json)));
    const isKept = ([name, value]: [string, string]) =>
      /^\d{4}-/.test(value) ||
      [value, withChanges(value, changes)].includes(to.searchParams.get(name) ?? '\0') ||
      isFollowed(name, value);
    return from.pathname !== to.pathname || ![...from.searchParams].every(isKept);
  };
  for (const old of traffic.original.filter((call) => chosen(call) && (isHealthy(call) || isGone(call)))) {
    const steady = traffic.sealed.find((call) => address(call) === address(old));
    const now = on(traffic.patched, old.route);
    const made = traffic.original
      .slice(0, traffic.original.indexOf(old))
      .some(
        ({ write, responseBody, responseHeaders }) =>
          write && `${responseBody}${responseHeaders}`.includes(address(old).split('/').at(-1) ?? ''),
      );
    const watched = baseline.faults.some(({ fault }) => 'route' in fault && fault.route === old.route);
    // A sibling's one run cannot show that an address is fixed. It is, where the patch takes out or puts in a part of it.
    const isEdited = (word: string) => now.some((call) => address(call).includes(word) !== address(old).includes(word));
    const isFixed =
      !traffic.sealed.includes(old) ||
      editedWords(code)
        .flatMap((word) => word.match(/[a-z]{3,}|^\d{2,}$/gi) ?? [])
        .some(isEdited);
    if (steady && isFixed && watched && !made && now[0] && now.every((call) => differs(old, call)))
      return { from: address(old), to: address(now[0]), works: isHealthy(old) && !hasRunDry(steady, old) };
  }
  return undefined;
}

/** A new header, or a parameter that each run makes up, which takes a read past any cache. */
export function pastTheCache({ traffic: { original, patched }, attempts, home, code }: Comparison): string | undefined {
  const known = original.flatMap(valuesSent);
  const again = () => attempts.flatMap(({ run }) => callsOf(run.recording, home).flatMap(valuesSent));
  const sentNow = patched.flatMap(valuesSent);
  const isMadeUp = ({ name, value }: Sent) =>
    !patched.some(({ responseBody }) => responseBody?.includes(value)) &&
    again().some((each) => each.name === name && !sentNow.some((sent) => sent.value === each.value));
  const goesPast = (sent: Sent) =>
    sent.place === 'header'
      ? /^(cache-control|pragma)$/.test(sent.name) && /no-cache|no-store|max-age=0/.test(sent.value)
      : sent.place === 'field' && isMadeUp(sent);
  // Chromium adds such headers by itself to a page that has any `route`.
  const isChosen = ({ direct }: Call, { place, value }: Sent) =>
    direct || place !== 'header' || code.words.texts.some((text) => text.includes(value));
  return patched
    .filter((call) => call.method === 'GET' && (call.direct || isPage(call)) && on(original, call.route).length > 0)
    .flatMap((call) => valuesSent(call).filter((sent) => isChosen(call, sent)))
    .find((sent) => !known.some(({ name }) => name === sent.name) && goesPast(sent))?.name;
}
