// A route stands for every id, so a fault on it cannot tell the thing that a check made from any other.
import { unescape as decoded } from 'node:querystring';
import { leavesOf } from '../../model/json.js';
import { holdsStandIn } from '../../secrets/placeholders.js';
import { escapeRegExp } from '../../support/regexp.cjs';
import { type Call, fieldsSent } from '../../traffic/calls.js';
import { isId } from '../../traffic/route.js';

const segmentsOf = ({ url }: Call) => new URL(url).pathname.split('/');

/** A plain number in a query is more likely a page or a limit. */
const idsInQuery = ({ url }: Call) =>
  [...new URL(url).searchParams].filter(([, value]) => (isId(value) && /\D/.test(value)) || holdsStandIn(value));

function idsOf(call: Call): string[] {
  const places = call.route.split(/[/#]/);
  return [...segmentsOf(call).filter((_, i) => places[i] === ':id'), ...idsInQuery(call).map(([, value]) => value)];
}

/** True where an id in a request's address is one that an earlier write named, or that any earlier answer gave. */
function carriesOn(call: Call, calls: Call[]): boolean {
  const earlier = calls
    .slice(0, calls.indexOf(call))
    .flatMap((each) => [
      ...(each.write
        ? [...segmentsOf(each).map((part) => decoded(part)), ...fieldsSent(each).map(([, value]) => value)]
        : []),
      ...(each.json === undefined ? [each.responseBody] : leavesOf(each.json).map(({ value }) => value)),
      ...each.responseHeaders.flatMap(([name, value]) => (/location$/.test(name) ? decoded(value) : [])),
    ])
    .join('\n');
  const isNamed = (id: string) => new RegExp(`(?<![a-z\\d])${escapeRegExp(id)}(?![a-z\\d])`, 'i').test(earlier);
  return idsOf(call).some((id) => isNamed(decoded(id)) || isNamed(id));
}

/** The check's own requests on a route, after the first request on `after`. */
function asked(calls: Call[], { route, after }: { route: string; after?: string }): Call[] {
  const from = calls.findIndex((call) => call.route === after);
  return calls.filter((call, i) => call.direct && call.route === route && i > from);
}

type Side = [calls: Call[], on: { route: string; after?: string }];

/** The address that the patched check makes up, where the original asked for what it had just written or been given. */
export function madeUpAddress([sealed, was]: Side, [patched, is]: Side): string | undefined {
  const [before, now] = [asked(sealed, was), asked(patched, is)];
  const hasTheParameter = ({ url }: Call) =>
    before.flatMap(idsInQuery).some(([name]) => new URL(url).searchParams.has(name));
  const isLost =
    (is.route.includes('/:id') || now.every(hasTheParameter)) &&
    before.length > 0 &&
    before.every((call) => carriesOn(call, sealed)) &&
    !now.some((call) => carriesOn(call, patched));
  return isLost && now[0] ? now[0].url.slice(new URL(now[0].url).origin.length) : undefined;
}
