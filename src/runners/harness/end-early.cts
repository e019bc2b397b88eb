// Puts `SkipAhead` between the check and Playwright's server, for the runs that ask to end early.
import Module from 'node:module';
import path from 'node:path';
import type { Hold, Idle } from './child.cjs';
import { installClock, resetClock } from './clock.cjs';
import { watched } from './page-activity.cjs';
import { SkipAhead } from './skip-ahead.cjs';
import { folders, isOurCall } from './state.cjs';
import type { Answer, Call, Params } from './waits.cjs';

type Send = (
  this: unknown,
  owner: Call['owner'],
  method: string,
  params: Params,
  ...rest: unknown[]
) => Promise<unknown>;

/** These only carry other calls and their answers. */
const PLUMBING = /^(JsonPipe|LocalUtils|BindingCall)$/;
/** Calls that neither act nor wait. */
const BOOKKEEPING = /^(updateSubscription|setDefault\w+)$/;

let run: SkipAhead | undefined;

const answerOf = (promise: Promise<unknown>): Promise<Answer> =>
  promise.then(
    (value) => ({ value }),
    (error: Error) => ({ error }),
  );

function withLimitNamed(answer: Answer, sent: number, named: number): Answer {
  const rename = (text: string) => text.replace(`Timeout ${sent}ms`, `Timeout ${named}ms`);
  if ('error' in answer)
    Object.assign(answer.error, { message: rename(answer.error.message), stack: rename(answer.error.stack ?? '') });
  return answer;
}

function intercept(connection: object): void {
  const prototype = Object.getPrototypeOf(connection) as { sendMessageToServer: Send };
  const real = prototype.sendMessageToServer;
  prototype.sendMessageToServer = async function (owner, method, params, ...rest) {
    const original = () => real.call(this, owner, method, params, ...rest);
    if (!run || isOurCall() || PLUMBING.test(owner._type) || BOOKKEEPING.test(method)) return original();
    if (/wait(ForEvent)?Info/.test(method)) {
      run.noteEventWait((params.info ?? params) as Params);
      return original();
    }
    // Versions of Playwright pass the limit among the parameters or beside them. Older ones leave a default to the server.
    const [options, ...others] = rest as [Params | undefined, ...unknown[]];
    const beside = typeof options === 'object' && options !== null && 'timeout' in options;
    const limitMs = Number((beside ? options.timeout : params?.timeout) ?? 0);
    const copy: Call['copy'] = async (timeout, more) => {
      const sent = beside
        ? real.call(this, owner, method, { ...params, ...more }, { ...options, timeout, callId: undefined }, ...others)
        : real.call(this, owner, method, { ...params, ...more, timeout }, ...rest);
      return withLimitNamed(await answerOf(sent), timeout, limitMs);
    };
    const answer = await run.send({ owner, method, params: params ?? {}, limitMs, copy }, () => answerOf(original()));
    if ('error' in answer) throw answer.error;
    return answer.value;
  };
}

/** Call before Playwright is loaded, so that the other instruments see an early time-out as they see any other. */
export function prepareEarlyEnd(): void {
  installClock();
  const entry = path.join(folders.core, 'index.js');
  const prototype = Module.prototype as unknown as { load(this: NodeJS.Module, file: string): void };
  const { load } = prototype;
  prototype.load = function (file) {
    load.call(this, file);
    if (file === entry) intercept(this.exports._connection);
  };
}

/** Tells the host where a test that timed out has left this worker fit for another run. */
export async function reportIdle(): Promise<void> {
  if (await run?.isLeftIdle()) process.send?.({ vf: 'idle' } satisfies Idle);
}

/** Call as each run begins and ends. */
export function setEarlyEnd(wanted: boolean): void {
  run?.end();
  resetClock(wanted);
  run = wanted ? new SkipAhead((until) => process.send?.({ vf: 'hold', until } satisfies Hold)) : undefined;
  watched.activity = run?.activity;
}
