import { STATUS_CODES } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Json } from '../model/common.js';
import type { CollectionFault, ListChange, TransportFault, ValueFault, WireFault } from '../model/fault.js';
import { isLeaf, isObject, valueAt, withValue } from '../model/json.js';
import type { Header } from '../model/recording.js';
import type { Answer } from '../proxy/upstream.js';
import { same } from '../support/collections.js';
import { headerOf, parseJson } from '../traffic/route.js';
import { nudge } from './nudge.js';

/** What a value fault puts in the place of a healthy value. */
export const wrongValue = (fault: ValueFault, healthy: Json): Json | undefined =>
  fault.to === undefined ? nudge(healthy, fault.nudge) : fault.to;

function changeValue(fault: ValueFault, answer: Answer): Answer | undefined {
  const { field } = fault;
  const json = field.in === 'json' ? (parseJson(answer.body) as Json | undefined) : undefined;
  const text = field.in === 'text' ? answer.body.toString() : '';
  let found: Json | undefined;
  if (field.in === 'json') found = valueAt(json, field.path);
  else if (field.in === 'header') found = headerOf(answer.headers, field.name);
  else if (text.includes(field.before + field.text)) found = field.text;
  if (found === undefined || !isLeaf(found)) return undefined;
  if (fault.volatile ? found === null : !same(found, fault.value)) return undefined;
  const wrong = wrongValue(fault, found);
  if (same(wrong, found)) return undefined;

  if (field.in === 'header') {
    const changed: Header[] = wrong === undefined || wrong === null ? [] : [[field.name, String(wrong)]];
    return { ...answer, headers: [...answer.headers.filter(([name]) => name !== field.name), ...changed] };
  }
  const body =
    field.in === 'json'
      ? JSON.stringify(withValue(json ?? null, field.path, wrong))
      : text.replace(field.before + field.text, () => field.before + String(wrong ?? ''));
  return { ...answer, body: Buffer.from(body) };
}

export function changedList(list: Json | undefined, change: ListChange): Json | undefined {
  if (change === 'extend') return isObject(list) ? { ...list, unexpected: true } : undefined;
  if (!Array.isArray(list)) return undefined;
  if (list.length === 0) return change === 'double' ? [{ message: 'unexpected' }] : undefined;
  const changed = {
    empty: [],
    drop: list.slice(0, -1),
    double: [...list, ...list.slice(-1)],
    swap: list.toReversed(),
  }[change];
  return same(changed, list) ? undefined : changed;
}

function changeCollection(fault: CollectionFault, answer: Answer): Answer | undefined {
  const json = parseJson(answer.body) as Json | undefined;
  const changed = changedList(valueAt(json, fault.path), fault.change);
  if (changed === undefined) return undefined;
  return { ...answer, body: Buffer.from(JSON.stringify(withValue(json ?? null, fault.path, changed))) };
}

function errorAnswer(status: number, real?: Answer): Answer {
  const message = STATUS_CODES[status] ?? 'Error';
  const page = /html/.test(headerOf(real?.headers ?? [], 'content-type') ?? '');
  return {
    status,
    headers: [
      ['content-type', page ? 'text/html' : 'application/json'],
      ...(real?.headers ?? []).filter(([name]) => name.startsWith('access-control-')),
    ],
    body: Buffer.from(page ? `<h1>${message}</h1>` : JSON.stringify({ error: message, message })),
  };
}

/** Applies one fault to the answers of one run, and knows whether it did. */
export class Injector {
  delivered = false;
  private armed: boolean;
  private first?: Answer;
  private spent = false;

  constructor(private readonly fault: WireFault) {
    this.armed = fault.after === undefined;
  }

  async answer(route: string, real: () => Promise<Answer>, signal: AbortSignal): Promise<Answer> {
    const { fault } = this;
    const due = this.armed && this.covers(route) && !(fault.once && this.spent);
    if (route === fault.after) this.armed = true;
    if (!due) return real();
    if (fault.kind === 'transport') return this.transport(fault, real, signal);
    const answer = await real();
    const changed = fault.kind === 'value' ? changeValue(fault, answer) : changeCollection(fault, answer);
    if (changed) this.deliver();
    return changed ?? answer;
  }

  /** Each test makes its own first attempt, so that splitting a test does not use up the fault. */
  nextTest(): void {
    this.spent = false;
  }

  private deliver(): void {
    this.delivered = true;
    this.spent = true;
  }

  /** A route that is only a method covers every path. */
  private covers(route: string): boolean {
    return route === this.fault.route || (!this.fault.route.includes(' ') && route.startsWith(`${this.fault.route} `));
  }

  private async transport(
    { effect }: TransportFault,
    real: () => Promise<Answer>,
    signal: AbortSignal,
  ): Promise<Answer> {
    if (effect.type === 'stale') {
      const answer = await real();
      this.first ??= answer;
      this.delivered ||= !answer.body.equals(this.first.body);
      return this.first;
    }
    this.deliver();
    if (effect.type === 'drop') throw new Error('the connection was dropped on purpose');
    if (effect.type === 'delay') {
      await sleep(effect.ms, null, { signal });
      return real();
    }
    if (effect.keepBody) return { ...(await real()), status: effect.status };
    const answer = await real().catch(() => undefined);
    answer?.stream?.on('error', () => {}).destroy();
    return errorAnswer(effect.status, answer);
  }
}
