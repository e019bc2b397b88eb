// A cookie that has lost one of its attributes, or has another policy for other sites.
import type { OnRoute } from '../model/fault.js';
import type { Header } from '../model/recording.js';
import { same } from '../support/collections.js';
import { onItsRoute } from './find/on-wire.js';
import type { FaultKind } from './kind.js';
import { latestCalls } from './sources.js';

const ATTRIBUTES = ['HttpOnly', 'Secure', 'SameSite', 'Max-Age', 'Expires'];

export interface CookieFault extends OnRoute {
  kind: 'cookie';
  attribute: string;
}

declare module '../model/fault.js' {
  interface FaultKinds {
    cookie: CookieFault;
  }
}

/** A browser takes a cookie with no policy for a lax one, so a lax one becomes strict. */
const without = (headers: Header[], attribute: string): Header[] =>
  headers.map(([name, value]) => [
    name,
    name === 'set-cookie'
      ? value.replace(new RegExp(`;\\s*${attribute}\\b[^;]*`, 'i'), (all) =>
          /=lax/i.test(all) ? '; SameSite=Strict' : '',
        )
      : value,
  ]);

export const cookie: FaultKind<CookieFault> = {
  kind: 'cookie',
  describe: ({ route, attribute }) => `the cookies of ${route} losing their ${attribute}`,

  aim: (view) =>
    view.targets.flatMap(([assertion, aim]) => {
      const read = view.run.steps.findLast(({ at }) => at <= assertion.at);
      if (assertion.subject !== 'value' || read?.call !== 'BrowserContext.cookies') return [];
      return latestCalls(view, assertion).flatMap(({ route, responseHeaders }) =>
        ATTRIBUTES.filter((attribute) => !same(without(responseHeaders, attribute), responseHeaders)).map(
          (attribute) => ({ fault: { kind: 'cookie' as const, route, attribute }, aim }),
        ),
      );
    }),

  change:
    ({ attribute }) =>
    async (real) => {
      const answer = await real();
      const headers = without(answer.headers, attribute);
      return same(headers, answer.headers) ? undefined : { ...answer, headers };
    },

  relocate: (required, fault, ground) => ({ required, ...onItsRoute(fault, ground) }),
};
