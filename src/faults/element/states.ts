// Faults for a state that no text shows: the focus, a style, a property, or a class or value that must be gone.
import type { Json } from '../../model/common.js';
import { isLeaf } from '../../model/json.js';
import { accepts, canonical, regexOf, samplesOf } from '../../model/predicate.js';
import { nudge } from '../nudge.js';
import { inTurn, type Probe } from '../probe.js';
import type { ElementEffect } from './fault.js';
import { type Aim, beginningAt, lastAction } from './subject.js';

/** The attribute that names the element whose text a matcher reads. */
const REFERENCES: Record<string, string> = {
  toHaveAccessibleName: 'aria-labelledby',
  toHaveAccessibleDescription: 'aria-describedby',
  toHaveAccessibleErrorMessage: 'aria-errormessage',
};

const sampleOf = (expected: Json | undefined): string | undefined =>
  typeof expected === 'string' ? expected : regexOf(expected) && samplesOf(regexOf(expected)?.source ?? '')[0];

/** Puts back what an assertion bans. */
function forBan(aim: Aim): Probe[] {
  const { matcher, args } = canonical(aim.assertion);
  const [[element], banned, second] = [aim.elements, sampleOf(args[0]), sampleOf(args[1])];
  if (
    matcher === 'toBeEnabled' &&
    element?.attributes['aria-disabled'] === 'true' &&
    !('disabled' in element.attributes)
  )
    return aim.at(element, { type: 'set', name: 'aria-disabled', to: 'false' });
  if (banned === undefined) return [];
  switch (matcher) {
    case 'toHaveClass':
    case 'toContainClass': {
      const isWhole = matcher === 'toHaveClass' && !regexOf(args[0]);
      return aim.at(element, isWhole ? { type: 'set', name: 'class', to: banned } : { type: 'classify', to: banned });
    }
    case 'toHaveAttribute':
      return aim.at(element, { type: 'set', name: banned, to: second ?? 'true' });
    case 'toHaveCSS':
      return second ? aim.at(element, { type: 'style', name: banned, to: second }) : [];
    case 'toHaveValue':
      return aim.at(element, { type: 'value', nudge: 'next', to: banned });
    case 'toHaveURL': {
      const left = aim.view.run.snapshots.findLast(({ url }) => accepts(aim.assertion, url) === false)?.url ?? banned;
      return aim.onPage({ type: 'url', nudge: 'next', to: left.replace(/^\w+:\/\/[^/]*/, '') }, aim.snapshot?.url);
    }
    default:
      return [];
  }
}

export function forState(aim: Aim): Probe[] {
  const { matcher, negated, args } = canonical(aim.assertion);
  const [[element], name, expected] = [aim.elements, String(args[0]), args[1]];
  if (negated) return forBan(aim);
  const action = lastAction(aim.view, aim.assertion);
  const lately = (effect: ElementEffect) =>
    aim.at(element, effect).map((probe) => (action ? beginningAt(action, probe) : probe));
  if (matcher === 'toBeFocused') return lately({ type: 'blur' });
  if (/^to(BeEmpty|HaveValue)$/.test(matcher) && element?.value === '')
    return lately({ type: 'value', nudge: 'next', to: 'Unexpected' });
  if (matcher === 'toHaveAttribute' && args.length === 1) return aim.at(element, { type: 'set', name, to: null });
  if (matcher === 'toHaveCSS') {
    // Which of these a property takes, and which of them change it, only the browser knows.
    const near = typeof expected === 'string' && /\d/.test(expected) ? [String(nudge(expected, 'next'))] : [];
    const others = [...near, 'initial', 'none', '0'].filter((each) => each !== expected);
    return inTurn(others.flatMap((to) => aim.at(element, { type: 'style', name, to })));
  }
  if (matcher === 'toHaveJSProperty' && expected !== undefined && isLeaf(expected))
    return aim.at(element, { type: 'property', name, to: nudge(expected, 'next') ?? null });
  const ids = element?.attributes[REFERENCES[matcher] ?? '']?.split(' ') ?? [];
  const source = aim.snapshot?.elements.find(({ attributes: { id = '' }, text }) => text && ids.includes(id));
  return source ? aim.at(source, { type: 'text', ...aim.nearest(source.text, args[0]) }) : [];
}
