import type { Script } from './resources.js';

// Type aliases, not interfaces, so that a definition is assignable to JSON.

type Place = { file: string; line: number };

export type ApiAssertion = {
  source: string;
  comparison: string;
  property: string;
  regex: string;
  target: string;
  stack: Place[];
};

/** An API check or URL monitor, with its group's defaults merged in and its variables not yet filled in. */
export type ApiDefinition = {
  /** Where the check is made. */
  at: Place;
  method: string;
  url: string;
  /** The group's, as `GROUP_BASE_URL`. */
  baseUrl: string;
  headers: [name: string, value: string][];
  query: [name: string, value: string][];
  body: string;
  bodyType: string;
  basicAuth: { username: string; password: string } | null;
  followRedirects: boolean;
  skipSSL: boolean;
  shouldFail: boolean;
  maxResponseMs: number;
  limitAt: Place;
  /** Each in the order in which it runs. */
  setup: Script[];
  teardown: Script[];
  assertions: ApiAssertion[];
};

/** The result depends on something that Checkly does not document, or that is missing here. */
export class Undecidable extends Error {
  override name = 'Undecidable';
}
