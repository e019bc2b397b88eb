// A check's own request may get the same answer as before for another reason.
import type { Comparison } from '../../experiments/compare.js';
import { on } from '../../faults/find/routes.js';
import { describeAssertion, show } from '../../model/describe.js';
import { valueAt } from '../../model/json.js';
import { same } from '../../support/collections.js';
import { type Call, fieldsSent, isHealthy, isRefusal } from '../../traffic/calls.js';
import { chosenIn, type Sent } from '../../traffic/sent.js';
import type { Doubt } from './doubt.js';

/** A request that lacks more is refused for that, whether or not the app still refuses what the original tried. */
function barerRefusals({ traffic: { sealed, patched }, check }: Comparison): Doubt[] {
  // A bundle keeps no `content-length`.
  const namesOf = (call: Call) =>
    [...call.requestHeaders, ...fieldsSent(call)].flatMap(([name]) => (name === 'content-length' ? [] : name));
  const inUse = new Set(patched.flatMap(namesOf));
  return sealed.filter(isRefusal).flatMap((old) => {
    const was = namesOf(old).filter((name) => inUse.has(name));
    const refusals = on(patched, old.route)
      .filter(({ status }) => status === old.status)
      .map(namesOf);
    const lostIn = (names: string[]) => was.find((name) => !names.includes(name));
    const isBarer = (names: string[]) => lostIn(names) && names.every((name) => was.includes(name));
    if (!refusals[0] || !refusals.every(isBarer)) return [];
    return {
      key: `refusal ${old.route} ${old.status}`,
      message: `The original expects ${old.status} for ${old.route} with \`${lostIn(refusals[0])}\`. The patched check leaves that out, which may be all that it is refused for.`,
      question: 'Does it no longer matter that the app refuses the request as the original sends it?',
      stack: [{ file: check.file, line: 1 }],
    };
  });
}

/** A request that is refused alike without a new value does not need it, and may now be refused for that alone. */
function fullerRefusals({ traffic: { sealed, original, patched }, check, code }: Comparison): Doubt[] {
  // What a shared file gains, other checks may need. So may the requests of this one that succeed.
  if (!code.files.includes(check.file) || code.outline) return [];
  const namesIn = (calls: Call[]) => chosenIn(calls).flatMap(({ place, name }) => (place === 'cookie' ? [] : name));
  const isNewlyCommon = (name: string) =>
    namesIn(patched.filter(isHealthy)).includes(name) && !namesIn(sealed.filter(isHealthy)).includes(name);
  return sealed.filter(isRefusal).flatMap((old) => {
    const alike = (calls: Call[]) => on(calls, old.route).filter(({ status }) => status === old.status);
    const keepsAll = (call: Call) => namesIn([old]).every((name) => namesIn([call]).includes(name));
    const addedIn = (call: Call) =>
      keepsAll(call) && namesIn([call]).find((name) => !namesIn([old]).includes(name) && !isNewlyCommon(name));
    const added = alike(patched).map(addedIn);
    const isNeeded = on(original, old.route).length > 0 && alike(original).length === 0;
    if (!added[0] || !added.every(Boolean) || isNeeded) return [];
    return {
      key: `refusal ${old.route} ${old.status}`,
      message: `The original expects ${old.status} for ${old.route} without \`${added[0]}\`. The patched check adds that, which may be all that it is refused for.`,
      question: 'Does it no longer matter that the app refuses the request as the original sends it?',
      stack: [{ file: check.file, line: 1 }],
    };
  });
}

/** A check that newly sends the very value that it expects back may get it whether or not the app knows it. */
function sentAndExpected({ traffic: { sealed, original, patched }, faults, code, check }: Comparison): Doubt[] {
  return faults.flatMap((each) => {
    if (each.state !== 'found' || each.required.tentative || each.fault.kind !== 'value') return [];
    const { route, value, field } = each.fault;
    const known = chosenIn(on(sealed, route)).flatMap((sent) => [sent.name, sent.value]);
    const isNew = (sent: Sent) => sent.value === value && !known.includes(sent.name) && !known.includes(sent.value);
    const sent = chosenIn(on(patched, route).filter(({ direct }) => direct)).find(isNew);
    const comesWithout =
      field.in === 'json' && on(original, route).some(({ json }) => valueAt(json, field.path) === value);
    if (!sent || !comesWithout || !code.words.gained.includes(sent.value)) return [];
    return {
      key: `sends ${route} ${sent.name}`,
      message: `The patched check sends ${show(value)} as the new \`${sent.name}\` of ${route}, and expects it back. The original gets it without that.`,
      question: 'Does it no longer matter whether the app gives that by itself?',
      stack: [{ file: check.file, line: 1 }],
    };
  });
}

/** A search that is to find nothing does so all the sooner for more words, and its healthy answer cannot show that. */
function narrowerSearches({ pairing, traffic, run, code }: Comparison): Doubt[] {
  return pairing.pairs.flatMap(({ now }) => {
    if (now?.subject !== 'value' || !(same(now.received, []) || now.received === 0)) return [];
    const read = traffic.patched.findLast(({ direct, startMs }) => direct && run.startedAt + startMs <= now.at);
    const others = on(traffic.patched, read?.route ?? '').flatMap(fieldsSent);
    const isNarrowed = ([name, value]: [string, string]) =>
      code.words.texts.some(
        (text) => value.includes(text) && others.some((each) => same(each, [name, value.replace(text, '')])),
      );
    const [name, value] = (read && fieldsSent(read).find(isNarrowed)) ?? [];
    if (!name) return [];
    return {
      key: `narrower ${read?.route} ${name}`,
      message: `${describeAssertion(now)} now follows a search with more in \`${name}\`: ${show(value)}.`,
      question: 'Does it no longer matter what the wider search finds?',
      stack: now.stack,
    };
  });
}

export const IN_REQUESTS = [barerRefusals, fullerRefusals, sentAndExpected, narrowerSearches];
