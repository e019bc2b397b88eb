import {
  hasOwnWork,
  lead,
  moveTo,
  now,
  type PendingTimer,
  pendingTimers,
  realNow,
  realSleep,
  resume,
} from './clock.cjs';
import { askClock, PageActivity } from './page-activity.cjs';
import { current, testInfo } from './state.cjs';
import { type Answer, blocked, type Call, onlyReads, type Params, waitsForPage } from './waits.cjs';

/** A run is looked at once it has been still for this long. */
const STILL_MS = 100;
/** The page's timers run for at most this long between two looks. Playwright itself looks twice a second. */
const STRIDE_MS = 250;
const CLOSING_MS = 300;
/** After these, the check's own code takes part in every wait. `page.clock` does not: it runs on the page's timers. */
const UNKNOWABLE_CALL = /^(registerLocatorHandler|newCDPSession|setWebSocketInterceptionPatterns)$/;
const IN_PAGE = /^(Page|Frame|ElementHandle|JSHandle)$/;
/** Events that the client waits for with a timer of its own, and that only a page's activity can bring. */
const PAGE_EVENT = /^(request|response|requestfinished|requestfailed|dialog|console|pageerror)$/;
/** These may be on their way unseen, so a wait for one is skipped only beside a call that is stuck. */
const LATE_EVENT = /^(popup|page|download|filechooser)$/;
/** A wait for a navigation names no event. One for an idle network is left out, since the server times that. */
const NAVIGATION = /^waiting for navigation.* until "(commit|domcontentloaded|load)"$/;

interface Pending {
  call: Call;
  /** By the real clock. */
  began: number;
  deadline: number;
  end(answer: Answer): void;
}

/** True once the test has failed and its body has ended, so that only hooks and fixtures are left. */
function hasFailed(): boolean {
  const info = testInfo();
  if (!info || info.errors.length === 0) return false;
  const running = Reflect.get(info, '_timeoutManager')?._running?.runnable;
  return running?.type !== 'test' || !!running.slot || !!running.fixture;
}

/**
 * Skips the time in which one run only waits. While nothing but a timer can change anything, the clocks of the
 * worker and of the pages jump from timer to timer, and at last to the limit that runs out.
 *
 * The target keeps real time, so whatever is ahead of it waits before it acts: the check's next call, and a page's
 * next request. A run therefore gains time only where it fails, and a slow success takes as long as it always did.
 */
export class SkipAhead {
  readonly activity = new PageActivity(() => this.changed());
  private readonly calls = new Set<Pending>();
  /** The events that the client is waiting for, each with whether only the page can bring it. */
  private readonly events = new Map<unknown, boolean | 'late'>();
  /** Actions that were ended early. The browser still tries them until their limit really runs out. */
  private abandoned = 0;
  /** Calls that wait for the real clock. */
  private held = 0;
  private changes = 0;
  private changedAt = realNow();
  private lastCallRead = false;
  private firedTimer = false;
  private ended = false;

  /** `holdRequests` keeps the pages' requests from the proxy until a time. */
  constructor(private readonly holdRequests: (until: number) => void) {
    void this.watch();
  }

  end(): void {
    this.ended = true;
  }

  /** True where a timer ran out early, such as the test's limit, and nothing is left that could wake the check. */
  async isLeftIdle(): Promise<boolean> {
    // The connection to the browser has a timer of its own while it closes.
    for (let waited = 0; this.firedTimer && waited < CLOSING_MS; waited += 10) {
      const waits = this.calls.size + this.events.size + this.held;
      if (waits === 0 && !pendingTimers().some(({ awaited }) => awaited) && !hasOwnWork()) return true;
      await realSleep(10);
    }
    return false;
  }

  changed(): void {
    this.changes += 1;
    this.changedAt = realNow();
  }

  noteEventWait({ waitId, phase, event, message }: Params): void {
    if (phase === 'before')
      this.events.set(waitId, LATE_EVENT.test(String(event)) ? 'late' : PAGE_EVENT.test(String(event)));
    if (this.events.has(waitId) && NAVIGATION.test(String(message))) this.events.set(waitId, true);
    if (phase === 'after') this.events.delete(waitId);
    this.changed();
  }

  /** Sends one of the check's calls, and gives its answer or the time-out that it is certain to end with. */
  async send(call: Call, original: () => Promise<Answer>): Promise<Answer> {
    if (UNKNOWABLE_CALL.test(call.method)) this.activity.unknowable = true;
    const reads = onlyReads(call);
    const deadline = call.limitMs ? now() + call.limitMs : Number.POSITIVE_INFINITY;
    const pending: Pending = { call, began: realNow(), deadline, end: () => {} };
    const early = new Promise<Answer>((resolve) => {
      pending.end = resolve;
    });
    // On a replay no call waits for the real clock, so a poll may read its page by a script too.
    this.lastCallRead = reads || (!!current.settings?.timeless && IN_PAGE.test(call.owner._type));
    if (!reads && !hasFailed() && call.owner._type === 'Frame') current.seen.endedEarly = undefined;
    this.changed();
    if (lead() > 0 && (!reads || hasFailed())) await this.catchUp();
    this.calls.add(pending);
    const answer = lead() > 0 && call.limitMs ? call.copy(call.limitMs + lead()) : original();
    const first = await Promise.race([answer, early.then(() => undefined)]);
    this.calls.delete(pending);
    this.changed();
    if (first) return first;
    if (!reads) {
      this.abandoned += 1;
      void answer.then(() => {
        this.abandoned -= 1;
      });
    }
    return early;
  }

  private async catchUp(): Promise<void> {
    this.held += 1;
    while (lead() > 0 && !hasFailed() && !current.settings?.timeless) await realSleep(Math.min(lead(), 100));
    this.held -= 1;
    if (lead() === 0) return;
    // The outcome stands, so the clean-up need not wait. On a replay nothing need.
    if (hasFailed()) this.end();
    resume();
    this.holdRequests(0);
    for (const frame of this.activity.frames) askClock(frame, 'resume').catch(() => {});
  }

  private async watch(): Promise<void> {
    while (!this.ended) {
      const due = lead() > 0 || realNow() - this.changedAt >= STILL_MS;
      const moved = due && (await this.step().catch(() => false));
      await realSleep(moved ? 2 : lead() > 0 ? 20 : STILL_MS / 2);
    }
  }

  private onlyWaits(timers: PendingTimer[]): boolean {
    const { activity, calls, events } = this;
    // A poll that has read nothing from a page may be watching something that keeps real time, such as a file.
    const polls = this.lastCallRead && timers.some(({ betweenAttempts }) => betweenAttempts);
    return (
      (calls.size > 0 || events.size > 0 || polls) &&
      [...calls].every(({ call }) => waitsForPage(call)) &&
      [...events.values()].every((each) => (each === 'late' ? calls.size > 0 : each)) &&
      activity.isQuiet &&
      this.abandoned + this.held === 0 &&
      !this.ended &&
      !activity.unknowable &&
      !hasFailed() &&
      !hasOwnWork()
    );
  }

  /** Moves on to the next timer or limit, where nothing else can happen before it. */
  private async step(): Promise<boolean> {
    if (!this.onlyWaits(pendingTimers())) return false;
    const { changes } = this;
    const calls = [...this.calls];
    const { frames, outstanding } = this.activity;
    // A message that one end has counted and the other has not is still on its way.
    const counts = await Promise.all(outstanding ? frames.map((frame) => askClock(frame, 'messages')) : []);
    if (outstanding && counts.reduce((sum, count) => sum + count, 0) !== outstanding.messages) return false;
    const dues = await Promise.all(frames.map((frame) => askClock(frame, 'nextTimer', !!outstanding)));
    if (!dues.every((due) => due !== undefined)) return false;
    const timeOuts = await Promise.all(calls.map(({ call, began }) => blocked(call, began)));
    const timers = pendingTimers();
    if (!timeOuts.every(Boolean) || changes !== this.changes || !this.onlyWaits(timers)) return false;

    const next = Math.min(...calls.map(({ deadline }) => deadline), ...timers.map(({ due }) => due));
    const [first = Number.POSITIVE_INFINITY, second = first + STRIDE_MS] = dues.toSorted((a, b) => a - b);
    const frame = frames[dues.indexOf(first)];
    if (next === Number.POSITIVE_INFINITY) return false;
    if (frame && first <= next) {
      const time = Math.min(next, second, Math.max(first, now()) + STRIDE_MS);
      this.holdRequests(Math.max(time, now()));
      // A timer that leaves the page takes the answer with it.
      moveTo(await askClock(frame, 'runTo', time).catch(() => first));
      this.holdRequests(now());
      return true;
    }

    const index = calls.findIndex(({ deadline }) => deadline === next);
    const timer = timers.find(({ due }) => due === next);
    const answer = await timeOuts[index]?.();
    if (changes !== this.changes || !(answer ?? timer?.fire)) return false;
    moveTo(next);
    this.firedTimer ||= !answer;
    current.seen.endedEarly = true;
    if (answer) calls[index]?.end(answer);
    else timer?.fire?.();
    return true;
  }
}
