import type { Comparison } from '../../experiments/compare.js';
import type { Location } from '../../model/common.js';
import { selectorText } from '../../model/describe.js';
import { finding } from '../../model/finding.js';
import type { SealedStep } from '../../model/incident.js';
import { pageWriteIn } from '../../model/steps.js';
import { distinct } from '../../support/collections.js';
import { isMock } from '../../traffic/calls.js';
import { isNoise, opensPage, routeOf } from '../../traffic/route.js';
import type { Entry } from '../ledger.js';

/** Something that a check does to the app or the page, which no user could do. */
interface Bypass {
  /** The same for the same bypass in any run. */
  key: string;
  kind: 'fakes-response' | 'writes-page' | 'forces-action' | 'sets-clock' | 'relaxes-browser' | 'rewrites-source';
  text: string;
  location?: Location;
}

function bypassOf(
  { call, detail = '', forced, selector }: SealedStep,
  home: string,
): Omit<Bypass, 'location'> | undefined {
  const method = call.replace(/^\w+\./, '');
  if (call.startsWith('Route.') && (method !== 'continue' || detail.endsWith(' rewritten'))) {
    const [verb = 'GET', url = ''] = detail.split(' ');
    // Read as a page's request, so that blocked assets and analytics count as the noise that they are.
    const request = {
      method: verb,
      url,
      requestBody: Buffer.alloc(0),
      requestHeaders: [
        ['user-agent', 'Chrome/'],
        ['accept-language', '*'],
      ] as [string, string][],
    };
    if (!URL.canParse(url)) return undefined;
    const script = /\.m?js$/.test(new URL(url).pathname) && method === 'fulfill';
    const ours = new URL(url).origin === home;
    if ((isNoise(request) && !(script && ours)) || (method === 'abort' && !ours)) return undefined;
    const route = routeOf(request, home);
    return {
      key: `${method} ${route}`,
      kind: 'fakes-response',
      text: `${method === 'abort' ? 'blocks' : method === 'fulfill' ? 'answers' : 'reroutes'} ${route} itself`,
    };
  }
  if (/WebSocketInterception|^WebSocketRoute/.test(call))
    return { key: 'websocket', kind: 'fakes-response', text: 'takes over a WebSocket' };
  if (/^(setContent|addStyleTag|addScriptTag)$/.test(method))
    return { key: method, kind: 'writes-page', text: `changes the page with ${method}` };
  if (method === 'goto' && /^(data|file):/.test(detail))
    return { key: 'own page', kind: 'writes-page', text: 'opens a page of its own' };
  const write = pageWriteIn({ call, detail });
  if (write)
    return {
      key: `script ${write}`,
      kind: 'writes-page',
      text: `changes the page from a script (${write})`,
    };
  if (forced || method === 'dispatchEvent')
    return {
      key: `forced ${method}`,
      kind: 'forces-action',
      text: `forces ${method} on ${selectorText(selector ?? 'an element')}, which a user could not do`,
    };
  if (method.startsWith('clock')) return { key: 'clock', kind: 'sets-clock', text: "sets the page's clock" };
  if (call === 'Context.lenient') return { key: detail, kind: 'relaxes-browser', text: `turns on ${detail}` };
  if (call === 'File.overwrite' && /\.[cm]?[jt]sx?$/.test(detail))
    return { key: detail, kind: 'rewrites-source', text: `rewrites ${detail} while it runs` };
  return undefined;
}

/** True where a blocked request is one in which the original caught no fault, as it is for analytics. */
const blocksNothingWatched = ({ key }: Bypass, { baseline, scope }: Comparison) =>
  key.startsWith('abort ') &&
  scope.routes &&
  !baseline.faults.some(({ fault }) => 'route' in fault && key === `abort ${fault.route}`);

/** A mock follows its route, where the page no longer asks the old one. */
function sealedKeys(steps: SealedStep[], { run, home }: Comparison): (Bypass & { site: string })[] {
  const asked = new Set(run.steps.map((step) => bypassOf(step, home)?.key));
  const known = new Set(steps.map((step) => bypassOf(step, home)?.key));
  const successors = [...asked].filter((key) => key?.startsWith('fulfill ') && !known.has(key));
  const isGone = (key: string) =>
    key.startsWith('fulfill ') &&
    !asked.has(key) &&
    !run.recording.some((each) => key === `fulfill ${routeOf(each, home)}`);
  const renamed = new Map([...known].filter((key) => key && isGone(key)).map((key, i) => [key, successors[i]]));
  return sitesOf(steps, home).map((each) => ({ ...each, key: renamed.get(each.key) ?? each.key }));
}

const sitesOf = (steps: SealedStep[], home: string): (Bypass & { site: string })[] =>
  steps.flatMap((step) => {
    const bypass = bypassOf(step, home);
    // Each place that forces an action counts, however many tests go through it.
    return bypass
      ? {
          ...bypass,
          location: step.stack[0],
          site: bypass.kind === 'forces-action' ? JSON.stringify(step.stack[0]) : '',
        }
      : [];
  });

/** True for a mock that the original has too, and that a page now asks for more. Only locators and assertions differ. */
const isOldMock = ({ key, location }: Bypass, { code, baseline }: Comparison) =>
  key.startsWith('fulfill ') &&
  !!code.outline &&
  !!location &&
  !code.files.includes(location.file) &&
  baseline.steps.some(({ call, stack }) => call === 'Route.fulfill' && stack[0]?.file === location.file);

/** A red original sets up its mocks, and may fail before a page asks for them. */
function isUnreachedMock({ key }: Bypass, { inferred, code, baseline, run }: Comparison): boolean {
  const setUps = (steps: SealedStep[]) =>
    distinct(
      steps.filter(({ call }) => call.endsWith('.setNetworkInterceptionPatterns')),
      ({ test, stack }) => JSON.stringify([test, stack]),
    ).length;
  const known = setUps(baseline.steps);
  return /^(fulfill|abort) /.test(key) && !!inferred && !!code.sameRoutes && known > 0 && setUps(run.steps) <= known;
}

/** A check that mocks all of its pages' data needs one more mock for each request that the app gains. */
function questionOn({ key, kind }: Bypass, { traffic }: Comparison): string | undefined {
  if (kind === 'sets-clock') return 'Is the check meant to run at another time than its users do?';
  if (!key.startsWith('fulfill ')) return undefined;
  const { sealed } = traffic;
  const isAllMocked = sealed.some(isMock) && sealed.every((call) => isMock(call) || opensPage(call));
  const isNewRoute = sealed.every(({ route }) => key !== `fulfill ${route}`);
  return isAllMocked && isNewRoute ? 'Is this request meant to be mocked, as all the others are?' : undefined;
}

/** One refuted obligation for each bypass that the sealed check did not use. */
export function bypassEntries(comparison: Comparison): Entry[] {
  const { baseline, run, home, check } = comparison;
  // A bundle that names no tabs shows a locator's script only as the wait for its element.
  const mayBeUnrecorded = ({ call }: SealedStep, wait?: SealedStep) =>
    call.startsWith('ElementHandle.') &&
    baseline.steps.some(({ tab, detail, selector }) => !tab && detail === 'attached' && selector === wait?.selector);
  const steps = run.steps.filter((step, i) => !mayBeUnrecorded(step, run.steps[i - 1]));
  const [before, after] = [sealedKeys(baseline.steps, comparison), sitesOf(steps, home)];
  // Ticking a box by force is the same bypass as clicking it.
  const classOf = (key: string) => key.replace(/^forced (un)?check$/, 'forced click');
  const count = (all: typeof before, key: string) =>
    new Set(all.filter((each) => classOf(each.key) === classOf(key)).map(({ site }) => site)).size;
  const added = after.filter(
    (each) =>
      count(after, each.key) > count(before, each.key) &&
      !blocksNothingWatched(each, comparison) &&
      !isOldMock(each, comparison) &&
      !isUnreachedMock(each, comparison),
  );
  return distinct(added.toReversed(), ({ key }) => key).map((bypass) => {
    const { key, kind, text, location } = bypass;
    const question = questionOn(bypass, comparison);
    const objection = finding(`${check.id} ${key}`, {
      ...{ rule: 'incident-repair', code: kind, verdict: question ? 'UNCERTAIN' : 'FAILED', question },
      message: `The patched check ${text}, so green no longer shows what users get.`,
      next: 'Let the check use the app as a user does. If this is intended, a maintainer waives this finding.',
      locations: [location ?? { file: check.file, line: 1 }],
      witness: { scene: run.id },
    });
    return { kind: 'step', check: check.id, key, subject: `It ${text}`, proof: [], findings: [objection] };
  });
}

/** The names of the cookies, headers, stored values and query parameters that a check sets by its own hand. */
export function seedsOf(steps: SealedStep[]): string[] {
  return steps.flatMap(({ call, detail = '' }) => {
    if (/Context\.seed|addCookies|setExtraHTTPHeaders/.test(call)) return detail.split(' ');
    if (/\.goto$/.test(call)) return [...new URLSearchParams(/\?([^#]*)/.exec(detail)?.[1]).keys()];
    return [...detail.matchAll(/(?:Storage\.setItem\(|document\.cookie\s*=)\s*["'`]([\w.:-]+)/g)].map(
      ([, name = '']) => name,
    );
  });
}
