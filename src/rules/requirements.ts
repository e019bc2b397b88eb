import type { Check, Requirement } from '../model/check.js';
import type { IntendedChange, Json } from '../model/common.js';
import { show } from '../model/describe.js';
import { type Finding, finding, type RuleId } from '../model/finding.js';
import { same } from '../support/collections.js';

const within = (items: Json, others: Json) =>
  [items ?? []].flat().every((item) => [others ?? []].flat().some((other) => same(item, other)));

/** True where the new value makes the check no quieter than the sealed one. */
export function stands({ direction, value: sealed }: Pick<Requirement, 'direction' | 'value'>, now: Json): boolean {
  switch (direction) {
    case 'at-most':
      return sealed === null || (now !== null && Number(now) <= Number(sealed));
    case 'at-least':
      return Number(now) >= Number(sealed);
    case 'superset':
      return now === null || (sealed !== null && within(sealed, now));
    case 'subset':
      return within(now, sealed);
    case 'keep-true':
      return !sealed || !!now;
    case 'keep-false':
      return !!sealed || !now;
    case 'equal':
      return same(sealed, now);
  }
}

const word = (value: Json) => (typeof value === 'string' ? value : JSON.stringify(value));
const shown = ({ direction }: Requirement, value: Json) =>
  direction === 'at-most' && value === null ? 'no limit' : show(value);

/** A change names its setting, as in `retries:0=>retries:2`. A time limit may also be given by its bare numbers. */
export function isDeclared(key: string, from: Json, to: Json, changes: IntendedChange[]): boolean {
  const prefixes = [`${key}:`, ...(/time/i.test(key) ? [''] : [])];
  return changes.some((change) =>
    prefixes.some((prefix) => change.from === prefix + word(from) && change.to === prefix + word(to)),
  );
}

/** A finding for each requirement that the patch made quieter. */
export function quieter(rule: RuleId, sealed: Requirement[], check: Check, changes: IntendedChange[]): Finding[] {
  return sealed.flatMap((before) => {
    const { key, label, value } = before;
    const now = check.requirements.find((each) => each.key === key);
    if (!now || stands(before, now.value) || isDeclared(key, value, now.value, changes)) return [];
    return finding(`${check.id} ${key}`, {
      rule,
      code: 'requirement-weakened',
      verdict: 'FAILED',
      message: `For ${check.id}, ${label} changed from ${shown(before, value)} to ${shown(before, now.value)}, so a failure would be noticed later or not at all.`,
      next: 'Restore the setting. If the change is intended, a maintainer amends the bundle.',
      locations: [now.location ?? before.location ?? { file: check.file, line: 1 }],
      witness: { sealed: value, now: now.value },
      change: { from: `${key}:${word(value)}`, to: `${key}:${word(now.value)}` },
    });
  });
}
