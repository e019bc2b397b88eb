// Faults for a state that no text shows: the focus, a style, a property, or a class or value that must be gone.
import type { Json } from '../../model/common.js';
import { isLeaf } from '../../model/json.js';
import { accepts, canonical, regexOf, samplesOf } from '../../model/predicate.js';
import { pathOf } from '../../traffic/route.js';
import { nudge } from '../nudge.js';
import { inTurn, type Probe } from '../probe.js';
import type { ElementEffect } from './fault.js';
import type { Aim } from './subject.js';

/** The attribute that names the element whose text a matcher reads. */
const REFERENCES: Record<string, string> = {
  toHaveAccessibleName: 'aria-labelledby',
  toHaveAccessibleDescription: 'aria-describedby',
  toHaveAccessibleErrorMessage: 'aria-errormessage',
};

/** Each alternative of a pattern is a ban of its own. */
function bannedBy(expected: Json | undefined): string[] {
  if (typeof expected === 'string') return [expected];
  const pattern = regexOf(expected);
  return pattern ? samplesOf(pattern.source) : [];
}

/** Puts back each thing that an assertion bans. */
function forBan(aim: Aim): Probe[] {
  const { matcher, args } = canonical(aim.assertion);
  const [[element], name, banned, values] = [aim.elements, String(args[0]), bannedBy(args[0]), bannedBy(args[1])];
  const each = (all: string[], effect: (to: string) => ElementEffect) =>
    all.flatMap((to) => aim.at(element, effect(to)));
  switch (matcher) {
    case 'toBeEnabled': {
      const isOnlySaid = element?.attributes['aria-disabled'] === 'true' && !('disabled' in element.attributes);
      return isOnlySaid ? aim.at(element, { type: 'set', name: 'aria-disabled', to: 'false' }) : [];
    }
    case 'toHaveClass':
    case 'toContainClass': {
      const isWhole = matcher === 'toHaveClass' && !regexOf(args[0]);
      return each(banned, (to) => (isWhole ? { type: 'set', name: 'class', to } : { type: 'classify', to }));
    }
    case 'toHaveAttribute':
      return each(values.length > 0 ? values : ['', 'true'], (to) => ({ type: 'set', name, to }));
    case 'toHaveCSS':
      return each(values, (to) => ({ type: 'style', name, to }));
    case 'toHaveValue':
      return each(banned, (to) => ({ type: 'value', nudge: 'next', to }));
    case 'toHaveURL': {
      const left = aim.view.run.snapshots.findLast(({ url }) => accepts(aim.assertion, url) === false)?.url;
      const paths = [left ?? [], banned].flat().map((url) => pathOf(url).replace(/^\/?/, '/'));
      const isPattern = !!regexOf(args[0]);
      return [...new Set([...paths, ...(isPattern ? [`${paths[0]}?from=here`] : [])])].flatMap((to) =>
        aim.onPage({ type: 'url', nudge: 'next', to }, aim.snapshot?.url),
      );
    }
    default:
      return [];
  }
}

/** Which of these a property takes, and which of them change it, only the browser knows. */
export function otherStyles(healthy: Json | undefined): string[] {
  const near = typeof healthy === 'string' && /\d/.test(healthy) ? [String(nudge(healthy, 'next'))] : [];
  return [...near, 'initial', 'none', '0'].filter((each) => each !== healthy);
}

export function forState(aim: Aim): Probe[] {
  const { matcher, negated, args } = canonical(aim.assertion);
  const [[element], name, expected] = [aim.elements, String(args[0]), args[1]];
  if (negated) return forBan(aim);
  if (matcher === 'toBeFocused') return aim.lately({ type: 'blur' });
  if (/^to(BeEmpty|HaveValue)$/.test(matcher) && element?.value === '')
    return aim.lately({ type: 'value', nudge: 'next', to: 'Unexpected' });
  if (matcher === 'toHaveAttribute' && args.length === 1) return aim.at(element, { type: 'set', name, to: null });
  if (matcher === 'toHaveCSS')
    return inTurn(otherStyles(expected).flatMap((to) => aim.at(element, { type: 'style', name, to })));
  if (matcher === 'toHaveJSProperty' && expected !== undefined && isLeaf(expected))
    return aim.at(element, { type: 'property', name, to: nudge(expected, 'next') ?? null });
  const ids = element?.attributes[REFERENCES[matcher] ?? '']?.split(' ') ?? [];
  const source = aim.snapshot?.elements.find(({ attributes: { id = '' }, text }) => text && ids.includes(id));
  return source ? aim.at(source, { type: 'text', ...aim.nearest(source.text, args[0]) }) : [];
}
