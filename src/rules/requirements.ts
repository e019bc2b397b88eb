import type { Check, Requirement } from '../model/check.js';
import type { IntendedChange, Json } from '../model/common.js';
import { show } from '../model/describe.js';
import { type Finding, finding, type RuleId } from '../model/finding.js';
import { isObject } from '../model/json.js';
import { same } from '../support/collections.js';
import { withOrigin } from '../support/url.js';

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

/**
 * What the patched check is held to. A setting that comes from a variable is read again from the original, with
 * today's variables, unless the service's value was sealed. One that the base has made stricter since stays as strict.
 * What the bundle does not hold is read from its sources.
 */
export function heldRequirements(
  { requirements, source }: { requirements: Requirement[]; source: string },
  original: Check | undefined,
  base: Check | undefined,
): Requirement[] {
  const find = (list: Requirement[] | undefined, key: string) => list?.find((each) => each.key === key);
  const unsealed = (original ?? base)?.requirements.filter((row) => !row.uncertain && !find(requirements, row.key));
  const rated = [...requirements, ...(unsealed ?? [])].map((sealed) => {
    const held = (source === 'checkly' ? undefined : find(original?.requirements, sealed.key)) ?? sealed;
    const newer = find(base?.requirements, sealed.key);
    return newer && stands(held, newer.value) ? newer : held;
  });
  // A question is asked of the patch that raises it, and not again of those that follow.
  return [...rated, ...((base ?? original)?.requirements.filter(({ uncertain }) => uncertain) ?? [])];
}

/** An address of the last good deployment stands for the target's, unless the patched check still writes it out. */
export const atTarget = (held: Requirement[], patched: Check | undefined, from: string | null, to: string) =>
  held.map((row) =>
    patched?.requirements.some(({ key, value }) => key === row.key && same(value, row.value))
      ? row
      : withOrigin(row, from, to),
  );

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

/** A question for each changed property. Values may be secrets, so only their place is shown. */
function questions(rule: RuleId, check: Check, before: Requirement, now: Requirement): Finding[] {
  const [had, has] = [before.value, now.value];
  const changed: [name: string, value: Json | undefined][] =
    isObject(had) && isObject(has)
      ? Object.keys({ ...had, ...has }).flatMap((name) => (same(had[name], has[name]) ? [] : [[name, has[name]]]))
      : [[before.key, has]];
  return changed.map(([name, value]) =>
    // With the value in the id, a waiver allows this change and no other.
    finding(`${check.id} ${before.key} ${name} ${JSON.stringify(value)}`, {
      rule,
      code: 'setting-not-evaluable',
      verdict: 'UNCERTAIN',
      message: `For ${check.id}, the patch ${value === undefined ? 'removes' : 'changes'} \`${name}\` of ${before.label}. Checkly would deploy that, and no run here shows what it does.`,
      question: `Does ${check.id} still fail and alert as before, after this change to \`${name}\`?`,
      next: 'Restore the setting, or have a maintainer waive this finding.',
      locations: [now.places?.[name] ?? now.location ?? { file: check.file, line: 1 }],
    }),
  );
}

/** A finding for each requirement that the patch made quieter, or may have. */
export function quieter(rule: RuleId, sealed: Requirement[], check: Check, changes: IntendedChange[]): Finding[] {
  return sealed.flatMap((before) => {
    const { key, label, value } = before;
    const now = check.requirements.find((each) => each.key === key);
    if (!now || stands(before, now.value) || isDeclared(key, value, now.value, changes)) return [];
    if (before.uncertain) return questions(rule, check, before, now);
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
