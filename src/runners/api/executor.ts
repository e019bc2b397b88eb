import { randomUUID } from 'node:crypto';
import type { Check } from '../../model/check.js';
import type { Env } from '../../model/common.js';
import type { Assertion, Execution, Failure, Outcome } from '../../model/run.js';
import { type ApiDefinition, Undecidable } from '../../project/checkly/api-definition.js';
import type { Site } from '../../project/workspace/site.js';
import { messageOf } from '../../support/errors.js';
import type { Executor, RunRequest } from '../executor.js';
import { evaluate } from './assertions.js';
import { declaredRequest, previewRequest, renderRequest, restoreTemplates, toHttp } from './request.js';
import { createScriptRunner, type ScriptFailure, type ScriptRunner } from './scripts.js';
import { type HttpResponse, send } from './send.js';
import { preview } from './template.js';

interface Result {
  outcome: Outcome;
  failure?: Omit<Failure, 'at'>;
  assertions?: Assertion[];
}

const STATUS: Record<Outcome, string> = { green: 'passed', red: 'failed', skipped: 'skipped', error: 'interrupted' };

function variablesFor(check: Check, site: Site, definition: ApiDefinition, region: string | undefined): Env {
  const ids = { CHECK_RUN_ID: randomUUID(), CHECK_RESULT_ID: randomUUID() };
  const given = { ...check.env, ...ids, ...site.env, ...(region && { REGION: region }) };
  const withBase = definition.baseUrl ? { GROUP_BASE_URL: preview(definition.baseUrl, given), ...given } : given;
  return { REQUEST_URL: preview(definition.url, withBase), ...withBase };
}

function judge(
  check: Check,
  definition: ApiDefinition,
  response: HttpResponse,
  run: RunRequest,
  teardown?: ScriptFailure,
): Result {
  const { assertions, failed, undecided } = evaluate(definition.assertions, response, check.name, run.mutant);
  const failure = ({ index, message }: { index: number; message: string }) => ({
    message,
    assertion: index,
    location: assertions[index]?.stack[0],
  });
  const isBroken = ({ matcher, selector }: Assertion) =>
    run.mutant?.kind === 'break' &&
    run.mutant.assertions.some((aim) => aim.matcher === matcher && aim.selector === selector);
  const broken = assertions.findIndex(isBroken);
  if (broken >= 0)
    return { outcome: 'red', assertions, failure: failure({ index: broken, message: 'Broken on purpose.' }) };
  if (failed && !run.tolerant) return { outcome: 'red', assertions, failure: failure(failed) };
  if (response.status >= 400 && !definition.shouldFail) {
    const message = `The response has the error status ${response.status}.`;
    return { outcome: 'red', assertions, failure: { message, location: definition.at } };
  }
  // Checkly's own examples assert in a teardown script.
  if (teardown) {
    const message = `A teardown script failed: ${teardown.message}`;
    return { outcome: 'red', assertions, failure: { ...teardown, message } };
  }
  if (undecided) return { outcome: 'error', assertions, failure: failure(undecided) };
  return { outcome: 'green', assertions };
}

/** Setup, request, teardown, assertions: the order that Checkly documents. */
async function perform(
  check: Check,
  definition: ApiDefinition,
  initial: Env,
  run: RunRequest,
  scripts: ScriptRunner,
): Promise<Result> {
  const declared = declaredRequest(definition);
  const shown = previewRequest(declared, initial);
  let state = { env: initial, request: shown };
  for (const script of definition.setup) {
    const result = await scripts.run(script, state, run.socket);
    run.onActivity();
    if ('failure' in result) {
      const { message, location = definition.at, timeoutMs } = result.failure;
      return { outcome: 'red', failure: { message: `A setup script failed: ${message}`, location, timeoutMs } };
    }
    state = result.state;
  }

  // The base URL may itself name a variable that a script has just set.
  const untouched = definition.baseUrl && state.env.GROUP_BASE_URL === preview(definition.baseUrl, initial);
  const env = untouched ? { ...state.env, GROUP_BASE_URL: preview(definition.baseUrl, state.env) } : state.env;
  const request = renderRequest(restoreTemplates(state.request, shown, declared), env);
  if (definition.skipSSL) run.onInsecure();
  const limitMs = definition.maxResponseMs;
  const signal = AbortSignal.timeout(limitMs);
  let response: HttpResponse;
  try {
    const { followRedirects } = definition;
    response = await send(toHttp(request, definition, env), { ...run, followRedirects, signal });
  } catch (error) {
    if (error instanceof Undecidable) throw error;
    if (signal.aborted) {
      const message = `The response took longer than maxResponseTime, ${limitMs} ms.`;
      return { outcome: 'red', failure: { message, location: definition.limitAt, timeoutMs: limitMs } };
    }
    if ((error as NodeJS.ErrnoException).syscall === 'connect') throw error;
    const message = `The request failed: ${messageOf(error)}`;
    if (definition.shouldFail)
      throw new Undecidable(`${message}. Checkly does not document whether shouldFail lets that pass.`);
    return { outcome: 'red', failure: { message, location: definition.at } };
  }

  let teardownFailure: ScriptFailure | undefined;
  for (const script of definition.teardown) {
    const { status: statusCode, statusText, headers, body, ms } = response;
    const seen = { statusCode, statusText, headers, body, timings: { end: ms }, timingPhases: { total: ms } };
    const result = await scripts.run(script, { env, request, response: seen }, run.socket);
    run.onActivity();
    if ('failure' in result) {
      teardownFailure ??= result.failure;
    } else {
      // Of all that a teardown script changes, only the body counts.
      const changed = result.state.response?.body ?? '';
      response = { ...response, body: typeof changed === 'string' ? changed : JSON.stringify(changed) };
    }
  }
  return judge(check, definition, response, run, teardownFailure);
}

/** Runs API checks and URL monitors. Scripts run in the site; the request and the assertions stay out of their reach. */
export function createApiExecutor(site: Site): Executor {
  const scripts = createScriptRunner(site);
  return {
    async run(check, run): Promise<Execution> {
      if (check.plan?.type !== 'api') throw new TypeError(`${check.id} is not an API check.`);
      const definition = check.plan.definition as ApiDefinition;
      run.onActivity();
      const result: Result =
        run.mutant?.kind === 'skip'
          ? { outcome: 'skipped' }
          : await perform(check, definition, variablesFor(check, site, definition, run.region), run, scripts).catch(
              (error: unknown) => ({
                outcome: 'error',
                failure: { message: messageOf(error), location: definition.at },
              }),
            );
      const { outcome, failure, assertions = [] } = result;
      return {
        outcome,
        ...(failure && { failure: { ...failure, at: Date.now() } }),
        tests: [
          { title: check.name, status: STATUS[outcome], expectedStatus: 'passed', timeoutMs: definition.maxResponseMs },
        ],
        assertions,
        steps: [],
        snapshots: [],
      };
    },
    close: scripts.close,
  };
}
