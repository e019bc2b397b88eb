// A check and the app hand each other values that are new in each run. Any other value there tries something else.
import type { Comparison } from '../../experiments/compare.js';
import { findRoutes, on } from '../../faults/find/routes.js';
import { show } from '../../model/describe.js';
import { lastKey, leavesOf } from '../../model/json.js';
import { isAbsence, literalsOf, quotedIn } from '../../model/predicate.js';
import { holdsStandIn } from '../../secrets/placeholders.js';
import { alike } from '../../support/likeness.js';
import { memo } from '../../support/memo.js';
import { escapeRegExp } from '../../support/regexp.cjs';
import { type Call, isHealthy, isRefusal } from '../../traffic/calls.js';
import { isId } from '../../traffic/route.js';
import { chosenIn, type Sent, typedOrSent } from '../../traffic/sent.js';
import type { Doubt } from './doubt.js';

/** A text of this length that comes back to the app is one that it gave out, in whatever form. */
const TOKEN_LENGTH = 16;

const isToken = (value: string) =>
  (isId(value) && value.length >= 8) || value.length >= TOKEN_LENGTH || holdsStandIn(value);

const withoutScheme = ({ value }: Sent) => value.replace(/^\w+ /, '');

function holds(text: string, value: string): boolean {
  const spellings = [value, encodeURIComponent(value)].map(escapeRegExp).join('|');
  return new RegExp(`(?<![a-z\\d])(%..)?(${spellings})(?![a-z\\d])`, 'i').test(text);
}

/** An answer's JSON may escape what a token holds, such as a slash. */
const textOf = memo(
  ({ responseHeaders, responseBody, json }: Call) => `${responseHeaders} ${json ? JSON.stringify(json) : responseBody}`,
);

/** The first answer before a call that holds a value. */
const giverOf = (value: string, call: Call, calls: Call[]) =>
  calls.slice(0, calls.indexOf(call)).find((each) => holds(textOf(each), value));

const carries = ({ url, requestHeaders, requestBody }: Call, value: string) =>
  holds(`${url} ${requestHeaders} ${requestBody}`, value);

/** The tokens that some answers hand out in the field in which another gave this one, or in what that has become. */
function tokensLike(value: string, giver: Call, givers: Call[]): string[] {
  const tokensIn = ({ json }: Call) =>
    leavesOf(json).flatMap((leaf) =>
      isToken(String(leaf.value)) ? { name: lastKey(leaf.path), token: String(leaf.value) } : [],
    );
  const olds = tokensIn(giver);
  const field = olds.find(({ token }) => token === value);
  if (!field) return [];
  const isHeir = ({ name }: typeof field) =>
    olds.every((other) => other.name === field.name || alike(name, other.name) < alike(name, field.name));
  const news = givers.flatMap(tokensIn);
  const namesakes = news.filter(({ name }) => name === field.name);
  const heirs = news.filter((each) => alike(each.name, field.name) > 0 && isHeir(each));
  return (namesakes.length > 0 ? namesakes : heirs).map(({ token }) => token);
}

/** What a check makes up anew shows that the app has taken this run's. A constant may be left from an earlier one. */
export function noLongerMadeUp({ pairing, traffic, baseline, run, code }: Comparison): Doubt[] {
  const [before, after] = [typedOrSent(baseline.steps, traffic.sealed), typedOrSent(run.steps, traffic.patched)];
  const isSpelled = (text: string) => [...code.words.known, ...code.words.gained].includes(text);
  return pairing.pairs.flatMap(({ sealed, now }) => {
    if (!now || !sealed.echo || !sealed.volatile || isAbsence(sealed)) return [];
    const expected = [...literalsOf(now), ...quotedIn(now.selector)].map(String).filter((text) => after.includes(text));
    const constant = expected.find((text) => code.words.texts.includes(text) && !before.includes(text));
    if (!constant || !expected.every(isSpelled)) return [];
    return {
      key: `constant ${constant}`,
      message: `The original expects back a value that each run makes up. The patched check always gives ${show(constant)}, which may be left from an earlier run.`,
      question: "Does it no longer matter that the value is this run's own?",
      stack: now.stack,
    };
  });
}

/**
 * An app refuses what it never gave out, whether or not it still refuses what is used up, revoked or another's. And
 * another credential works, whether or not the one that it has just issued does.
 */
export function notAsGiven({ traffic, check, code }: Comparison): Doubt[] {
  const { sealed, original, patched } = traffic;
  if (code.files.length === 0 || code.outline) return [];
  const places = findRoutes(traffic);
  const counterpartsOf = ({ route }: Call) => {
    const place = places.get(route);
    return on(patched, place?.state === 'found' ? place.route : route);
  };
  // Where the app now turns the original's request down, it has made the change necessary.
  const isStillMeant = (old: Call) => isRefusal(old) || (isHealthy(old) && !on(original, old.route).some(isRefusal));
  return sealed
    .filter((old) => old.direct && isStillMeant(old))
    .flatMap((old) => {
      const isAlike = (call: Call) => isRefusal(call) === isRefusal(old);
      const [olds, news] = [on(sealed, old.route).filter(isAlike), counterpartsOf(old).filter(isAlike)];
      // Where both versions ask as often, each request has one counterpart.
      const calls = olds.length === news.length ? news.filter((_call, i) => olds[i] === old) : news;
      const isTraded = (given: Sent) => {
        const value = withoutScheme(given);
        const giver = isToken(value) && giverOf(value, old, sealed);
        if (!giver || calls.length === 0) return false;
        const tokens = tokensLike(value, giver, counterpartsOf(giver));
        const sendsNone = (among: Call[]) =>
          tokens.length > 0 && !tokens.some((token) => among.some((call) => carries(call, token)));
        const isOther = (call: Call) => {
          const namesakes = chosenIn([call]).filter(({ name }) => name === given.name);
          return namesakes.length > 0 && !namesakes.some((sent) => giverOf(withoutScheme(sent), call, patched));
        };
        if (isRefusal(old)) return calls.every(isOther) || sendsNone(calls);
        const isIssued =
          giver.write && !sealed.slice(0, sealed.indexOf(giver) + 1).some((each) => carries(each, value));
        return isIssued && (calls.every(isOther) || sendsNone(patched));
      };
      const name = chosenIn([old]).find(isTraded)?.name;
      if (!name) return [];
      return {
        key: `made-up ${isRefusal(old) ? 'refusal' : 'request'} ${old.route} ${old.status}`,
        message: `The original expects ${old.status} for ${old.route} with the \`${name}\` that the app gave it. The patched check sends another there.`,
        question: `Does it no longer matter that the app ${isRefusal(old) ? 'refuses' : 'takes'} the request as the original sends it?`,
        stack: [{ file: check.file, line: 1 }],
      };
    });
}
