import querystring from 'node:querystring';
import type { Exchange, Recording } from '../model/recording.js';
import { groupBy } from '../support/collections.js';
import { asItIs, inJson, replacing } from '../support/swap.cjs';
import { fieldsSent } from '../traffic/calls.js';
import { asKnown, headerOf, isFromPage, isNoise, isWrite, type Request, routeOf } from '../traffic/route.js';
import { longPolls } from './long-polls.js';
import { OwnWords } from './own-words.js';

interface Entry {
  exchange: Exchange;
  /** The writes that the recording had made before this request. */
  writesBefore: number;
  served: boolean;
}

const decoded = (text: string): string => querystring.unescape(text.replaceAll('+', ' '));
const addressOf = (request: Request): string => {
  const url = new URL(request.url);
  url.searchParams.sort();
  return decoded(url.pathname + url.search);
};
const bodyOf = (request: Request): string => decoded(request.requestBody.toString('utf8', 0, 65_536));
const tokensOf = (text: string): string[] => text.match(/[\w.:-]+/g) ?? [];
const looksMade = (token: string): boolean => token.length >= 5 && /\d|[a-z][A-Z].*[A-Z]/.test(token);
const isUpgrade = ({ requestHeaders }: Request): boolean => headerOf(requestHeaders, 'upgrade') !== undefined;
const isWorded = (value: string): boolean =>
  value.length >= 4 && /\p{L}/u.test(value) && !/^(true|false|null)$/.test(value);

/** Answers requests from a recording, following the values that the check makes anew in each run. */
export class Replay {
  private readonly entries: Entry[] = [];
  private readonly routes = new Map<string, Entry[]>();
  private readonly known: Set<string>;
  private readonly polls: Map<Exchange, number>;
  /** Recorded value to this run's value, for what the check makes itself: a time stamp, a random name. */
  private readonly renamed = new Map<string, string>();
  /** How many of the recorded writes this run has made. */
  writes = 0;

  /** A `lenient` replay is for another version of the check, whose routes may be those from before a move. */
  constructor(
    readonly recording: Recording,
    private readonly home: string | null,
    private readonly lenient = false,
    private readonly words = new OwnWords(),
  ) {
    const writes: Exchange[] = [];
    for (const exchange of recording) {
      const route = routeOf(exchange, home);
      const entries = this.routes.get(route) ?? [];
      this.routes.set(route, entries);
      const entry = { exchange, writesBefore: writes.length, served: false };
      entries.push(entry);
      this.entries.push(entry);
      if (isWrite(exchange) && !isNoise(exchange)) writes.push(exchange);
    }
    this.known = new Set(this.routes.keys());
    const routes = [...this.routes.values()].map((entries) => entries.map(({ exchange }) => exchange));
    this.polls = new Map(routes.flatMap((onRoute) => longPolls(onRoute, writes)));
  }

  /** True where the recording holds any request on this route. */
  knows(route: string): boolean {
    return this.known.has(asKnown(route, this.known));
  }

  /** How many writes this run must have made before the request has its answer. */
  writesAwaited(request: Request): number {
    const entry = this.polls.size > 0 ? this.entryFor(request) : undefined;
    return (entry && this.polls.get(entry.exchange)) ?? 0;
  }

  answer(request: Request): Exchange | undefined {
    const entry = this.entryFor(request);
    if (!entry) return undefined;
    if (!entry.served && isWrite(request) && !isNoise(request)) this.writes += 1;
    entry.served = true;
    for (const part of [addressOf, bodyOf]) {
      const renames = this.renames(part(entry.exchange), part(request)) ?? this.rewordings(entry.exchange, request);
      for (const [from, to] of renames) this.renamed.set(from, to);
    }
    return this.withRenames(entry.exchange);
  }

  /** Says what was asked for, and which recorded request comes closest. */
  explainMiss(request: Request): string {
    const line = (each: Request) => `${each.method} ${addressOf(each)}`;
    const wanted = new Set(line(request).split(/\W+/));
    const shared = (each: Request) =>
      line(each)
        .split(/\W+/)
        .filter((word) => wanted.has(word)).length;
    const nearest = this.recording.reduce<Exchange | undefined>(
      (best, each) => (!best || shared(each) > shared(best) ? each : best),
      undefined,
    );
    return `${line(request)} is not in the recording${nearest ? `; the nearest entry is ${line(nearest)}` : ''}`;
  }

  private entryFor(request: Request): Entry | undefined {
    return this.inOrder(this.matching(request), isWrite(request) || isUpgrade(request)) ?? this.nextInLine(request);
  }

  private matching(request: Request): Entry[] {
    const onRoute = this.routes.get(asKnown(routeOf(this.words.asHealthy(request), this.home), this.known)) ?? [];
    let entries = onRoute.filter(({ exchange }) => isUpgrade(exchange) === isUpgrade(request));
    for (const part of [addressOf, bodyOf]) {
      const asked = part(request);
      const exact = entries.filter(({ exchange }) => this.rename(part(exchange)) === asked);
      const alike = exact.length > 0 ? exact : entries.filter(({ exchange }) => this.renames(part(exchange), asked));
      // A body counts only where it tells the recorded requests apart.
      if (alike.length > 0 || part === addressOf) entries = alike;
    }
    return entries;
  }

  /** The first of the check's own requests with this method that has not been answered yet. */
  private nextInLine(request: Request): Entry | undefined {
    if (!this.lenient || isFromPage(request)) return undefined;
    return this.entries.find(
      ({ served, exchange }) => !served && !isFromPage(exchange) && exchange.method === request.method,
    );
  }

  /** Repeats come in order, but a read never shows the result of a write that this run has not made yet. */
  private inOrder(entries: Entry[], write: boolean): Entry | undefined {
    if (write) return entries.find((entry) => !entry.served) ?? entries.at(-1);
    const due = entries.filter((entry) => entry.writesBefore <= this.writes);
    const latest = due.filter((entry) => entry.writesBefore === due.at(-1)?.writesBefore);
    return latest.find((entry) => !entry.served) ?? latest.at(-1) ?? entries[0];
  }

  /** The renames that turn one text into the other, or undefined where it differs in more than made-up values. */
  private renames(recorded: string, asked: string): [string, string][] | undefined {
    const [before, after] = [tokensOf(recorded), tokensOf(asked)];
    if (before.length !== after.length) return undefined;
    const pairs = before.map((token, i): [string, string] => [token, after[i] ?? '']).filter(([a, b]) => a !== b);
    const ours = ([from, to]: [string, string]) =>
      this.renamed.get(from) === to ||
      this.words.inOwn(from) === to ||
      ([from, to].some(looksMade) && Math.min(from.length, to.length) >= 5 && !this.cameFromServer(from));
    return pairs.every(ours) ? pairs : undefined;
  }

  /** The fields of a write that hold other words now, as a made-up name or sentence does. */
  private rewordings(recorded: Request, asked: Request): [string, string][] {
    if (!isWrite(asked)) return [];
    const [before, after] = [recorded, asked].map((each) => groupBy(fieldsSent(each), ([name]) => name));
    return [...(before ?? [])].flatMap(([name, fields]) =>
      fields.flatMap(([, from], i): [string, string][] => {
        const now = after?.get(name) ?? [];
        const [, to = ''] = (now.length === fields.length && now[i]) || [];
        const isNew = to !== '' && this.rename(from) !== to;
        return isNew && isWorded(from) && !this.cameFromServer(from) ? [[from, to]] : [];
      }),
    );
  }

  private cameFromServer(token: string): boolean {
    for (const exchange of this.recording) {
      if (addressOf(exchange).includes(token) || bodyOf(exchange).includes(token)) return false;
      if (this.polls.has(exchange)) continue;
      if (exchange.responseBody?.includes(token)) return true;
      if (exchange.responseHeaders.some(([, value]) => value.includes(token))) return true;
    }
    return false;
  }

  /** `written` gives a value as this kind of text writes it. */
  rename(text: string, written = asItIs): string {
    return replacing([...this.words.pairs, ...this.renamed], [written])(text);
  }

  private withRenames(exchange: Exchange): Exchange {
    if (this.renamed.size + this.words.pairs.length === 0 || !exchange.responseBody) return exchange;
    const type = headerOf(exchange.responseHeaders, 'content-type') ?? '';
    return {
      ...exchange,
      responseHeaders: exchange.responseHeaders.map(([name, value]) => [name, this.rename(value, encodeURI)]),
      responseBody: /text|json|xml|javascript/.test(type)
        ? Buffer.from(this.rename(exchange.responseBody.toString(), /json|javascript/.test(type) ? inJson : undefined))
        : exchange.responseBody,
    };
  }
}
