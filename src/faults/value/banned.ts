// A text that an assertion bans, put into the answer that it read.
import { leavesOf } from '../../model/json.js';
import { literalsOf } from '../../model/predicate.js';
import { same } from '../../support/collections.js';
import { textIn } from '../../traffic/answer-text.js';
import { bansIn } from '../bans.js';
import { on } from '../find/routes.js';
import { type Ground, type Relocated, tentative } from '../ground.js';
import type { Field, ValueFault } from './fault.js';
import { relocateValue } from './relocate.js';

/** Of a long answer, so many texts at each end are looked for on the target. */
const ENDS = 20;

/** In a tag, the text goes among the attributes. */
const holding = (piece: string, text: string) =>
  /^<.*>$/s.test(piece) ? `${piece.slice(0, -1)} ${text}>` : `${piece} ${text}`;

export const bannedInAnswers = (ground: Ground): Relocated[] =>
  bansIn(ground).flatMap(({ sealed, read, banned, likeliest, required }) => {
    const call = on(ground.traffic.sealed, sealed.after ?? '').at(-1);
    if (!call) return [];
    const lines = call.json === undefined ? textIn(call.responseBody).split(/\r?\n|(?<=>)|(?=<)/) : [];
    const pieces: { field: Field; value: unknown }[] = [
      ...leavesOf(call.json).map(({ path, value }) => ({ field: { in: 'json', path } as const, value })),
      ...lines.map((text) => ({ field: { in: 'text', text, before: '' } as const, value: text })),
      ...call.responseHeaders.flatMap(([name, value]) =>
        value === read ? { field: { in: 'header', name } as const, value } : [],
      ),
    ];
    // Where another assertion would catch the change, nothing is shown of this one.
    const { assertions, faults: sealedFaults } = ground.baseline;
    const others = sealedFaults.filter(({ assertion }) => assertion !== required.assertion);
    const asked = assertions.flatMap((each) => (each.after === sealed.after && !each.negated ? literalsOf(each) : []));
    const isWatched = (field: Field) =>
      others.some(({ fault }) => fault.kind === 'value' && same(fault.field, field)) ||
      (field.in === 'text' && asked.some((text) => String(text).includes(field.text)));
    const faults = pieces.flatMap(({ field, value }): (ValueFault & { value: string })[] =>
      typeof value === 'string' && /\w/.test(value) && read.includes(value) && (value === read || !isWatched(field))
        ? [{ kind: 'value', route: call.route, field, value, nudge: 'next' }]
        : [],
    );
    const placed = (fault: ValueFault) => relocateValue(tentative(fault, required).required, fault, ground);
    const isIntact = (each: Relocated) => each.state === 'found' && !each.changed;
    const steady = [...faults.slice(0, -ENDS).slice(0, ENDS), ...faults.slice(-ENDS)].filter((each) =>
      isIntact(placed(each)),
    );
    return likeliest(steady, ({ value }) => value).flatMap((fault) =>
      banned.map((text) => placed({ ...fault, to: holding(fault.value, text) })),
    );
  });
