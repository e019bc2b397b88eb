import type { Progress } from '../../../model/common.js';
import type { ReviewOptions } from '../../../model/review.js';
import { Unevaluable } from '../../../support/errors.js';
import { targetUrl } from '../../../support/url.js';
import type { Change } from '../change.js';
import type { Test } from '../find/inventory.js';
import type { Side } from '../side.js';
import { type App, startApp } from './app.js';
import { type Checkout, checkOut, lendPackages } from './checkout.js';
import type { Confinement } from './confine.js';

/** An app that is up. */
export interface Target {
  /** The addresses that a test may be about, the likeliest first. */
  homesOf(test: Test): string[];
  ended(): Promise<string | undefined>;
  stop(): Promise<void>;
  /** Starts it again from a new checkout. Absent for a deployment. */
  restart?(): Promise<void>;
}

const LOOPBACK = /^(localhost|127\.\d+\.\d+\.\d+|\[::1\]|0\.0\.0\.0)$|\.localhost$/;

function homesOf({ servers, baseURLs }: App, { check }: Test): string[] {
  const origins = servers.map((url) => new URL(url).origin);
  const project = check.plan?.type === 'playwright' ? check.plan.projects?.[0] : undefined;
  const written = baseURLs[project ?? ''] ?? '';
  const url = URL.canParse(written) ? new URL(written) : undefined;
  // A baseURL on another machine is not the app that was started.
  const isOurs = url && (LOOPBACK.test(url.hostname) || origins.includes(url.origin));
  return [...new Set([...(isOurs ? [url.origin] : []), ...origins])];
}

/** Brings up the app of each side in turn, since both often want the same port. */
export class Stage {
  private last?: { checkout: Checkout; side: Side };

  constructor(
    private readonly change: Change,
    private readonly options: ReviewOptions & { progress: Progress },
    private readonly confinement: Confinement,
  ) {}

  /** Throws `Unevaluable` where the app does not start. */
  async up(side: Side): Promise<Target> {
    const { url, baseTarget, target } = this.options;
    if (target !== undefined) {
      const isBase = side.revision.name === 'base';
      const home = isBase ? targetUrl(baseTarget, '--base-target') : targetUrl(target, '--target');
      return { homesOf: () => [home], ended: async () => undefined, stop: async () => {} };
    }
    const first = await this.start(side);
    // Each change waits for the last, so that no app outlives `stop`.
    let current: Promise<App | undefined> = Promise.resolve(first);
    return {
      homesOf: (test) => (url === undefined ? homesOf(first, test) : [targetUrl(url, '--url')]),
      ended: async () => (await current)?.ended(),
      restart: async () => {
        current = current.then((app) => app && this.startAgain(app, side));
        await current;
      },
      stop: async () => {
        const last = current.catch(() => undefined);
        current = Promise.resolve(undefined);
        await (await last)?.stop();
      },
    };
  }

  /** An app that has ended by itself is not covered up for. */
  private async startAgain(app: App, side: Side): Promise<App> {
    const failure = await app.ended();
    await app.stop();
    if (failure !== undefined) throw new Unevaluable(failure);
    return this.start(side);
  }

  private async start(side: Side): Promise<App> {
    const { start, url, config, progress } = this.options;
    const { revision, lender } = side;
    progress(`Starting the ${revision.name}'s app`);
    const checkout = await checkOut(this.change.root, revision);
    const served = this.last;
    this.last = { checkout, side };
    await lendPackages(checkout, lender.root, served?.side.lender.root === lender.root ? served.checkout : undefined);
    served?.checkout.remove();
    const given = start !== undefined && url !== undefined ? { command: start, url } : undefined;
    return startApp(revision, checkout, this.change.projectPath, this.confinement, { start: given, config });
  }

  close(): void {
    this.last?.checkout.remove();
  }
}
