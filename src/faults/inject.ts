import { setTimeout as sleep } from 'node:timers/promises';
import type { Fault, OnRoute } from '../model/fault.js';
import type { Exchange } from '../model/recording.js';
import { type Answer, answerIn } from '../proxy/upstream.js';
import type { Call } from '../traffic/calls.js';
import { asKnown } from '../traffic/route.js';
import type { Change } from './kind.js';
import { kindOf } from './kinds.js';

/** What a fault in a response's content makes of a recorded answer, or undefined where it leaves it alone. */
export async function altered(fault: Fault, route: string, exchange: Exchange): Promise<Answer | undefined> {
  const given = answerIn(exchange);
  const injector = new Injector('route' in fault ? { ...fault, after: undefined, nth: undefined } : fault);
  injector.endSetup();
  const answer = await injector.answer(route, async () => given, new AbortController().signal);
  return answer === given ? undefined : answer;
}

/** The same fault on every attempt, and in each other answer to a page that holds the same data. */
export async function inEveryAnswer(fault: Fault, calls: Call[]): Promise<Fault> {
  if (!('route' in fault)) return fault;
  const others = calls.filter(({ direct, route }) => !direct && route !== fault.route && fault.kind !== 'transport');
  const answers = await Promise.all(others.map((call) => altered({ ...fault, route: call.route }, call.route, call)));
  const alsoOn = [...new Set(others.filter((_, i) => answers[i]).map(({ route }) => route))];
  return fault.once || alsoOn.length > 0 ? { ...fault, once: undefined, alsoOn } : fault;
}

/** Applies one fault to the answers of one run, and knows whether it did. */
export class Injector {
  delivered = false;
  private readonly where: Partial<OnRoute>;
  private readonly change?: Change;
  private readonly routes: ReadonlySet<string>;
  private armed: boolean;
  private spared: boolean;
  private spent = false;
  private asked = 0;

  /** `lateMs` holds each faulty answer back, to see whether a catch depends on its timing. `usual` holds a healthy run's exchanges by route. */
  constructor(
    fault: Fault,
    private readonly lateMs = 0,
    private readonly usual: ReadonlyMap<string, Exchange[]> = new Map(),
    private readonly inOwn = (text: string) => text,
  ) {
    this.routes = new Set(usual.keys());
    this.where = 'route' in fault ? fault : {};
    this.change = kindOf(fault).change?.(fault);
    this.armed = this.where.after === undefined;
    this.spared = !!fault.afterSetup;
  }

  async answer(asked: string, real: () => Promise<Answer>, signal: AbortSignal): Promise<Answer> {
    const route = asKnown(asked, this.routes);
    const isMeant = this.covers(route) && (this.where.nth === undefined || this.asked++ === this.where.nth);
    const due = this.armed && !this.spared && isMeant && !(this.where.once && this.spent);
    if (route === this.where.after) this.armed = true;
    if (!due || !this.change) return real();
    if (this.lateMs > 0) await sleep(this.lateMs, null, { signal });
    let answer: Promise<Answer> | undefined;
    const once = () => (answer ??= real());
    // A fault that acts before the target is asked has arrived, even where the client gives up on it.
    const changing = this.change(once, { route, signal, usual: this.usual.get(route) ?? [], inOwn: this.inOwn });
    if (!answer && 'route' in this.where) this.deliver();
    const changed = await changing;
    if (changed) this.deliver();
    return changed ?? once();
  }

  /** Each test makes its own first attempt, so that splitting a test does not use up the fault. */
  nextTest(): void {
    this.spent = false;
  }

  endSetup(): void {
    this.spared = false;
  }

  private deliver(): void {
    this.delivered = true;
    this.spent = true;
  }

  /** A route that is only a method covers every path. */
  private covers(asked: string): boolean {
    const { route = asked, alsoOn = [] } = this.where;
    return [route, ...alsoOn].includes(asked) || (!route.includes(' ') && asked.startsWith(`${route} `));
  }
}
