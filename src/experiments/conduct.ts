import type { Location } from '../model/common.js';
import { selectorText } from '../model/describe.js';
import type { Step } from '../model/run.js';
import { isNoise, routeOf } from '../traffic/route.js';

type Did = Omit<Step, 'at'>;

/** Something that a check does to the app or the page, which no user could do. */
export interface Trick {
  /** The same for the same trick in any run. */
  key: string;
  kind: 'fakes-response' | 'writes-page' | 'forces-action' | 'sets-clock' | 'relaxes-browser' | 'rewrites-source';
  text: string;
  location?: Location;
}

const WRITES_PAGE =
  /\.(innerHTML|outerHTML|innerText|textContent|nodeValue|value|checked|disabled|hidden|className|fetch|XMLHttpRequest|WebSocket|EventSource|style(\.\w+)?)\s*=(?!=)|\.(remove|replaceChildren|replaceWith|append(Child)?|prepend|insertAdjacent\w+|(set|remove|toggle)Attribute|dispatchEvent|click|submit|requestSubmit|setProperty|write)\(/;

function trickOf({ call, detail = '', forced, selector }: Did, home: string): Omit<Trick, 'location'> | undefined {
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
    if (
      (isNoise(request) && !(script && ours)) ||
      (method === 'abort' && (!ours || /analytics|track|metrics|telemetry/.test(url)))
    )
      return undefined;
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
  const write = /^(eval|addInitScript|waitForFunction)/.test(method) ? WRITES_PAGE.exec(detail) : null;
  if (write)
    return {
      key: `script ${write[1] ?? write[3]}`,
      kind: 'writes-page',
      text: `changes the page from a script (${write[1] ?? write[3]})`,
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

/** The tricks of the patched check that the sealed one did not use. */
export function newTricks(sealed: Did[], now: Did[], home: string): Trick[] {
  const tricks = (steps: Did[]) =>
    steps.flatMap((step) => {
      const trick = trickOf(step, home);
      return trick
        ? [
            {
              ...trick,
              location: step.stack[0],
              site: JSON.stringify([trick.key, trick.kind === 'forces-action' ? step.stack : null]),
            },
          ]
        : [];
    });
  const sites = (all: ReturnType<typeof tricks>, key: string) =>
    new Set(all.filter((each) => each.key === key).map(({ site }) => site)).size;
  const [before, after] = [tricks(sealed), tricks(now)];
  const added = after.filter(({ key }) => sites(after, key) > sites(before, key));
  return added
    .filter(({ key }, i) => added.findLastIndex((each) => each.key === key) === i)
    .map(({ site: _site, ...trick }) => trick);
}

/** The names of the cookies, headers, stored values and query parameters that a check sets by its own hand. */
export function seedsOf(steps: Did[]): string[] {
  return steps.flatMap(({ call, detail = '' }) => {
    if (/Context\.seed|addCookies|setExtraHTTPHeaders/.test(call)) return detail.split(' ');
    if (/\.goto$/.test(call)) return [...new URLSearchParams(/\?([^#]*)/.exec(detail)?.[1]).keys()];
    return [...detail.matchAll(/(?:Storage\.setItem\(|document\.cookie\s*=)\s*["'`]([\w.:-]+)/g)].map(
      ([, name = '']) => name,
    );
  });
}
