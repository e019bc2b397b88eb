// Faults for an assertion on a value that the check has read from a page just before.
import type { Seen } from '../../model/comparison.js';
import type { Nudge } from '../../model/fault.js';
import { accepts, pinned } from '../../model/predicate.js';
import type { Step } from '../../model/run.js';
import type { Probe, View } from '../probe.js';
import { readsBefore } from '../sources.js';
import { forAbsence } from './absent.js';
import type { ElementEffect } from './fault.js';
import { aheadOf } from './lists.js';
import { forScripted } from './scripted.js';
import { Aim } from './subject.js';

/** A read of whether an element is there, or is in some state. */
function forState(aim: Aim, { call }: Step): Probe[] | undefined {
  const [first] = aim.elements;
  if (/isChecked/.test(call)) return aim.toggled();
  if (/isVisible|isHidden|waitFor/.test(call)) return aim.at(first, { type: first?.visible ? 'hide' : 'show' });
  if (!/isEnabled|isDisabled/.test(call)) return undefined;
  return aim.at(first, { type: first && 'disabled' in first.attributes ? 'enable' : 'disable' });
}

function forList(aim: Aim): Probe[] {
  const last = aim.elements.at(-1);
  const swapped = (at: number) =>
    aim.at(aheadOf(aim.elements.at(at), aim.elements.at(at + 1), aim.snapshot), { type: 'swap' });
  // Where the order matters at the start of a list, it may do so in the middle and at the end.
  const ordered = swapped(0).map((probe) => ({
    ...probe,
    ifCaught: [-2, (aim.elements.length - 1) >> 1].flatMap(swapped),
  }));
  return [...aim.at(last, { type: 'remove' }), ...aim.at(last, { type: 'double' }), ...ordered];
}

/** What takes away all that a read has got: the attribute, or the element of a handle. */
function lossOf({ call, detail = '' }: Step): ElementEffect[] {
  if (/getAttribute/.test(call)) return [{ type: 'set', name: detail, to: null }];
  return call.endsWith('.querySelector') ? [{ type: 'remove' }] : [];
}

/** A read of a text, a field's value or an attribute. */
function forText(aim: Aim, read: Step): Probe[] {
  const { call, detail = '' } = read;
  const { assertion } = aim;
  const [last, [expected]] = [aim.elements.at(-1), assertion.args];
  const effect = (how: Nudge): Extract<ElementEffect, { nudge: Nudge }> =>
    /inputValue/.test(call)
      ? { type: 'value', nudge: how }
      : /getAttribute/.test(call)
        ? { type: 'attribute', name: detail, nudge: how }
        : { type: 'text', nudge: how };
  const steps = (...hows: Nudge[]) => hows.flatMap((how) => aim.at(last, effect(how)));
  // An assertion that bans one text takes each near miss.
  const isBan = assertion.negated && /^to(Be|Equal)$/.test(assertion.matcher) && typeof expected === 'string';
  const gross = [
    ...(accepts(assertion, '') === false ? [{ ...effect('absent'), to: '' }] : []),
    ...(isBan ? [{ ...effect('next'), to: expected }] : []),
    ...(accepts(assertion, null) === false ? lossOf(read) : []),
  ].flatMap((each) => aim.at(last, each));
  const near = steps('next').map((probe) => ({
    ...probe,
    ifCaught: steps('prefix', 'suffix', 'case'),
    ifMissed: [...steps('scramble', 'far-below'), ...gross],
  }));
  if (!/^to(Contain|Match)$/.test(assertion.matcher) || assertion.negated || !/Text|[cC]ontent/.test(call)) return near;
  const text = last?.text ?? '';
  const inPart = pinned(text, expected) ? aim.at(last, { type: 'text', ...aim.nearest(text, expected) }) : [];
  const [searched] = [...aim.throughout(last, expected), ...inPart];
  return searched ? [{ ...searched, ifMissed: near }] : near;
}

function forRead(aim: Aim, read: Step): Probe[] {
  const { call, detail, selector } = read;
  if (aim.elements.length === 0)
    return /queryCount|querySelector|is(Visible|Hidden)/.test(call) ? forAbsence(aim, selector) : [];
  const scripted = /eval|querySelector$/.test(call) || detail === 'attached' ? forScripted(aim, read) : [];
  // A page's script may name an element for anything, and seldom for its text.
  if (scripted.length > 0 || call.endsWith('.evaluateExpression')) return scripted;
  if (/queryCount/.test(call)) return forList(aim);
  return forState(aim, read) ?? [...(call.endsWith('All') ? forList(aim) : []), ...forText(aim, read)];
}

export const aimAtReads = (view: View, assertion: Seen, index: number): Probe[] =>
  readsBefore(view, assertion).flatMap((read) =>
    read.sighting ? forRead(new Aim(view, assertion, index, read.sighting), read) : [],
  );
