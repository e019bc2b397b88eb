// A cookie that has lost one of its attributes, or has another policy for other sites.
import type { Seen } from '../model/comparison.js';
import type { OnRoute } from '../model/fault.js';
import type { Header } from '../model/recording.js';
import { distinct, same } from '../support/collections.js';
import type { Call } from '../traffic/calls.js';
import { headerOf } from '../traffic/route.js';
import { onItsRoute } from './find/on-wire.js';
import { tentative } from './ground.js';
import type { FaultKind } from './kind.js';
import type { View } from './probe.js';
import { latestCalls } from './sources.js';

const ATTRIBUTES = ['HttpOnly', 'Secure', 'SameSite', 'Max-Age', 'Expires'];

export interface CookieFault extends OnRoute {
  kind: 'cookie';
  /** The attribute that it loses. For `Path`, it gets one that no request has. */
  attribute: string;
  /** The one cookie that loses it. The default is all. */
  name?: string;
}

declare module '../model/fault.js' {
  interface FaultKinds {
    cookie: CookieFault;
  }
}

/** A browser takes a cookie with no policy for a lax one, so a lax one becomes strict. */
const without = (headers: Header[], { attribute, name }: CookieFault): Header[] =>
  headers.map(([header, value]) => [
    header,
    header === 'set-cookie' && (!name || value.startsWith(`${name}=`))
      ? attribute === 'Path'
        ? `${value}; Path=/elsewhere`
        : value.replace(new RegExp(`;\\s*${attribute}\\b[^;]*`, 'i'), (all) =>
            /=lax/i.test(all) ? '; SameSite=Strict' : '',
          )
      : value,
  ]);

/** The cookies of an answer that an assertion may be on. One that names none of them may be on any that the check read. */
function namesBehind(
  { run }: View,
  { subject, received, at }: Seen,
  { responseHeaders }: Call,
): (string | undefined)[] {
  const names = responseHeaders.flatMap(([header, value]) => (header === 'set-cookie' ? value.split('=', 1) : []));
  if (subject !== 'value' || names.length === 0) return [];
  const read = JSON.stringify(received ?? null);
  const named = names.filter((name) => read.includes(`${name}=`));
  const isFromJar = /\.(cookies|storageState)$/.test(run.steps.findLast((step) => step.at <= at)?.call ?? '');
  const holdsAttribute = ATTRIBUTES.some((attribute) => read.includes(attribute));
  return named.length > 0 ? named : isFromJar || holdsAttribute ? [undefined] : [];
}

export const cookie: FaultKind<CookieFault> = {
  kind: 'cookie',
  describe: ({ route, attribute, name }) =>
    name
      ? `the cookie ${name} of ${route} losing its ${attribute}`
      : `the cookies of ${route} losing their ${attribute}`,

  aim: (view) =>
    view.targets.flatMap(([assertion, aim]) =>
      latestCalls(view, assertion).flatMap((call) =>
        namesBehind(view, assertion, call)
          .flatMap((name) =>
            ATTRIBUTES.map((attribute): CookieFault => ({ kind: 'cookie', route: call.route, attribute, name })),
          )
          .filter((fault) => !same(without(call.responseHeaders, fault), call.responseHeaders))
          .map((fault) => ({ fault, aim })),
      ),
    ),

  change: (fault) => async (real) => {
    const answer = await real();
    const headers = without(answer.headers, fault);
    return same(headers, answer.headers) ? undefined : { ...answer, headers };
  },

  // A check that newly reads a cookie may carry it by hand, where a client would not send it.
  propose: ({ traffic, code }) =>
    traffic.originalGreen && code.words.texts.some((text) => /^set-cookie$/i.test(text))
      ? distinct(traffic.patched, ({ route }) => route)
          .filter(({ direct, responseHeaders }) => direct && headerOf(responseHeaders, 'set-cookie'))
          .map(({ route }) => tentative({ kind: 'cookie', route, attribute: 'Path' }, {}))
      : [],

  relocate: (required, fault, ground) => ({ required, ...onItsRoute(fault, ground) }),
};
