import vm from 'node:vm';
import { JSONPath } from 'jsonpath-plus';
import type { Json } from '../../model/common.js';
import type { Assertion, Mutant } from '../../model/run.js';
import { type ApiAssertion, Undecidable } from '../../project/checkly/api-definition.js';
import { messageOf } from '../../support/errors.js';
import { compare } from './compare.js';
import type { HttpResponse } from './send.js';

const PATTERN_LIMIT_MS = 2000;
const timed = { script: new vm.Script('work()'), context: vm.createContext({}) };

/** Paths and patterns come from the patch and run in our process, so one that never ends is stopped. */
function bounded<T>(work: () => T): T {
  timed.context.work = work;
  return timed.script.runInContext(timed.context, { timeout: PATTERN_LIMIT_MS }) as T;
}

function captured(text: string, pattern: string): Json[] {
  if (!pattern) return [text];
  // Checkly's docs write patterns both with and without slashes.
  const bare = /^\/(.+)\/$/.exec(pattern)?.[1];
  const match = bounded(() => new RegExp(pattern).exec(text) ?? (bare ? new RegExp(bare).exec(text) : null));
  if (match?.length === 1) throw new Undecidable('its pattern has no capturing group');
  return match?.[1] === undefined ? [] : [match[1]];
}

/** Filters may compare and combine, as Checkly documents. They may not call or assign. */
function isPlainPath(path: string): boolean {
  const code = path.replace(/'[^'\\]*'|"[^"\\]*"/g, '0');
  return !code.includes('(') || !/[\w$)\]]\s*\(|[`;'"]|[^=!<>]=[^=]/.test(code);
}

function jsonMatches(response: HttpResponse, path: string): Json[] {
  let json: Json;
  try {
    json = JSON.parse(response.body.replace(/^\uFEFF/, ''));
  } catch {
    return [];
  }
  if (!/json/i.test(String(response.headers['content-type']))) {
    throw new Undecidable('the body is JSON, but its Content-Type does not say so');
  }
  if (path === '' || path === '$') return [json];
  if (!isPlainPath(path)) throw new Undecidable('its filter calls a function or assigns');
  return (
    bounded(() => JSONPath<Json[] | undefined>({ path, json, wrap: true, eval: 'safe', ignoreEvalErrors: true })) ?? []
  );
}

function matchesOf({ source, property, regex }: ApiAssertion, response: HttpResponse): Json[] {
  switch (source) {
    case 'STATUS_CODE':
      return [response.status];
    case 'RESPONSE_TIME':
      return [response.ms];
    case 'JSON_BODY':
      return jsonMatches(response, property);
    case 'TEXT_BODY':
      return captured(response.body, property || regex);
    case 'HEADERS': {
      if (!property) return [response.headers as Json];
      const name = property.toLowerCase();
      const value = Object.hasOwn(response.headers, name) ? response.headers[name] : undefined;
      return value === undefined ? [] : captured([value].flat().join(', '), regex);
    }
    default:
      throw new Undecidable('its source is not known here');
  }
}

function selectorOf({ source, property, regex }: ApiAssertion): string {
  if (source === 'STATUS_CODE' || source === 'RESPONSE_TIME') return source;
  return [source, source === 'HEADERS' ? property.toLowerCase() : property, regex].filter(Boolean).join(' ');
}

export interface Evaluation {
  assertions: Assertion[];
  /** The first assertion that fails the run. */
  failed?: { index: number; message: string };
  /** The first whose result is not known. */
  undecided?: { index: number; message: string };
}

/** Evaluates every assertion in order, as changed by the mutant. */
export function evaluate(declared: ApiAssertion[], response: HttpResponse, test: string, mutant?: Mutant): Evaluation {
  const result: Evaluation = { assertions: [] };
  for (const assertion of declared) {
    const { comparison, target, stack } = assertion;
    const selector = selectorOf(assertion);
    let matches: Json[] = [];
    let doubt = /\{\{.*\}\}/.test(target) ? 'Checkly does not document variables in a target' : undefined;
    try {
      matches = matchesOf(assertion, response);
    } catch (error) {
      doubt = messageOf(error);
    }
    const { holds, received, ...shape } = compare(comparison, target, matches);
    const isMutated = mutant?.assertions.some((one) => one.matcher === shape.matcher && one.selector === selector);
    const mutation = isMutated ? mutant?.kind : undefined;
    if (mutation === 'delete') continue;

    const index = result.assertions.length;
    result.assertions.push({
      ...shape,
      subject: 'value',
      selector,
      received: received === undefined ? { $undefined: true } : received,
      passed: holds === true && !doubt,
      ...(mutation === 'weaken' && { matcher: 'toBeDefined', negated: false, args: [], passed: true }),
      stack,
      test,
      at: Date.now(),
    });
    if (mutation) continue;

    const claim = [selector, comparison, target].filter(Boolean).join(' ');
    const got = received === undefined ? 'nothing' : JSON.stringify(received).slice(0, 200);
    if (doubt || holds === undefined) {
      const reason = doubt ?? `Checkly does not document this comparison for what it received: ${got}`;
      result.undecided ??= { index, message: `The assertion ${claim} cannot be decided here: ${reason}.` };
    } else if (!holds) {
      result.failed ??= { index, message: `Expected ${claim}, but received ${got}.` };
    }
  }
  return result;
}
