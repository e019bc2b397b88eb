import { randomBytes } from 'node:crypto';
import type { BrowserContext, Frame, Request } from '@playwright/test';
import type { Outstanding } from '../../model/recording.js';
import { HOT_RELOAD } from '../../support/hot-reload.cjs';
import { installPageClock, type PageClock } from './page-clock.cjs';
import { current, unobserved } from './state.cjs';

const KEY = `_${randomBytes(6).toString('hex')}`;

/** A frame that may run no script has no clock, and once it has loaded nothing can change it. */
const NO_CLOCK = `{ messages: () => 0, lastInput: () => 0, resume() {}, nextTimer: () => (document.readyState === 'complete' ? Infinity : undefined) }`;

/** What the browser is doing for one run, as far as Playwright tells. */
export class PageActivity {
  readonly contexts = new Set<BrowserContext>();
  readonly requests = new Map<Request, BrowserContext>();
  /** Something is under way whose end we would not hear of. */
  unknowable = false;
  /** Present for a replay that has a socket or a request open. Nothing comes over those unless it says so. */
  outstanding?: Outstanding;

  constructor(private readonly onChange: () => void) {}

  get frames(): Frame[] {
    return [...this.contexts].flatMap((context) => context.pages()).flatMap((page) => page.frames());
  }

  /** True where the network has nothing more to bring, as far as the proxy and Playwright tell. */
  get isQuiet(): boolean {
    return this.requests.size === (this.outstanding?.requests ?? 0) && !this.outstanding?.pending;
  }

  noteOutstanding(outstanding: Outstanding): void {
    this.outstanding = outstanding;
    this.onChange();
  }

  watch(context: BrowserContext): void {
    const end = (request: Request) => this.requests.delete(request) && this.onChange();
    this.contexts.add(context);
    context.on('close', () => {
      this.contexts.delete(context);
      // Playwright tells of no end for what was under way.
      for (const [request, its] of this.requests) if (its === context) end(request);
    });
    context.on('request', (request) => this.requests.set(request, context) && this.onChange());
    context.on('requestfinished', end);
    context.on('requestfailed', end);
    context.on('response', (response) => {
      if (response.headers().refresh) this.unknowable = true;
    });
    context.on('page', (page) => {
      this.onChange();
      page.on('framenavigated', this.onChange);
      page.on('download', () => {
        this.unknowable = true;
      });
    });
  }
}

export const watched: { activity?: PageActivity } = {};

/** Every run's pages get the clock, so that none can tell from it whether it may be moved. */
export function watchActivity(context: BrowserContext): Promise<unknown> {
  return unobserved(() => {
    if (current.settings?.endEarly) watched.activity?.watch(context);
    return context.addInitScript(`(${installPageClock})('${KEY}', ${HOT_RELOAD})`);
  });
}

export function askClock<Name extends keyof PageClock>(
  frame: Frame,
  name: Name,
  ...args: Parameters<PageClock[Name]>
): Promise<Awaited<ReturnType<PageClock[Name]>>> {
  return unobserved(() => frame.evaluate(`(window.${KEY} ?? ${NO_CLOCK}).${name}(${args.join()})`));
}
