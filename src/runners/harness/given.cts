// The texts that a check types or sends. Where it makes them up, a fault names those of another run.
import { asItIs, inJson, inSnapshot, onPage, swapping } from '../../support/swap.cjs';
import { current, testTitle } from './state.cjs';

type Params = Record<string, unknown>;
type Field = [name: string, value: string];

const MAX_GIVEN = 500;

function fieldsOf(value: unknown, name = ''): Field[] {
  if (typeof value === 'string') return [[name, value]];
  if (Array.isArray(value)) return value.flatMap((item) => fieldsOf(item, name));
  return Object.entries(value ?? {}).flatMap(([key, item]) => fieldsOf(item, key));
}

function givenBy(method: string, params: Params): Field[] {
  if (/^(fill|type|keyboardType|keyboardInsertText)$/.test(method))
    return fieldsOf(params.value ?? params.text, String(params.selector ?? ''));
  if (method !== 'fetch') return [];
  const listed = [params.params, params.formData, params.multipartData].flat() as ({ name: string } & Params)[];
  return [
    ...listed.flatMap((each) => fieldsOf(each?.value, each?.name)),
    ...fieldsOf(typeof params.jsonData === 'string' ? JSON.parse(params.jsonData) : params.jsonData),
  ];
}

/** Call before each step. */
export function noteGiven(method: string, params: Params): void {
  const test = testTitle();
  if (test === undefined) return;
  current.seen.given ??= [];
  const { given } = current.seen;
  for (const [name, value] of givenBy(method, params).slice(0, MAX_GIVEN - given.length))
    given.push({ test, nth: given.filter((each) => each.test === test).length, name, value });
}

const inSource = [onPage, asItIs, inSnapshot].map((spell) => (text: string) => inJson(spell(text)));

const pairsSoFar = () =>
  (current.settings?.made ?? []).map((made) => ({
    made,
    own: current.seen.given?.find(({ test, nth }) => test === made.test && nth === made.nth)?.value,
  }));

/** A script or a selector, with this run's made-up words in place of those that it names. */
export function inOwnWords(text: string): string {
  const pairs = pairsSoFar().flatMap(({ made, own }): [string, string][] => (own ? [[made.value, own]] : []));
  return swapping(pairs, inSource)(text);
}

/** True where a script names words that the test under way has yet to make up. */
export const awaitsWords = (script: string): boolean =>
  pairsSoFar().some(
    ({ made, own }) =>
      own === undefined && made.test === testTitle() && inSource.some((spell) => script.includes(spell(made.value))),
  );
