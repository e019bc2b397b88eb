// The constants that the original sends or types, and that the patched check changes or leaves out.
import { findRoutes, on, type Traffic } from '../../faults/find/routes.js';
import type { Files } from '../../model/common.js';
import type { Alignment, CodeChange } from '../../model/comparison.js';
import type { SealedStep } from '../../model/incident.js';
import type { Run } from '../../model/run.js';
import { describeStep, gestureOf, stepKey } from '../../model/steps.js';
import { basicCredentialIn } from '../../traffic/accounts.js';
import { type Call, isHealthy, isPage, isRefusal } from '../../traffic/calls.js';
import { describesTransfer, idsSent, type Sent, valuesSent } from '../../traffic/sent.js';
import { timesIn, timesSpelled } from '../sources/words.js';

export interface Trade {
  /** The field or the step that carries it. */
  where: string;
  from: string;
  /** Empty where it is left out or emptied. */
  to: string;
  /** For a value in a request. `refusal` is the status where that request is meant to be refused. */
  sent?: { old: Sent; route: string; refusal?: number };
  /** For a typed value, the selector of its control. */
  typedInto?: string;
}

const nameOf = ({ place, name }: Sent) => `${place} ${name}`;
const keyOf = (sent: Sent) => `${nameOf(sent)}=${sent.value}`;

function tradesAmong(traffic: Traffic, isChosen: (call: Call) => boolean): Trade[] {
  const [sealed, patched] = [traffic.sealed.filter(isChosen), traffic.patched.filter(isChosen)];
  const stillSent = new Set(patched.flatMap(valuesSent).map(keyOf));
  return [...findRoutes(traffic)].flatMap(([was, place]) => {
    const route = place.state === 'found' ? place.route : '';
    const now = on(patched, route).flatMap(valuesSent);
    const before = on(sealed, was).flatMap(valuesSent);
    const [names, known] = [new Set(before.map(nameOf)), new Set(before.map(keyOf))];
    // Where the request has gained a name, that may stand for the one that is gone.
    const onlyShrinks = now.length > 0 && now.every((each) => names.has(nameOf(each)));
    const successorsOf = (old: Sent, { direct }: Call) => {
      const namesakes = now.filter((each) => nameOf(each) === nameOf(old));
      const mayBeLeftOut = old.place === 'field' ? direct && !!old.path : old.name !== 'content-type';
      const isLeftOut = onlyShrinks && mayBeLeftOut && (namesakes.length === 0 || old.place === 'header');
      const others = namesakes.filter((each) => !known.has(keyOf(each))).map(({ value }) => value);
      return isLeftOut ? [...others, ''] : others;
    };
    const carrierOf = (old: Sent, value: string) =>
      on(patched, route).find((call) =>
        valuesSent(call)
          .map(keyOf)
          .includes(keyOf({ ...old, value })),
      );
    return on(sealed, was).flatMap((call) =>
      valuesSent(call)
        .filter((old) => !stillSent.has(keyOf(old)))
        .flatMap((old) =>
          successorsOf(old, call).map((to) => ({
            ...{ where: `\`${old.name}\` in ${route}`, from: old.value, to },
            sent: { old, route, refusal: [call, carrierOf(old, to)].find((each) => each && isRefusal(each))?.status },
          })),
        ),
    );
  });
}

/** A record that the original names in an address, and did not get as far as to ask for on the target. */
const tradesInPaths = (traffic: Traffic): Trade[] =>
  [...findRoutes(traffic)].flatMap(([was, place]) => {
    if (place.state !== 'found' || on(traffic.original, place.route).length > 0) return [];
    const { route } = place;
    const idsIn = (calls: Call[]) => calls.filter((call) => call.direct || isPage(call)).flatMap(idsSent);
    const [olds, news] = [idsIn(on(traffic.sealed, was).filter(isHealthy)), idsIn(on(traffic.patched, route))];
    const lacking = (some: Sent[], others: Sent[]) => some.filter((one) => !others.map(keyOf).includes(keyOf(one)));
    return lacking(olds, news).flatMap((old) =>
      lacking(news, olds)
        .filter(({ name }) => name === old.name)
        .map(({ value }) => ({ where: `the id in ${route}`, from: old.value, to: value, sent: { old, route } })),
    );
  });

/** A request that is meant to be refused is held to its own values, whatever the others send. */
export const tradesInRequests = (traffic: Traffic): Trade[] => [
  ...tradesAmong(traffic, isRefusal),
  ...[...new Set(traffic.sealed.filter(isRefusal).map(({ status }) => status))].flatMap((status) =>
    tradesAmong(traffic, (call) => isRefusal(call) && call.status === status),
  ),
  ...tradesAmong(traffic, () => true),
  ...tradesInPaths(traffic),
];

/** What is typed first into each control, and whether it is now left empty. */
export const tradesInSteps = ({ pairs }: Alignment, sealedSteps: SealedStep[], run: Run): Trade[] =>
  pairs.flatMap(({ sealed, now }) => {
    if (gestureOf(sealed) !== 'typing' || !now || !sealed.detail) return [];
    const last = (all: SealedStep[], like: SealedStep) =>
      all.findLast((each) => stepKey(each) === stepKey(like) && each.test === like.test)?.detail;
    const isEmptied = last(run.steps, now) === '' && !!last(sealedSteps, sealed);
    const to = isEmptied ? '' : now.detail;
    const isTraded = isEmptied || (!!to && to !== sealed.detail);
    return isTraded ? { where: describeStep(now), from: sealed.detail, to: to ?? '', typedInto: now.selector } : [];
  });

/** The keyboard names no control, so the texts that only one version types with it are paired in their order. */
export function tradesOnTheKeyboard({ pairs, added }: Alignment): Trade[] {
  const isTyped = ({ call }: SealedStep) => call === 'Page.keyboardType';
  const lost = pairs.flatMap(({ sealed, now }) => (now ? [] : sealed)).filter(isTyped);
  return added.filter(isTyped).flatMap(({ detail: to = '' }, i) => {
    const from = lost[i]?.detail;
    return from ? { where: 'what the keyboard types', from, to } : [];
  });
}

/** A text that only repeats itself is there for its length, which the sources spell in its place. */
export const isFiller = (text: string): boolean => /^(.{1,12}?)\1{9,}$/s.test(text);

const emptyTextsIn = (sources: Files, files: string[]) =>
  files.flatMap((file) => String(sources.get(file) ?? '').match(/''|""/g) ?? []).length;

/**
 * True where only a request that is meant to be refused has another value, however the sources work it out. Either the
 * old one was the same in two runs, or the new one holds a text of the patch's.
 */
export function isOtherRefusal({ from, to, sent }: Trade, traffic: Traffic, { words }: CodeChange): boolean {
  // Each client has its own ways to say who it is and what it takes.
  if (!sent?.refusal || !to || (describesTransfer(sent.old) && sent.old.name !== 'content-type')) return false;
  const valuesIn = (calls: Call[]) =>
    calls.flatMap(valuesSent).flatMap((each) => (nameOf(each) === nameOf(sent.old) ? each.value : []));
  // A sibling's one run stands for both.
  const again = traffic.original.filter((call) => isRefusal(call) && !traffic.sealed.includes(call));
  const spelled = `${to} ${basicCredentialIn(to)}`.split(/[ :]/);
  return (
    valuesIn(traffic.sealed.filter(isRefusal)).includes(from) &&
    !valuesIn([...traffic.original, ...traffic.patched.filter(isHealthy)]).includes(to) &&
    (valuesIn(again).includes(from) ||
      words.texts.some((text) => text && !words.known.includes(text) && [to, ...spelled].includes(text)))
  );
}

/** True where the patch itself takes one value out of the sources, and puts the other in, empties it or drops its name. */
export function isSpelledOut({ from, to, sent }: Trade, [before, after]: [Files, Files], files: string[]): boolean {
  const gain = (value: string, flags?: string) =>
    timesSpelled(value, after, files, flags) - timesSpelled(value, before, files, flags);
  if (!from) return false;
  // One of the two may be a part of the other, and is then spelled wherever that is.
  const ownGain = (value: string, other: string) => gain(value) - gain(other) * timesIn(other, value);
  if (to) return ownGain(from, to) < 0 && ownGain(to, from) > 0;
  return (
    !sent ||
    (gain(from) < 0 && (gain(sent.old.name, 'gi') < 0 || emptyTextsIn(after, files) > emptyTextsIn(before, files)))
  );
}
