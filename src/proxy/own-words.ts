// A made-up name in an address need not look like an id, so the proxy learns it from the request that first holds it.
import type { Recording } from '../model/recording.js';
import { asItIs, replacing } from '../support/swap.cjs';
import { fieldsSent } from '../traffic/calls.js';
import { isId, isNoise, type Request, segmentsIn } from '../traffic/route.js';

type Pair = [healthy: string, own: string];

const segmentsOf = ({ url }: Request) => segmentsIn(url);
const textsOf = (request: Request) => [...segmentsOf(request), ...fieldsSent(request).map(([, value]) => value)];

/** What stands in a text where another has this word, with the same around it. */
function inPlaceOf(word: string, healthy: string, text = ''): string | undefined {
  const [before = '', after, ...more] = healthy.split(word);
  const fits = after !== undefined && more.length === 0 && text.startsWith(before) && text.endsWith(after);
  return (fits && text.slice(before.length, text.length - after.length)) || undefined;
}

/** The words that one run makes up in place of those of a healthy run. */
export class OwnWords {
  readonly pairs: Pair[] = [];
  /** The healthy request that first holds each word that this run has yet to give. */
  private readonly awaited = new Map<string, Request>();
  private readonly known: Set<string>;

  constructor(
    private readonly words: string[] = [],
    healthy: Recording = [],
  ) {
    const requests = words.length > 0 ? healthy.filter((each) => !isNoise(each)) : [];
    this.known = new Set(requests.flatMap(textsOf));
    for (const word of words) {
      const first = requests.find((each) => textsOf(each).some((text) => text.includes(word)));
      if (first) this.awaited.set(word, first);
    }
  }

  /** Call with each request of the run, in order. */
  learn(request: Request): void {
    for (const [word, healthy] of this.awaited) {
      const own = this.isCounterpart(healthy, request) && this.wordIn(word, healthy, request);
      if (!own || this.pairs.some(([, taken]) => taken === own)) continue;
      this.pairs.push([word, own]);
      this.awaited.delete(word);
    }
  }

  /** A text of the healthy run, in this run's words. */
  inOwn(text: string): string {
    return replacing(this.pairs, [asItIs])(text);
  }

  /** A request of this run, at the address that the healthy run had for it. */
  asHealthy<R extends Request>(request: R): R {
    if (this.pairs.length === 0) return request;
    const url = new URL(request.url);
    const back = this.pairs.map(([healthy, own]): Pair => [own, healthy]);
    url.pathname = replacing(back, [encodeURIComponent, encodeURI])(url.pathname);
    return { ...request, url: url.href };
  }

  /** True where two requests differ in their paths only by ids and made-up words. A known segment is no new word. */
  private isCounterpart(healthy: Request, request: Request): boolean {
    const [was, is] = [segmentsOf(healthy), segmentsOf(request)];
    const fits = (segment: string, now = '') =>
      this.inOwn(segment) === now ||
      (isId(segment) && isId(now)) ||
      (!this.known.has(now) && this.words.some((word) => inPlaceOf(word, segment, now)));
    return healthy.method === request.method && was.length === is.length && was.every((each, i) => fits(each, is[i]));
  }

  private wordIn(word: string, healthy: Request, request: Request): string | undefined {
    const [segments, fields] = [segmentsOf(request), fieldsSent(request)];
    return [
      ...segmentsOf(healthy).map((segment, i) => inPlaceOf(word, segment, segments[i])),
      ...fieldsSent(healthy).map(([name, value], i) =>
        fields[i]?.[0] === name ? inPlaceOf(word, value, fields[i][1]) : undefined,
      ),
    ].find((own) => own && !this.known.has(own));
  }
}
