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
}

/** In the order in which the requests were made. */
export type Recording = Exchange[];

/** The `error` of an exchange whose client stopped waiting. */
export const ABANDONED = 'the client gave up';
