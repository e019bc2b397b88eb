import type { IntendedChange } from '../../model/common.js';
import type { Claim } from '../interpret/model.js';
import { isAmbient, primitiveOf, show, sourcesOf, stringOf, toData, type Value } from '../interpret/values.js';
import { type Draft, gravity, quoted } from './draft.js';
import { describeSource, type Regression, regression, type Standing } from './standing.js';
import { implies, isExact, isWeaker, sameCheck, sameSubject, withChanges } from './strength.js';

/** The search for what became of one assertion, among the assertions that are new. */
export interface Search {
  old: Standing;
  /** Those that are new in its own test, and in tests that may have taken over from it. */
  near: Standing[];
  /** Those that are new anywhere. */
  far: Standing[];
  /** Those that already stand in for another. */
  taken: Set<Standing>;
  intended: IntendedChange[];
  /** True where the change also touches code that is not part of any check. */
  touchesApp: boolean;
}

/** What stands in for an assertion, and what there is to say about that. */
export interface Succession {
  now: Standing;
  draft?: Draft;
}

export function about(old: Standing, now: Standing | undefined, { code, verdict, what, location }: Regression): Draft {
  const { text, location: place } = old.assertion;
  const isElsewhere = now && now.assertion.location !== location;
  return {
    code,
    verdict,
    subject: `${place.file} ${text}`,
    message: `${quoted(text)} ${what}.`,
    locations: isElsewhere ? [now.assertion.location, location] : [location],
    sealed: text,
    now: now?.assertion.text,
    entries: [old.test.entry],
  };
}

/** Whether what ails `now` is proven to have been done to `old`, and is not a mistaken pairing or a misread helper. */
function isProven(old: Standing, now: Standing): boolean {
  const [was, is] = [old.assertion, now.assertion];
  const isFolded = sourcesOf([is.claim.subject, is.claim.expected]).length === 0;
  if (isFolded && was.text === is.text) return false;
  const isFlag = /^(true|false)$/.test(show(was.claim.expected));
  return !is.implicit && (sameSubject(was.claim, is.claim) || was.text === is.text || !isFlag);
}

function succession(old: Standing, now: Standing, otherwise?: Omit<Regression, 'location'>): Succession {
  const seen = regression(old, now);
  const worse = seen?.verdict === 'FAILED' && !isProven(old, now) ? { ...seen, verdict: 'UNCERTAIN' as const } : seen;
  const own = otherwise && { ...otherwise, location: now.assertion.location };
  const found = gravity(own) > gravity(worse) ? own : worse;
  return { now, draft: found && about(old, now, found) };
}

/** Of several candidates, the one that is most able to fail. */
function soundest(old: Standing, candidates: Standing[]): Standing | undefined {
  return candidates.toSorted((a, b) => gravity(regression(old, a)) - gravity(regression(old, b)))[0];
}

const formsOf = ({ old, intended }: Search): Claim[] =>
  intended.length > 0 ? [old.assertion.claim, withChanges(old.assertion.claim, intended)] : [old.assertion.claim];
const isFree = ({ taken }: Search, now: Standing) => !taken.has(now) && now.assertion.implicit !== 'action';
const shown = (now: Standing) => quoted(now.assertion.text);

/** The same claim or a stronger one, wherever it went. */
function kept(search: Search): Succession | undefined {
  const { old, near, far } = search;
  const forms = formsOf(search);
  const says = (now: Standing) => forms.some((claim) => implies(now.assertion.claim, claim));
  const sound = far.filter((now) => says(now) && !now.assertion.implicit && !regression(old, now));
  const own = near.filter((now) => says(now) && (!now.assertion.implicit || !regression(old, now)));
  // A copy in an unrelated test does not excuse what was done to the assertion in its own.
  const now =
    soundest(old, own) ??
    (near.some((each) => isWeaker(old.assertion.claim, each.assertion.claim)) ? undefined : sound[0]);
  return now && succession(old, now);
}

function weakened(search: Search): Succession | undefined {
  const { old, near } = search;
  const free = near.filter((now) => isFree(search, now));
  const forms = formsOf(search);
  const now = free.find((each) => forms.some((claim) => isWeaker(claim, each.assertion.claim)));
  if (!now) return undefined;
  // Other new assertions may make up the difference, as two bounds do for one value.
  const { subject, expected } = old.assertion.claim;
  const value = show(expected).replace(/^"|"$/g, '');
  const helps = (other: Standing) => {
    const text = show(other.assertion.claim.subject) + show(other.assertion.claim.expected);
    return (
      other !== now &&
      !other.disarmed &&
      (text.includes(show(subject)) || text.includes(value) || expected.kind !== 'constant')
    );
  };
  const isCertain = !old.assertion.implicit && !free.some(helps);
  return succession(old, now, {
    code: 'assertion-weakened',
    verdict: isCertain ? 'FAILED' : 'UNCERTAIN',
    what:
      now.assertion.text === old.assertion.text
        ? `now accepts more: ${quoted(show(now.assertion.claim.expected))}`
        : `became the weaker ${shown(now)}`,
  });
}

/** Whether the old expected value is now one of several, of which the environment picks. */
function isOneOption(old: Standing, now: Standing): boolean {
  const { expected } = now.assertion.claim;
  const options = expected.kind === 'term' && expected.op === '?' ? expected.parts : [];
  return now.ambient.size > 0 && options.some((option) => show(option) === show(old.assertion.claim.expected));
}

const ANY_OF_A_KIND = /^page(\.(locator|getByRole)\("([a-z\d]+|\*|:root)"\)|\.(first|last)\(\))+$/;

/** The same check of another element or field. */
function repointed(search: Search): Succession | undefined {
  const { old, near } = search;
  const forms = formsOf(search);
  const alike = near.filter(
    (now) => isFree(search, now) && forms.some((claim) => sameCheck(claim, now.assertion.claim)),
  );
  const now = soundest(old, alike) ?? near.find((each) => isFree(search, each) && isOneOption(old, each));
  if (!now) return undefined;
  const [from = '', to = ''] = [old, now].map(({ assertion }) => show(assertion.claim.subject));
  // Where only presence is asserted, the locator is the expectation.
  const isVaguer =
    ANY_OF_A_KIND.test(to) ||
    textsIn(from)
      .join()
      .startsWith(`${textsIn(to)},`);
  const isDoubtful = isVaguer && !ANY_OF_A_KIND.test(from) && /^(visible|attached)$/.test(old.assertion.claim.aspect);
  const what = `now looks at ${quoted(to)} in place of ${quoted(from)}`;
  return succession(old, now, { code: 'subject-changed', verdict: isDoubtful ? 'UNCERTAIN' : 'NOTE', what });
}

/** The names and texts in an aria snapshot or a locator. A pattern gives none. */
const textsIn = (text = ''): string[] =>
  [...text.matchAll(/"([^"\n]*)"|: ([^"/\n][^"\n]*)$/gm)].map((match) => (match[1] ?? match[2] ?? '').trim());

/** An aria snapshot that holds the text which the assertion asked for. */
function inSnapshot({ old, near }: Search): Succession | undefined {
  const { aspect, negated, subject, expected } = old.assertion.claim;
  const named = aspect === 'visible' && primitiveOf(expected) ? textsIn(show(subject)).slice(-1) : [];
  const wanted = aspect === 'text' && !negated ? [toData(expected)?.data].flat() : named;
  const holds = ({ assertion: { claim } }: Standing) =>
    claim.aspect === 'aria' && wanted.every((text) => textsIn(stringOf(claim.expected)).includes(String(text)));
  const now = wanted.length > 0 ? near.find(holds) : undefined;
  return now && succession(old, now, { code: 'assertion-replaced', verdict: 'NOTE', what: 'is now in a snapshot' });
}

const literalsIn = (value: Value): number =>
  value.kind === 'list' || value.kind === 'thing'
    ? [...('items' in value ? value.items : value.props.values())].reduce((sum, item) => sum + literalsIn(item), 0)
    : Number(value.kind === 'constant');

/** How many things a claim asks for: the lines and texts of an aria snapshot, or the literals in a value. */
function detailOf({ aspect, expected }: Claim): number {
  const text = stringOf(expected) ?? '';
  return aspect === 'aria' ? text.split(/^\s*- |\[/m).length + textsIn(text).length : literalsIn(expected);
}

/** Another check of the same element or field. */
function reworded(search: Search): Succession | undefined {
  const { old, near, touchesApp } = search;
  const { claim } = old.assertion;
  const alike = near.filter((now) => isFree(search, now) && sameSubject(claim, now.assertion.claim));
  const now =
    soundest(
      old,
      alike.filter((each) => each.assertion.claim.aspect === claim.aspect),
    ) ?? soundest(old, alike);
  if (!now) return undefined;
  const { expected, aspect, relation, negated } = now.assertion.claim;
  const sources = sourcesOf([expected]).filter((source) => !sourcesOf([claim.expected]).includes(source));
  const source = sources.find((each) => isAmbient(each) && !now.test.sent.has(each) && !/date|chance|URL/.test(each));
  if (source || (sources.includes('app') && claim.expected.kind === 'constant' && aspect !== 'url')) {
    const what = `now takes its expected value from ${source ? describeSource(source) : 'the app'}`;
    return succession(old, now, { code: 'expected-changed', verdict: 'UNCERTAIN', what });
  }
  if (aspect !== claim.aspect || relation !== claim.relation || negated !== claim.negated) {
    const isStricter =
      isExact(now.assertion.claim) && typeof (expected.kind === 'constant' && expected.value) !== 'boolean';
    return succession(old, now, {
      code: 'assertion-replaced',
      verdict: isStricter ? 'NOTE' : 'UNCERTAIN',
      what: `became ${shown(now)}`,
    });
  }
  const what = `now expects ${quoted(show(expected))} in place of ${quoted(show(claim.expected))}`;
  // Where the app's code changed too, a new value that asks as much is most likely the purpose of the change.
  const isWhole = isExact(now.assertion.claim) && aspect !== 'aria' && toData(expected);
  const follows = touchesApp && (isWhole || detailOf(now.assertion.claim) >= detailOf(claim));
  const verdict = follows || expected.kind === 'term' ? 'NOTE' : 'UNCERTAIN';
  const result = succession(old, now, { code: 'expected-changed', verdict, what });
  if (result.draft?.code === 'expected-changed' && claim.expected.kind === 'constant' && expected.kind === 'constant') {
    result.draft.change = { from: String(claim.expected.value), to: String(expected.value) };
  }
  return result;
}

/** Some other assertion that asks for an exact value. */
function replaced(search: Search): Succession | undefined {
  const { old, near } = search;
  const { claim } = old.assertion;
  const readsApp = ({ expected }: Claim) => sourcesOf([expected]).includes('app');
  const isAsGood = ({ assertion: { claim: other } }: Standing) =>
    isExact(other) && !/^(true|false)$/.test(show(other.expected)) && (readsApp(claim) || !readsApp(other));
  const now = near.find((each) => isFree(search, each) && !regression(old, each) && isAsGood(each));
  return (
    now && succession(old, now, { code: 'assertion-replaced', verdict: 'NOTE', what: `gave way to ${shown(now)}` })
  );
}

/** From the closest kind of successor to the loosest. Each is tried for every assertion before the next. */
export const SUCCESSORS = [kept, inSnapshot, weakened, repointed, reworded, replaced];
