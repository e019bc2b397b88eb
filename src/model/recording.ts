export type Header = [name: string, value: string];

/** One request and its answer. Header names are in lower case, and bodies are decompressed. */
export interface Exchange {
  method: string;
  url: string;
  requestHeaders: Header[];
  requestBody: Buffer;
  /** 0 where no answer came. */
  status: number;
  responseHeaders: Header[];
  /** Null where the recording lacks the body. */
  responseBody: Buffer | null;
  /** Milliseconds since the recording's first request. */
  startMs: number;
  durationMs: number;
  /** Why no answer came: the connection failed, or the client gave up first. */
  error?: string;
  /** What went over a WebSocket. It serves the replays of one command, and is never sealed. */
  messages?: Message[];
}

export interface Message {
  fromClient: boolean;
  data: Buffer;
  binary: boolean;
  /** On the clock of `startMs`. */
  atMs: number;
}

/** What a replay has under way. Where nothing is `pending`, no more will come of it unless the client acts. */
export interface Outstanding {
  /** The requests that are never answered, or whose stream never ends. */
  requests: number;
  /** How many messages have gone either way over the sockets that are open. */
  messages: number;
  pending: boolean;
}

/** In the order in which the requests were made. */
export type Recording = Exchange[];

/** The `error` of an exchange whose client stopped waiting. */
export const ABANDONED = 'the client gave up';
