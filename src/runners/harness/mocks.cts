import { inJson } from '../../support/swap.cjs';
import { inOwnWords, noteMocked } from './given.cjs';
import { current } from './state.cjs';

const MAX_BODY = 1_000_000;

interface Fulfilment {
  status?: number;
  headers?: { name: string; value: string }[];
  body?: string;
  isBase64?: boolean;
}

/** Notes an answer that the check gives to its own page, and puts the run's fault into it. */
export function mocked<T extends Fulfilment>(request: { method(): string; url(): string }, given: T): T {
  const { status = 200, headers = [] } = given;
  if (given.body === undefined || given.body.length > MAX_BODY) return given;
  const type = headers.find(({ name }) => name.toLowerCase() === 'content-type')?.value ?? '';
  const body = Buffer.from(given.body, given.isBase64 ? 'base64' : 'utf8').toString();
  const { seen, settings } = current;
  seen.mocks = [
    ...(seen.mocks ?? []),
    { method: request.method(), url: request.url(), status, type, body, at: Date.now() },
  ];
  noteMocked(body);
  const bodies = settings?.mockBodies?.map((pair) => pair.map((each) => inOwnWords(each, [inJson])));
  const instead = bodies?.find(([healthy]) => healthy === body)?.[1];
  if (instead === undefined) return given;
  seen.elementFaultDelivered = true;
  const rest = headers.filter(({ name }) => name.toLowerCase() !== 'content-length');
  return { ...given, headers: rest, body: instead, isBase64: false };
}
