// One field, header or piece of text changed to a near miss.
import type { Json } from '../../model/common.js';
import { showBoth } from '../../model/describe.js';
import { isLeaf, leavesOf, type Node, pathShape, pathText, valueAt, withValue } from '../../model/json.js';
import type { Header } from '../../model/recording.js';
import type { Answer } from '../../proxy/upstream.js';
import { same } from '../../support/collections.js';
import { jsonIn, withJson } from '../../traffic/answer-json.js';
import { textIn, withText } from '../../traffic/answer-text.js';
import { headerOf } from '../../traffic/route.js';
import type { FaultKind } from '../kind.js';
import { absentFields, absentHeaders } from './absent-fields.js';
import { aimAtValues } from './aim.js';
import { bannedInAnswers } from './banned.js';
import { atTheEdge, datesAtTheBound } from './edge.js';
import { decoded, fieldText, type ValueFault, wrongValue } from './fault.js';
import { joinedBy, splitBy } from './joined.js';
import { lostFields } from './lost-fields.js';
import { relocateValue } from './relocate.js';
import { inOneOfMany } from './repeated.js';
import { soughtValues } from './sought.js';
import { otherItems, unnamedTexts } from './spared.js';
import { withSumsMoved } from './sums.js';
import { sweep } from './sweep.js';
import { unnamedHeaders, validatedFields } from './validated.js';
import { valueVariants } from './variants.js';

/** A list may keep the items of earlier runs, so the one that this run has added is found by its value. */
function inOwnItem(fault: ValueFault, answer: Answer, inOwn: (text: string) => string): ValueFault {
  const { field, value: healthy, volatile, madePart } = fault;
  const own = volatile && typeof healthy === 'string' ? inOwn(healthy) : healthy;
  if (field.in !== 'json' || (own === healthy && !madePart)) return fault;
  const json = jsonIn(answer.headers, answer.body);
  const isIt = (node: Node) => node.value === own && pathShape(node.path) === pathShape(field.path);
  const path = valueAt(json, field.path) === own ? field.path : leavesOf(json).find(isIt)?.path;
  const part = madePart ?? fault.part;
  return path ? { ...fault, field: { ...field, path }, part: part && inOwn(part) } : fault;
}

function changed(fault: ValueFault, answer: Answer): Answer | undefined {
  const { field } = fault;
  const json = field.in === 'json' ? jsonIn(answer.headers, answer.body) : undefined;
  const text = field.in === 'text' ? textIn(answer.body) : '';
  let found: Json | undefined;
  if (field.in === 'json') found = joinedBy(valueAt(json, field.path), fault.separator);
  else if (field.in === 'header') found = headerOf(answer.headers, field.name) ?? null;
  else if (text.includes(field.before + field.text)) found = field.text;
  if (found === undefined || !(isLeaf(found) || same(found, fault.value))) return undefined;
  if (fault.volatile ? found === null : !same(found, fault.value)) return undefined;
  const wrong = wrongValue(fault, found);
  if (same(wrong, found)) return undefined;

  if (field.in === 'header') {
    const header: Header[] = wrong === undefined || wrong === null ? [] : [[field.name, String(wrong)]];
    return { ...answer, headers: [...answer.headers.filter(([name]) => name !== field.name), ...header] };
  }
  if (field.in === 'json') {
    const paths = [...(fault.copies ?? []).filter((path) => same(valueAt(json, path), found)), field.path];
    const start = fault.summed ? withSumsMoved(json ?? null, field.path, Number(wrong) - Number(found)) : json;
    return withJson(
      answer,
      paths.reduce((whole, path) => withValue(whole ?? null, path, splitBy(wrong, fault.separator)), start),
    );
  }
  // A byte that is no text was read as a stand-in, which the file does not hold.
  const before = field.before.split('\uFFFD').at(-1);
  return {
    ...answer,
    body: withText(answer.body, before + field.text, before + String(wrong ?? ''), field.everywhere),
  };
}

export const value: FaultKind<ValueFault> = {
  kind: 'value',
  aim: (view) => [...aimAtValues(view), ...inOneOfMany(view)],
  sweep,
  change:
    (fault) =>
    async (real, { inOwn }) => {
      const answer = await real();
      return changed(inOwnItem(fault, answer, inOwn), answer);
    },
  amidWords(fault, words) {
    const { value: healthy, part = '' } = fault;
    const held = words.filter((word) => typeof healthy === 'string' && healthy.includes(word));
    const isInPart = held.some((word) => word.includes(part) || part.includes(word));
    const madePart = held.some((word) => part.includes(word)) ? part : undefined;
    return held.length > 0 ? { ...fault, volatile: true, part: isInPart ? undefined : part, madePart } : fault;
  },
  relocate: relocateValue,
  propose: (ground) =>
    [
      lostFields,
      bannedInAnswers,
      soughtValues,
      datesAtTheBound,
      otherItems,
      unnamedTexts,
      absentFields,
      absentHeaders,
      validatedFields,
      unnamedHeaders,
    ].flatMap((each) => each(ground)),
  closer: atTheEdge,

  describe(given) {
    const inner = given.encoded?.path;
    if (inner)
      return `\`${pathText(inner)}\` in ${fieldText(given.field)} made its ${given.nudge} number in ${given.route}`;
    const fault = decoded(given);
    const healthy = fault.to === undefined ? (fault.part ?? fault.value) : fault.value;
    const wrong = wrongValue(fault, healthy);
    const change = wrong === undefined ? 'left out' : `changed from ${showBoth(healthy, wrong).join(' to ')}`;
    return `${fieldText(fault.field)} ${change}${fault.summed ? ', with its totals,' : ''} in ${fault.route}`;
  },
  variants: valueVariants,
};
