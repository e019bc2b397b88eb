// A page that sends a wrong value, for a check that looks at the page's requests.
import type { Json } from '../model/common.js';
import type { Seen } from '../model/comparison.js';
import type { JsonPath, OnRoute } from '../model/fault.js';
import { lastKey, leavesOf, pathText } from '../model/json.js';
import { distinct } from '../support/collections.js';
import { type Call, callsBefore, callsOf } from '../traffic/calls.js';
import { parseJson } from '../traffic/route.js';
import { onItsRoute } from './find/on-wire.js';
import { on } from './find/routes.js';
import type { FaultKind } from './kind.js';
import { nudge } from './nudge.js';
import type { View } from './probe.js';
import { latestCalls } from './sources.js';

export interface RequestFault extends OnRoute {
  kind: 'request';
  path: JsonPath;
  value: Json;
}

declare module '../model/fault.js' {
  interface FaultKinds {
    request: RequestFault;
  }
}

const MAX_FIELDS = 12;

const sentIn = ({ requestBody }: Call) => leavesOf(parseJson(requestBody));

/**
 * A page's writes before an assertion, latest first, and then the next one. A check sees a request before the proxy
 * does, and may end before it is answered.
 */
function writesNear({ run, home }: View, { at }: Seen): Call[] {
  const isPageWrite = ({ direct, write }: Call) => write && !direct;
  const earlier = callsBefore(run, at, home).filter(isPageWrite);
  const next = callsOf(run.recording, home).find((call) => isPageWrite(call) && !earlier.includes(call));
  return [...earlier.toReversed(), ...(next ? [next] : [])];
}

/** Sent to the browser as source text, so it may use only its arguments and the DOM. */
function missend(report: () => void, path: JsonPath, value: Json, wrong: Json): void {
  const changed = <T>(body: T): T | string => {
    try {
      const root = JSON.parse(String(body));
      const [key = '', parent] = [path.at(-1), path.slice(0, -1).reduce((node, step) => node[step], root)];
      if (parent[key] !== value) return body;
      parent[key] = wrong;
      report();
      return JSON.stringify(root);
    } catch {
      return body;
    }
  };
  const { fetch } = window;
  window.fetch = (input, init) => fetch(input, init && { ...init, body: changed(init.body) });
  const { send } = XMLHttpRequest.prototype;
  XMLHttpRequest.prototype.send = function (body) {
    send.call(this, changed(body));
  };
}

export const request: FaultKind<RequestFault> = {
  kind: 'request',
  describe: ({ route, path }) => `the page sending a wrong \`${pathText(path)}\` in ${route}`,
  pageScript: ({ path, value }) =>
    `(report) => (${missend})(report, ...${JSON.stringify([path, value, nudge(value, 'next')])})`,

  // A value that an answer holds too has its faults there.
  aim: (view) =>
    view.targets.flatMap(([assertion, aim]) => {
      if (assertion.subject !== 'value' || assertion.selector || assertion.volatile) return [];
      const writes = writesNear(view, assertion);
      if (writes.length === 0) return [];
      const calls = latestCalls(view, assertion);
      const isServed = (value: Json) => calls.some(({ json }) => leavesOf(json).some((leaf) => leaf.value === value));
      const read = leavesOf(assertion.received).filter(({ value }) => !isServed(value));
      const readIn = (call: Call) =>
        sentIn(call).filter((leaf) =>
          read.some(({ path, value }) => value === leaf.value && ['', lastKey(leaf.path)].includes(lastKey(path))),
        );
      const call = writes.find((each) => readIn(each).length > 0);
      if (!call) return [];
      return readIn(call)
        .slice(0, MAX_FIELDS)
        .map((leaf) => ({ fault: { kind: 'request' as const, route: call.route, ...leaf }, aim }));
    }),

  relocate(required, fault, ground) {
    const place = onItsRoute(fault, ground);
    if (place.state !== 'found') return { required, ...place };
    const holders = on(ground.traffic.patched, place.fault.route)
      .flatMap(sentIn)
      .filter(({ value }) => value === fault.value);
    const [only, other] = distinct(holders, ({ path }) => pathText(path));
    const holder = holders.find(({ path }) => pathText(path) === pathText(fault.path)) ?? (other ? undefined : only);
    return holder
      ? { required, state: 'found', fault: { ...place.fault, path: holder.path } }
      : { required, state: 'lost', reason: 'the page no longer sends that value in one place' };
  },
};
