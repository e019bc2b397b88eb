// Recording what goes over a WebSocket, and playing the server's side of it again.
import type http from 'node:http';
import type { Duplex, Writable } from 'node:stream';
import * as ws from 'ws';
import type { Exchange, Message, Recording } from '../model/recording.js';
import { HOT_RELOAD } from '../support/hot-reload.cjs';
import { numbersIn, shapeOf } from '../support/likeness.js';
import { asItIs, replacing } from '../support/swap.cjs';
import { headerOf, isNoise, isWrite } from '../traffic/route.js';

const { Receiver } = ws as unknown as { Receiver: new (options: { isServer: boolean }) => Writable };
/** A socket that carries more than this is not replayed. */
const MAX_MESSAGES = 5000;
/** A shorter number could stand in a message by chance. */
const SHORTEST_ID = 8;

export const isHotReload = ({ url, requestHeaders }: Exchange): boolean =>
  HOT_RELOAD.test(`${url} ${headerOf(requestHeaders, 'sec-websocket-protocol')}`);

/** Notes the messages that pass between the two ends of a tunnel. The server's first bytes are its HTTP answer. */
export function listenIn(exchange: Exchange, client: Duplex, server: Duplex, clock: () => number): void {
  const messages: Message[] = [];
  exchange.messages = messages;
  const giveUp = () => delete exchange.messages;
  const reader = (fromClient: boolean) =>
    new Receiver({ isServer: fromClient }).on('error', giveUp).on('message', (data: Buffer, binary: boolean) => {
      if (messages.length < MAX_MESSAGES) messages.push({ fromClient, data, binary, atMs: clock() });
      else giveUp();
    });
  const [up, down] = [reader(true), reader(false)];
  // A reader unmasks its input in place.
  client.on('data', (chunk: Buffer) => exchange.messages && up.write(Buffer.from(chunk)));
  let head: Buffer | undefined = Buffer.alloc(0);
  server.on('data', (chunk: Buffer) => {
    if (!head) return void (exchange.messages && down.write(chunk));
    head = Buffer.concat([head, chunk]);
    const end = head.indexOf('\r\n\r\n');
    if (end < 0) return;
    const answer = head.toString('latin1', 0, end);
    const protocol = /^sec-websocket-protocol: *(.*)$/im.exec(answer)?.[1];
    if (protocol) exchange.responseHeaders = [['sec-websocket-protocol', protocol]];
    if (!/^HTTP\S+ 101/.test(answer)) giveUp();
    else if (end + 4 < head.length) down.write(head.subarray(end + 4));
    head = undefined;
  });
}

/** A server's message, with what had to happen before it came, and how long after the last of that it did. */
interface Cue extends Message {
  heard: number;
  writes: number;
  delayMs: number;
}

function cuesOf({ messages = [], startMs }: Exchange, recording: Recording): Cue[] {
  const writes = recording.filter((each) => isWrite(each) && !isNoise(each)).map((each) => each.startMs);
  let [heard, last] = [0, startMs];
  return messages.flatMap((message) => {
    const before = writes.filter((at) => at <= message.atMs);
    const delayMs = message.atMs - Math.max(last, before.at(-1) ?? 0);
    last = message.atMs;
    heard += Number(message.fromClient);
    return message.fromClient ? [] : { ...message, heard, writes: before.length, delayMs };
  });
}

export interface SocketSetting {
  recording: Recording;
  /** How many writes the run has made. */
  writes(): number;
  /** Gives a recorded text the names that this run made. */
  rename(text: string): string;
  onChange(): void;
  /** Called for a message of the client's that the recording has no answer to. */
  onMiss(): void;
}

/** The server's side of one recorded socket. */
export class ReplayedSocket {
  /** How many messages have gone either way, while it is open. */
  messages = 0;
  private heard = 0;
  private timer?: NodeJS.Timeout;
  private socket?: ws.WebSocket;
  private readonly cues: Cue[];
  private readonly expected: { shape: string; ids: string[] }[];
  /** Each id that the recorded client made up, with the one that this client sent in its place. */
  private readonly ids = new Map<string, string>();

  constructor(
    private readonly recorded: Exchange,
    private readonly setting: SocketSetting,
  ) {
    this.cues = cuesOf(recorded, setting.recording);
    this.expected = (recorded.messages ?? [])
      .filter(({ fromClient }) => fromClient)
      .map(({ data }) => data.toString('latin1'))
      .map((text) => ({ shape: shapeOf(text), ids: numbersIn(text) }));
  }

  get isTooling(): boolean {
    return isHotReload(this.recorded);
  }

  get pending(): boolean {
    return this.timer !== undefined;
  }

  accept(request: http.IncomingMessage, connection: Duplex, head: Buffer): void {
    const handleProtocols = () =>
      headerOf(
        [...this.recorded.responseHeaders, ...(this.isTooling ? this.recorded.requestHeaders : [])],
        'sec-websocket-protocol',
      ) ?? false;
    new ws.WebSocketServer({ noServer: true, handleProtocols }).handleUpgrade(request, connection, head, (socket) => {
      this.socket = socket;
      socket.on('error', () => {}).on('message', (data: Buffer) => this.hear(data.toString('latin1')));
      socket.on('close', () => {
        clearTimeout(this.timer);
        Object.assign(this, { socket: undefined, timer: undefined, messages: 0 });
        this.setting.onChange();
      });
      this.advance();
    });
  }

  /** Sends the next message once all that came before it has happened again. */
  advance(): void {
    const [cue] = this.cues;
    if (cue && this.socket && !this.timer && cue.heard <= this.heard && cue.writes <= this.setting.writes()) {
      this.timer = setTimeout(() => {
        const data = Buffer.from(replacing([...this.ids], [asItIs])(cue.data.toString('latin1')), 'latin1');
        this.socket?.send(cue.binary ? data : this.setting.rename(String(data)));
        this.cues.shift();
        this.messages += 1;
        this.timer = undefined;
        this.advance();
      }, cue.delayMs);
    }
    this.setting.onChange();
  }

  private hear(text: string): void {
    const shape = shapeOf(text);
    const known = this.expected.findIndex((each) => each.shape === shape);
    if (known < 0 && !this.isTooling) this.setting.onMiss();
    const [recorded] = known < 0 ? [] : this.expected.splice(known, 1);
    const now = numbersIn(text);
    // An answer names the id of its question. Only one of the same length fits into a binary message.
    for (const [i, id] of (recorded?.ids ?? []).entries())
      if (id.length >= SHORTEST_ID && id.length === now[i]?.length) this.ids.set(id, now[i]);
    this.heard += 1;
    this.messages += 1;
    this.advance();
  }
}
