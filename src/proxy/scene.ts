import { EventEmitter, once } from 'node:events';
import type http from 'node:http';
import type { Duplex } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Exchange, Header, Outstanding, Recording } from '../model/recording.js';
import { ABANDONED } from '../model/recording.js';
import type { Execution } from '../model/run.js';
import { messageOf } from '../support/errors.js';
import { isNoise, isStream, opensPage, pathOf, routeOf } from '../traffic/route.js';
import { type Listener, listen, prepareTls } from './listener.js';
import type { Pace } from './lockstep.js';
import type { Network } from './network.js';
import { moveUrl, renameOrigin, toTarget } from './origins.js';
import type { OwnWords } from './own-words.js';
import { Replay } from './replay.js';
import { TcpAttempts } from './tcp-attempts.js';
import { type Answer, answerIn, encode, forward, tunnel } from './upstream.js';
import { isHotReload, listenIn, ReplayedSocket } from './websockets.js';

export type { Network };

/** Offers each request for some routes in another form first. Where the target accepts that, its answer stands. */
export interface Detour {
  route: string | string[];
  to(request: Exchange): Partial<Exchange>;
  /**
   * Its answer stands whatever it is, and is recorded as that of the request which the check made. A browser that opens
   * a page is sent there instead, since a page may read its own address.
   */
  stands?: boolean;
}

/** Stands between the proxy and the real answers, and may change them. */
export interface Interceptor {
  answer(route: string, real: () => Promise<Answer>, signal: AbortSignal): Promise<Answer>;
}

export interface SceneOptions {
  network: Network;
  replay?: Recording;
  /** Replay each answer as slowly as it was recorded. */
  paced?: boolean;
  /** Answer a request that is not in the recording as the next one that is. */
  lenient?: boolean;
  /** Gives an answer from elsewhere for a route that the recording lacks. */
  borrow?(exchange: Exchange): Promise<Exchange | undefined>;
  /** Learns what the run makes up. */
  words?: OwnWords;
  interceptor?: Interceptor;
  pace?: Pace;
  detour?: Detour;
  onActivity?(): void;
  onExchange?(exchange: Exchange): void;
}

function note(exchange: Exchange, { status, headers, body }: Answer): void {
  Object.assign(exchange, { status, responseHeaders: headers, responseBody: body });
  delete exchange.error;
}

/** The proxy of one run. What it counts is the evidence. */
export class Scene {
  readonly recording: Recording = [];
  readonly refused = new Set<string>();
  readonly misses: { route: string; text: string }[] = [];
  readonly startedAt = Date.now();
  targetRequests = 0;
  /** A replay borrowed an answer after a write, which whoever gave the answer has not seen. */
  borrowedStale = false;
  /** Accept any certificate from a server, as the check itself does. */
  insecure = false;
  /** Hears what a replay has under way, once it has a socket or a request that stays open. */
  onOutstanding?: (state: Outstanding) => void;
  private readonly replay?: Replay;
  private readonly tcp: TcpAttempts;
  private readonly sockets: ReplayedSocket[] = [];
  private readonly answers = new EventEmitter().setMaxListeners(0);
  private leftOpen = 0;
  private listener?: Listener;

  constructor(private readonly options: SceneOptions) {
    if (options.replay) this.replay = new Replay(options.replay, options.network.home, options.lenient, options.words);
    this.tcp = new TcpAttempts(options.network);
  }

  async listen(address: string | number): Promise<number> {
    const { home, aliases } = this.options.network;
    if ([home, ...aliases].some((origin) => origin?.startsWith('https:'))) await prepareTls(address);
    this.listener = await listen(address, {
      tcp: this.tcp,
      blocked: (program) => this.refused.add(`a server of ${program} that --allow-tcp does not name`),
      request: (url, request, response) => void this.serve(url, request, response),
      upgrade: (url, request, socket, head) => this.upgrade(url, request, socket, head),
    });
    return this.listener.port;
  }

  /** A run whose database or other server was refused says nothing about the check, be it red or green. */
  checked(execution: Execution): Execution {
    const { problem } = this.tcp;
    if (!problem) return execution;
    const message = [problem, execution.failure?.message ?? []].flat().join('\n');
    return { ...execution, outcome: 'error', failure: { message, at: Date.now() } };
  }

  close(): void {
    this.options.pace?.end();
    this.listener?.close();
  }

  /** Starts the record of a request, or refuses it. */
  private open(url: URL, request: http.IncomingMessage): Exchange | undefined {
    const { home, aliases, allowed } = this.options.network;
    const ours = home !== null && (url.origin === home || aliases.includes(url.origin));
    const headers = request.rawHeaders.flatMap((name, i, all): Header[] =>
      i % 2 === 0 ? [[name.toLowerCase(), all[i + 1] ?? '']] : [],
    );
    const exchange: Exchange = {
      method: request.method ?? 'GET',
      url: moveUrl(url, ours ? home : url.origin),
      requestHeaders: ours ? toTarget(headers, url.origin, home) : headers,
      requestBody: Buffer.alloc(0),
      status: 0,
      responseHeaders: [],
      responseBody: null,
      startMs: Date.now() - this.startedAt,
      durationMs: 0,
      error: ABANDONED,
    };
    if (!ours && allowed !== 'any' && !allowed.includes(url.origin)) {
      this.refused.add(url.origin);
      return undefined;
    }
    this.recording.push(exchange);
    this.options.onActivity?.();
    return exchange;
  }

  private outgoing(exchange: Exchange): Exchange {
    const { home, headers } = this.options.network;
    if (new URL(exchange.url).origin !== home) return exchange;
    const kept = exchange.requestHeaders.filter(([name]) => !Object.hasOwn(headers, name));
    return { ...exchange, requestHeaders: [...kept, ...Object.entries(headers)] };
  }

  private async serve(url: URL, request: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
    const exchange = this.open(url, request);
    if (!exchange) return void request.socket.destroy();
    const gone = new AbortController();
    response.once('close', () => gone.abort());
    try {
      exchange.requestBody = Buffer.concat(await request.toArray());
      const answer = await this.answer(exchange, gone.signal);
      note(exchange, answer);
      const { origin } = new URL(exchange.url);
      this.reply(exchange, origin === url.origin ? answer : renameOrigin(answer, origin, url.origin), response);
      if (this.replay && !response.writableEnded) this.leaveOpen(gone.signal);
    } catch (error) {
      if (!gone.signal.aborted) exchange.error = messageOf(error) || String((error as { code?: string }).code);
      // The client meets a failed connection, as it would without us.
      request.socket.destroy();
    }
    exchange.durationMs = Date.now() - this.startedAt - exchange.startMs;
    this.options.onActivity?.();
    this.options.onExchange?.(exchange);
  }

  private async answer(exchange: Exchange, signal: AbortSignal): Promise<Answer> {
    const { network, detour, pace, interceptor, words } = this.options;
    if (!isNoise(exchange)) words?.learn(exchange);
    const route = routeOf(words?.asHealthy(exchange) ?? exchange, network.home);
    const other = detour && [detour.route].flat().includes(route) && { ...exchange, ...detour.to(exchange) };
    if (other && detour.stands && opensPage(exchange) && other.url !== exchange.url)
      return { status: 307, headers: [['location', pathOf(other.url)]], body: Buffer.alloc(0) };
    const accepted = other && (await (detour.stands ? this.live(other, signal) : this.offer(other, signal)));
    if (accepted) return accepted;
    if (pace && !isNoise(exchange)) await this.hold(exchange, pace, signal);
    const real = () =>
      this.replay ? this.recorded(this.replay, exchange, route, signal) : this.live(exchange, signal);
    return interceptor ? interceptor.answer(route, real, signal) : real();
  }

  /** The wait for the other run is ours, so it is kept out of the time that the target took. */
  private async hold(exchange: Exchange, pace: Pace, signal: AbortSignal): Promise<void> {
    await Promise.race([pace.step(), signal.aborted || once(signal, 'abort')]);
    exchange.startMs = Date.now() - this.startedAt;
  }

  private async offer(exchange: Exchange, signal: AbortSignal): Promise<Answer | undefined> {
    this.recording.push(exchange);
    const answer = await this.live(exchange, signal);
    note(exchange, answer);
    return answer.status < 300 ? answer : undefined;
  }

  private async live(exchange: Exchange, signal: AbortSignal): Promise<Answer> {
    const answer = await forward(this.outgoing(exchange), this.insecure, signal);
    if (new URL(exchange.url).origin === this.options.network.home) this.targetRequests += 1;
    return answer;
  }

  private async recorded(replay: Replay, exchange: Exchange, route: string, signal: AbortSignal): Promise<Answer> {
    await this.awaitWrites(replay, replay.writesAwaited(exchange), signal);
    const found = replay.answer(exchange);
    this.answers.emit('given');
    if (!found) {
      const borrowed = replay.knows(route) ? undefined : await this.options.borrow?.(exchange);
      this.borrowedStale ||= !!borrowed && replay.writes > 0 && !isNoise(borrowed);
      if (borrowed) return answerIn(borrowed);
      const text = replay.explainMiss(exchange);
      if (!isNoise(exchange)) this.misses.push({ route, text });
      return { status: 502, headers: [['content-type', 'text/plain']], body: Buffer.from(`verify-fix: ${text}\n`) };
    }
    for (const socket of this.sockets) socket.advance();
    if (found.status === 0 && /gave up|abort|cancel/i.test(found.error ?? ABANDONED)) {
      this.leaveOpen(signal);
      await sleep(2 ** 30, null, { signal });
    }
    if (found.status === 0) throw new Error(found.error);
    if (this.options.paced) await sleep(found.durationMs, null, { signal });
    return answerIn(found);
  }

  private async awaitWrites(replay: Replay, writes: number, gone: AbortSignal): Promise<void> {
    if (replay.writes >= writes) return;
    const over = new AbortController();
    this.leaveOpen(AbortSignal.any([gone, over.signal]));
    while (replay.writes < writes) await once(this.answers, 'given', { signal: gone });
    over.abort();
  }

  private reply(exchange: Exchange, answer: Answer, response: http.ServerResponse): void {
    const open = (isStream(exchange) || !!answer.stream) && answer.status === 200;
    const { headers, body } = encode(answer, exchange.method, open);
    response.sendDate = false;
    response.writeHead(answer.status, headers);
    if (!open) return void response.end(body);
    response.write(body);
    // A browser's EventSource would reconnect if a replayed stream ended, and any other reader waits for its end.
    if (!answer.stream && !exchange.requestHeaders.some(([, value]) => value === 'text/event-stream')) response.end();
    answer.stream
      ?.on('data', (chunk: Buffer) => {
        exchange.responseBody = Buffer.concat([exchange.responseBody ?? Buffer.alloc(0), chunk]);
      })
      .on('error', () => response.destroy())
      .pipe(response);
  }

  private upgrade(url: URL, request: http.IncomingMessage, socket: Duplex, head: Buffer): void {
    const exchange = this.open(url, request);
    const { replay } = this;
    if (!exchange) return void socket.destroy();
    const clock = () => Date.now() - this.startedAt;
    const miss = (text: string) => this.misses.push({ route: routeOf(exchange, this.options.network.home), text });
    const found = replay?.answer(exchange);
    const recorded = isHotReload(exchange) ? { ...exchange, messages: [], ...found } : found;
    if (replay && !recorded?.messages) {
      miss(`The WebSocket ${url.pathname} cannot be replayed`);
      return void socket.destroy();
    }
    exchange.status = 101;
    delete exchange.error;
    if (!replay || !recorded) {
      listenIn(exchange, socket, tunnel(this.outgoing(exchange), socket, head, this.insecure), clock);
      return;
    }
    const played = new ReplayedSocket(recorded, {
      recording: replay.recording,
      writes: () => replay.writes,
      rename: (text) => replay.rename(text),
      onChange: () => this.tellOutstanding(),
      onMiss: () => miss(`A message on the WebSocket ${url.pathname} is not in the recording`),
    });
    this.sockets.push(played);
    played.accept(request, socket, head);
  }

  /** Counts a replayed request that will get nothing more, until its client gives up. */
  private leaveOpen(gone: AbortSignal): void {
    if (gone.aborted) return;
    const count = (step: number) => {
      this.leftOpen += step;
      this.tellOutstanding();
    };
    count(1);
    gone.addEventListener('abort', () => count(-1));
  }

  private tellOutstanding(): void {
    this.onOutstanding?.({
      requests: this.leftOpen,
      messages: this.sockets.reduce((sum, { messages, isTooling }) => sum + (isTooling ? 0 : messages), 0),
      pending: this.sockets.some(({ pending }) => pending),
    });
  }
}
