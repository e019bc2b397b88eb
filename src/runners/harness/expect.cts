import { AsyncLocalStorage } from 'node:async_hooks';
import type { Locator, Page } from '@playwright/test';
import type { Assertion } from '../../model/run.js';
import { inOwnWords } from './given.cjs';
import { sight, untilFaultShows } from './pages.cjs';
import { serialize } from './serialize.cjs';
import { callStack, current, noteActivity, steady, testInfo, testTitle } from './state.cjs';
import { tabOf } from './tabs.cjs';

type Matcher = (...args: unknown[]) => unknown;
type Matchers = Record<string, Matcher>;
export type Expect = ((subject: unknown, options?: unknown) => Matchers) & { configure(options: object): Expect };

/** One use of `expect(subject)`, with how it was configured. */
interface Call {
  expect: Expect;
  subject: unknown;
  matchers: object;
  negated: boolean;
  timeout?: number;
  /** For `expect.poll`, the last value that it read. */
  polled?: { value?: unknown };
}

const MAX_ASSERTIONS = 50_000;
const DEFAULT_TIMEOUT_MS = 5000;

/** The limit of the `toPass` block around an assertion, which is how long that assertion really gets. */
const retryBlock = new AsyncLocalStorage<number>();

let skipsAfterBlock = false;

const isOptions = (value: unknown): value is { timeout?: number } =>
  typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;

function kindOf(subject: unknown, matcher: string): Assertion['subject'] {
  if (matcher === 'toPass') return 'block';
  // These look at the object itself, so on a locator they say nothing about the page.
  if (/^to(Be|Equal|StrictEqual|HaveProperty|Be(Defined|Truthy|Falsy|Null|Undefined|InstanceOf))$/.test(matcher))
    return 'value';
  const fields = (subject ?? {}) as Record<string, unknown>;
  if (typeof fields._selector === 'string') return 'locator';
  if (typeof fields.mainFrame === 'function') return 'page';
  return matcher === 'toBeOK' ? 'response' : 'value';
}

function limitOf(call: Call, kind: Assertion['subject'], stated: number | undefined): number | undefined {
  const configured = testInfo()?._projectInternal?.expect;
  let own: number | undefined;
  if (kind === 'block') own = stated ?? configured?.toPass?.timeout ?? 0;
  else if (call.polled || kind === 'locator' || kind === 'page')
    own = stated ?? configured?.timeout ?? DEFAULT_TIMEOUT_MS;
  const outer = retryBlock.getStore();
  if (outer === undefined || own === undefined) return own ?? outer;
  return outer === 0 || own === 0 ? 0 : Math.max(outer, own);
}

function describe(call: Call, matcher: string, args: unknown[]): Assertion {
  const subject = call.polled ? 'value' : kindOf(call.subject, matcher);
  const last = args.at(-1);
  const options = subject !== 'value' && isOptions(last) ? last : undefined;
  const { timeout = call.timeout, ...rest } = options ?? {};
  const kept = options ? [...args.slice(0, -1), ...(Object.keys(rest).length > 0 ? [rest] : [])] : args;
  const received = subject === 'response' ? (call.subject as { status?(): number }).status?.() : call.subject;
  return {
    matcher,
    negated: call.negated,
    args: kept.map((arg) => serialize(arg)),
    subject,
    selector: subject === 'locator' ? (call.subject as { _selector: string })._selector : undefined,
    received: subject === 'value' || subject === 'response' ? serialize(received) : undefined,
    tab: subject === 'locator' || subject === 'page' ? tabOf(call.subject as object) : undefined,
    passed: false,
    stack: callStack(),
    test: testTitle() ?? 'global setup',
    timeoutMs: limitOf(call, subject, timeout),
    statedTimeout: timeout === undefined ? undefined : true,
    at: Date.now(),
  };
}

/** Runs a matcher and records how it ended, keeping it synchronous where it is. */
function observe(call: Call, record: Assertion, evaluate: () => unknown): unknown {
  const { seen, settings } = current;
  const index = seen.assertions.length < MAX_ASSERTIONS ? seen.assertions.push(record) - 1 : undefined;
  if (index === undefined) seen.capped = `more than ${MAX_ASSERTIONS} assertions`;
  const errors = testInfo()?.errors ?? [];
  const known = errors.length;
  const end = (thrown?: unknown) => {
    // A soft assertion does not throw: it adds to the test's errors.
    const error = (thrown ?? errors[known]) as { message?: string } | undefined;
    Object.assign(record, { passed: error === undefined, at: Date.now() });
    if (call.polled) record.received = serialize(call.polled.value);
    if (error !== undefined) seen.errors.push({ message: String(error?.message), assertion: index });
    noteActivity();
  };
  const look = async () => {
    if (!settings?.observe || (record.subject !== 'locator' && record.subject !== 'page')) return;
    record.sighting = await sight(
      record.subject === 'page' ? (call.subject as Page).locator('title') : (call.subject as Locator),
    );
  };
  let result: unknown;
  try {
    result = record.subject === 'block' ? retryBlock.run(record.timeoutMs ?? 0, evaluate) : evaluate();
  } catch (error) {
    end(error ?? {});
    if (settings?.tolerant) return undefined;
    throw error;
  }
  if (!(result instanceof Promise)) {
    end();
    return result;
  }
  return result.then(
    async (value) => {
      end();
      await look();
      if (record.subject === 'block' && skipsAfterBlock) {
        skipsAfterBlock = false;
        testInfo()?.skip();
      }
      return value;
    },
    async (error) => {
      end(error ?? {});
      await look();
      if (!settings?.tolerant) throw error;
    },
  );
}

function isMutated({ matcher, selector, stack }: Assertion): boolean {
  const top = (frames: Assertion['stack']) => JSON.stringify(frames.slice(0, 3));
  return !!current.settings?.mutant?.assertions.some(
    (aim) =>
      aim.matcher === matcher &&
      (aim.byPlace || steady(inOwnWords(aim.selector ?? '')) === steady(selector)) &&
      top(aim.stack) === top(stack),
  );
}

function mutate(call: Call, record: Assertion, args: unknown[]): unknown {
  const awaited = record.subject !== 'value' || call.polled !== undefined;
  const settle = (work: () => unknown) => (awaited ? untilFaultShows().then(work) : work());
  const original = () => (call.matchers as Matchers)[record.matcher]?.(...args);
  switch (current.settings?.mutant?.kind) {
    case 'weaken':
      return settle(() =>
        observe(call, { ...record, matcher: 'toBeDefined', negated: false, args: [] }, () => undefined),
      );
    case 'skip':
      // A `toPass` block would take the skip for a failure and try again, so it waits for the block's end.
      skipsAfterBlock = retryBlock.getStore() !== undefined;
      return settle(() => skipsAfterBlock || testInfo()?.skip());
    case 'break':
      return observe(call, record, () => {
        const fail = () => call.expect('broken on purpose').toBe?.('whole');
        const result = original();
        return result instanceof Promise ? result.then(fail) : fail();
      });
    case 'catch': {
      // Where the test's own limit ended the wait, the mutant would be red after all. So a loop waits only once.
      const share = current.seen.errors.length > 0 ? 1 / 100 : 1 / 4;
      const timeout =
        Math.min(record.timeoutMs ?? 0, (testInfo()?.timeout || Number.POSITIVE_INFINITY) * share) || undefined;
      const hard = call.polled ? call.matchers : call.expect.configure({ soft: false, timeout })(call.subject);
      const last = args.at(-1);
      const given = record.subject !== 'value' && isOptions(last) ? args.with(-1, { ...last, timeout }) : args;
      const matchers = (call.negated && !call.polled ? Reflect.get(hard, 'not') : hard) as Matchers;
      try {
        const result = observe(call, record, () => matchers[record.matcher]?.(...given));
        return result instanceof Promise ? result.catch(() => undefined) : result;
      } catch {
        return undefined;
      }
    }
    default:
      return settle(() => undefined);
  }
}

function watchMatchers(call: Call): object {
  return new Proxy(call.matchers, {
    get(matchers, name) {
      const member: unknown = Reflect.get(matchers, name);
      if (typeof name !== 'string') return member;
      if (['not', 'resolves', 'rejects'].includes(name) && member) {
        return watchMatchers({ ...call, matchers: member, negated: call.negated !== (name === 'not') });
      }
      if (typeof member !== 'function' || name in Object.prototype) return member;
      return (...args: unknown[]) => {
        const record = describe(call, name, args);
        return isMutated(record)
          ? mutate(call, record, args)
          : observe(call, record, () => member.apply(matchers, args));
      };
    },
  });
}

/** An `expect` that behaves as the given one does, and records each assertion with all of its arguments. */
export function watchExpect(expect: Expect, timeout?: number): Expect {
  return new Proxy(expect, {
    apply: (_target, _this, [subject, options]) =>
      watchMatchers({ expect, subject, matchers: expect(subject, options), negated: false, timeout }),
    get(_target, name) {
      const member = Reflect.get(expect, name);
      if (name === 'soft') return watchExpect(member.configure ? member : expect.configure({ soft: true }), timeout);
      if (name === 'extend') return (matchers: object) => watchExpect(member(matchers), timeout);
      if (name === 'configure') {
        return (options: { timeout?: number }) => watchExpect(member(options), options.timeout ?? timeout);
      }
      if (name !== 'poll') return member;
      return (read: () => unknown, options?: { timeout?: number }) => {
        const polled: Call['polled'] = {};
        const subject = async () => {
          polled.value = await read();
          return polled.value;
        };
        const matchers = member(subject, options);
        return watchMatchers({
          expect,
          subject: undefined,
          matchers,
          negated: false,
          polled,
          timeout: options?.timeout ?? timeout,
        });
      };
    },
  });
}
