import path from 'node:path';
import { renaming } from '../../faults/find/made-values.js';
import { Injector } from '../../faults/inject.js';
import { kindOf } from '../../faults/kinds.js';
import type { Fault } from '../../model/fault.js';
import type { Exchange, Recording } from '../../model/recording.js';
import { ABANDONED } from '../../model/recording.js';
import type { Execution, Run } from '../../model/run.js';
import { usesClipboard } from '../../model/steps.js';
import { lockstep, type Pace } from '../../proxy/lockstep.js';
import { OwnWords } from '../../proxy/own-words.js';
import { type Network, Scene } from '../../proxy/scene.js';
import { forward } from '../../proxy/upstream.js';
import { groupBy } from '../../support/collections.js';
import { callsOf } from '../../traffic/calls.js';
import { isNoise, routesIn } from '../../traffic/route.js';
import { borrower } from './borrowed.js';
import type { RunConditions, Subject } from './conditions.js';
import type { KeptRuns } from './kept-runs.js';
import { inWordsOf } from './made-words.js';
import { faultyMocks, withMocks } from './mocks.js';
import type { Scheduler, Ticket } from './scheduler.js';

/** A live run that has been silent for this long is waiting out a time limit, and the next may start. */
const SILENCE_MS = 700;
const ASK_LIMIT_MS = 10_000;

let lastRun = 0;
let lastSocket = 0;
let lastPair = 0;
const nextId = () => `run-${++lastRun}`;

/** True where a run that timed out lay silent beside a free core, late in its wait. */
const hadTimeToSpare = ({ failure }: Execution, { restedAt }: Ticket) =>
  !!failure?.timeoutMs && restedAt > failure.at - failure.timeoutMs / 3;

function faultOf({ fault, made, replay }: RunConditions): Fault | undefined {
  const words = made?.map(({ value }) => value);
  return (fault && words && kindOf(fault).amidWords?.(fault, words, !replay)) || fault;
}

/** Joins an executor to a proxy for each run. Live runs take turns, since they share the target and an account. */
export class TargetRunner {
  runs = 0;
  targetRequests = 0;
  private lane: Promise<void> = Promise.resolve();
  /** When a run that had yielded made a request after all. */
  private resumedAt = 0;
  /** The ids of the checks that have been seen to use the clipboard. */
  private readonly copying = new Set<string>();

  constructor(
    readonly network: Network & { home: string },
    private readonly scheduler: Scheduler,
    private readonly sockets: string,
    private readonly kept: KeptRuns,
    /** Puts the target into the state that a live run needs. */
    private readonly beforeLive?: () => Promise<void>,
  ) {}

  async run(subject: Subject, conditions: RunConditions = {}): Promise<Run> {
    const { alone, urgent, signal } = conditions;
    if (conditions.replay) {
      const make = () =>
        this.scheduler.run({ alone, urgent, signal }, (ticket) => this.play(subject, conditions, ticket));
      return { ...(await this.kept.through(subject, conditions, make)), id: nextId() };
    }
    const run = await this.inTurn(async (release) => {
      if (!signal?.aborted) await this.beforeLive?.();
      return this.scheduler.run({ alone, urgent: true, live: true, signal }, (ticket) => {
        const mayYield = conditions.onYield && !this.resumedAt && !this.beforeLive;
        return this.play(subject, conditions, ticket, undefined, mayYield ? release : undefined);
      });
    });
    // Two live runs met after all, so red may be our doing.
    const disturbed = run.outcome === 'red' && this.resumedAt >= run.startedAt;
    return disturbed ? this.run(subject, { ...conditions, onYield: undefined }) : run;
  }

  /** Two live runs that advance together, as two locations do in an overlap. */
  overlap(subject: Subject, regions: (string | undefined)[], conditions: RunConditions = {}): Promise<Run[]> {
    lastPair += 1;
    const pair = lastPair;
    return this.inTurn(() =>
      this.scheduler.run({ alone: conditions.alone, urgent: true, live: true, size: 2 }, (ticket) =>
        Promise.all(
          lockstep().map((pace, i) => this.play(subject, { ...conditions, pair, region: regions[i] }, ticket, pace)),
        ),
      ),
    );
  }

  /** Resolves once every run that is under way only waits. */
  untilIdle(): Promise<void> {
    return this.scheduler.untilIdle();
  }

  /** Makes one request of our own to the target. It gives no exchange where no answer comes. */
  async ask(exchange: Exchange): Promise<Recording> {
    if (new URL(exchange.url).origin !== this.network.home) return [];
    const requestHeaders = [...exchange.requestHeaders, ...Object.entries(this.network.headers)];
    const answer = await forward({ ...exchange, requestHeaders }, false, AbortSignal.timeout(ASK_LIMIT_MS)).catch(
      () => undefined,
    );
    if (!answer) return [];
    answer.stream?.on('error', () => {}).destroy();
    this.targetRequests += 1;
    return [{ ...exchange, status: answer.status, responseHeaders: answer.headers, responseBody: answer.body }];
  }

  /** False where the target gives no answer at all to a request for its front page. */
  async answers(): Promise<boolean> {
    const request = { method: 'GET', url: `${this.network.home}/`, requestHeaders: [], requestBody: Buffer.alloc(0) };
    const unanswered = { status: 0, responseHeaders: [], responseBody: null, startMs: 0, durationMs: 0 };
    return (await this.ask({ ...request, ...unanswered })).length > 0;
  }

  private async inTurn<T>(work: (release: () => void) => Promise<T>): Promise<T> {
    const turn = this.lane;
    let release = () => {};
    this.lane = new Promise((resolve) => {
      release = resolve;
    });
    await turn;
    return work(release).finally(release);
  }

  private async play(
    subject: Subject,
    conditions: RunConditions,
    ticket: Ticket,
    pace?: Pace,
    release?: () => void,
  ): Promise<Run> {
    const { replay, paced, made, detour, mutant, region, observe, screenshot, cold, pair, tolerant } = conditions;
    const { coverage, part, healthy = [] } = conditions;
    const fault = faultOf(conditions);
    lastSocket += 1;
    const id = replay ? '' : nextId();
    const socket = path.join(this.sockets, String(lastSocket));
    let silence: NodeJS.Timeout | undefined;
    let [begun, yielded] = [false, false];
    const onActivity = () => {
      if (!begun) conditions.onBegin?.();
      begun = true;
      ticket.active();
      clearTimeout(silence);
      if (!release || yielded) return;
      silence = setTimeout(() => {
        if (scene.recording.length === 0 || scene.recording.some(({ error }) => error === ABANDONED)) return;
        yielded = true;
        release();
        conditions.onYield?.();
      }, SILENCE_MS);
    };
    const onExchange = (exchange: Exchange) => {
      if (yielded && !isNoise(exchange)) this.resumedAt = Date.now();
    };
    const usual = groupBy(healthy, (each) => routesIn(healthy)(each, this.network.home));
    const words = new OwnWords(
      made
        ?.filter(({ test, issued }) => !(issued && replay) && (!part || part.tests.includes(test)))
        .map(({ value }) => value),
      replay ?? healthy,
    );
    const inOwn = (text: string): string => {
      const [before = [], now = []] = [healthy, [...scene.recording]].map((each) => callsOf(each, this.network.home));
      return renaming(before, now)(words.inOwn(text));
    };
    const injector = fault && new Injector(fault, conditions.lateMs, usual, inOwn);
    const mockBodies = fault && (await faultyMocks(fault, healthy, this.network.home));
    const scene: Scene = new Scene({
      network: this.network,
      replay,
      paced,
      lenient: tolerant,
      borrow: conditions.borrows && !this.beforeLive ? borrower(healthy, this) : undefined,
      words,
      interceptor: injector,
      detour,
      pace,
      onActivity,
      onExchange,
    });
    await scene.listen(socket);
    try {
      const { mocks = [], ...execution } = await subject.project.run(subject.check, {
        ...{ socket, region, observe, screenshot, coverage, mutant, cold, pair, onActivity },
        ownBrowser: this.copying.has(subject.check.id),
        tolerant,
        part,
        made,
        mockBodies,
        retyped: conditions.retyped,
        reaimed: conditions.reaimed,
        without: conditions.without,
        endEarly: conditions.endEarly ?? !!(fault ?? mutant),
        timeless:
          !!replay && !paced && !conditions.lateMs && !(fault?.kind === 'transport' && fault.effect.type === 'delay'),
        pageScript: fault && kindOf(fault).pageScript?.(fault),
        resultHook: fault && kindOf(fault).resultHook,
        pageScriptFrom: fault && 'from' in fault ? fault.from : undefined,
        watchReplay: (listener) => {
          scene.onOutstanding = listener;
        },
        sparesSetup: fault?.afterSetup && !part,
        onSetupOver: () => injector?.endSetup(),
        onNextTest: () => injector?.nextTest(),
        onInsecure: () => {
          scene.insecure = true;
        },
      });
      if (execution.steps.some(usesClipboard)) this.copying.add(subject.check.id);
      this.runs += 1;
      this.targetRequests += scene.targetRequests;
      const wallMs = Date.now() - scene.startedAt;
      const recording = scene.recording.map((each) => ({
        ...each,
        durationMs: each.status === 0 && each.durationMs === 0 ? wallMs - each.startMs : each.durationMs,
      }));
      const owed = fault && !replay && kindOf(fault).afterwards?.(fault, callsOf(recording, this.network.home));
      if (owed) await this.ask(owed);
      const run: Run = {
        ...scene.checked(execution),
        ...{
          id,
          region,
          wallMs,
          startedAt: scene.startedAt,
          targetRequests: scene.targetRequests,
          misses: scene.misses,
          borrowedStale: scene.borrowedStale,
        },
        part: part?.tests,
        mode: replay ? 'replay' : 'live',
        recording: withMocks(recording, mocks, scene.startedAt),
        refused: [...scene.refused],
        delivered: injector?.delivered || execution.elementFaultDelivered === true,
        crowded: ticket.crowded && !hadTimeToSpare(execution, ticket),
      };
      return inWordsOf(made, run, subject.project);
    } finally {
      clearTimeout(silence);
      scene.close();
    }
  }
}
