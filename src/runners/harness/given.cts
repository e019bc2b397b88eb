// The texts that a check types, sends or mocks. Where it makes them up, a fault names those of another run.
import { unescape as decoded } from 'node:querystring';
import { asItIs, fold, inJson, inSnapshot, swapping } from '../../support/swap.cjs';
import { current, testTitle } from './state.cjs';

type Params = Record<string, unknown>;
type Field = [name: string, value: string];

const MAX_GIVEN = 500;
/** The name of a value that stands in a path. */
const IN_PATH = '/';

function fieldsOf(value: unknown, name = ''): Field[] {
  if (typeof value === 'string') return [[name, value]];
  if (Array.isArray(value)) return value.flatMap((item) => fieldsOf(item, name));
  return Object.entries(value ?? {}).flatMap(([key, item]) => fieldsOf(item, key));
}

function fieldsInJson(text: string): Field[] {
  try {
    return fieldsOf(JSON.parse(text));
  } catch {
    return [];
  }
}

/** The segments of an address's path, each without a file's ending. */
function fieldsInPath(url: string): Field[] {
  const segments = URL.parse(url, 'http://base/')?.pathname.split('/') ?? [];
  return segments.filter(Boolean).map((each) => [IN_PATH, decoded(each).replace(/(?<=.)\.[a-z]{2,5}$/, '')]);
}

/** Requests and mocks may overtake each other, so their fields are counted by name. */
function note(fields: Field[], kind?: 'typed'): void {
  const test = testTitle();
  if (test === undefined) return;
  current.seen.given ??= [];
  const { given } = current.seen;
  const inTest = () => given.filter((each) => each.test === test);
  for (const [name, value] of fields.slice(0, MAX_GIVEN - inTest().length)) {
    const before = inTest().filter(({ turn }) => turn.endsWith(` ${kind ?? name}`));
    if (name === IN_PATH && before.some((each) => each.value === value)) continue;
    given.push({ test, turn: `${before.length} ${kind ?? name}`, name, value });
  }
}

/** Call before each step. */
export function noteGiven(method: string, params: Params): void {
  if (/^(fill|type|keyboardType|keyboardInsertText)$/.test(method))
    note(fieldsOf(params.value ?? params.text, String(params.selector ?? '')), 'typed');
  if (method === 'goto') note(fieldsInPath(String(params.url)));
  if (method !== 'fetch') return;
  const listed = [params.params, params.formData, params.multipartData].flat() as ({ name: string } & Params)[];
  note(listed.flatMap((each) => fieldsOf(each?.value, each?.name)));
  note(typeof params.jsonData === 'string' ? fieldsInJson(params.jsonData) : fieldsOf(params.jsonData));
  note(fieldsInPath(String(params.url)));
}

export const noteMocked = (body: string): void => note(fieldsInJson(body));

const inSource = [fold, asItIs, inSnapshot].map((spell) => (text: string) => inJson(spell(text)));

const pairsSoFar = () =>
  (current.settings?.made ?? [])
    .filter(({ issued }) => !issued)
    .map((made) => ({
      made,
      own: current.seen.given?.find(({ test, turn }) => test === made.test && turn === made.turn)?.value,
    }));

/** A script, a selector or JSON, with this run's made-up words in place of those that it names. */
export function inOwnWords(text: string, spellings = inSource): string {
  const pairs = pairsSoFar().flatMap(({ made, own }): [string, string][] => (own ? [[made.value, own]] : []));
  return swapping(pairs, spellings)(text);
}

/** True where a script names words that the test under way has yet to make up. */
export const awaitsWords = (script: string): boolean =>
  pairsSoFar().some(
    ({ made, own }) =>
      own === undefined && made.test === testTitle() && inSource.some((spell) => script.includes(spell(made.value))),
  );
