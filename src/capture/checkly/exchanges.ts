import type { Exchange, Header, Recording } from '../../model/recording.js';
import type { CheckResult } from './results.js';

type Fields = Record<string, unknown>;

const isRecord = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Bodies are stored decoded, and may have been cut short or parsed. */
const STALE = ['content-encoding', 'content-length', 'transfer-encoding'];

/** Takes an object, a list of `{ name, value }` or a list of pairs. */
function headersOf(given: unknown): Header[] {
  const pairs: unknown[][] = Array.isArray(given)
    ? given.map((item) => (isRecord(item) ? [item.name ?? item.key, item.value] : [item].flat()))
    : Object.entries(isRecord(given) ? given : {});
  return pairs
    .flatMap(([name, values]) =>
      [values ?? []].flat().map((value): Header => [String(name).toLowerCase(), String(value)]),
    )
    .filter(([name]) => !STALE.includes(name));
}

function bytesOf(body: unknown): Buffer | null {
  if (body === undefined || body === null) return null;
  return Buffer.from(typeof body === 'string' ? body : JSON.stringify(body));
}

/** The URL with those of `params` that it does not hold already. */
function withQuery(url: string, params: unknown): string {
  const full = new URL(url);
  const missing = Object.entries(isRecord(params) ? params : {}).filter(([name]) => !full.searchParams.has(name));
  const pairs = missing.flatMap(([name, values]) =>
    [values].flat().map((value) => `${encodeURIComponent(name)}=${encodeURIComponent(String(value))}`),
  );
  full.search = [full.search.slice(1), ...pairs].filter(Boolean).join('&');
  return full.href;
}

const isHttp = (url: unknown): url is string =>
  typeof url === 'string' && /^https?:\/\//i.test(url) && URL.canParse(url);

/** The one request of an API check. Its scripts' requests are not in a result. */
export function apiRecording({ apiCheckResult, responseTime }: CheckResult): Recording {
  const { request, response, requestError } = apiCheckResult ?? {};
  if (!isHttp(request?.url) || !(response?.status || requestError)) return [];
  const encoded = response?.bodyEncoding === 'base64';
  return [
    {
      method: String(request.method ?? 'GET').toUpperCase(),
      url: withQuery(request.url, request.params),
      requestHeaders: headersOf(request.headers),
      requestBody: bytesOf(request.data) ?? Buffer.alloc(0),
      status: Number(response?.status ?? 0),
      responseHeaders: headersOf(response?.headers),
      responseBody: encoded ? Buffer.from(String(response?.body), 'base64') : bytesOf(response?.body),
      startMs: 0,
      durationMs: responseTime ?? 0,
      ...(!response?.status && { error: String(requestError) }),
    },
  ];
}

/** Every object with a method and a URL below a `checklyData` field, in the order of the steps. */
function requestRecords(report: unknown): Fields[] {
  const records: Fields[] = [];
  const pending: [value: unknown, inside: boolean][] = [[report, false]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [value, inside] = next;
    if (inside && isRecord(value) && typeof value.method === 'string' && isHttp(value.url)) {
      records.push(value);
    } else if (typeof value === 'object' && value !== null) {
      for (const [key, child] of Object.entries(value).reverse())
        pending.push([child, inside || key === 'checklyData']);
    }
  }
  return records;
}

/** The requests in a Multistep report. Their format is not documented, so a record without a status is left out. */
export function multistepRecording(report: unknown): Recording {
  let clock = 0;
  return requestRecords(report).flatMap((record): Exchange[] => {
    const response = isRecord(record.response) ? record.response : record;
    const status = Number(response.status ?? response.statusCode);
    if (!Number.isInteger(status) || status < 100) return [];
    const durationMs = Number(record.duration) || 0;
    clock += durationMs;
    return [
      {
        method: String(record.method).toUpperCase(),
        url: withQuery(String(record.url), record.queryParams ?? record.params),
        requestHeaders: headersOf(record.requestHeaders),
        requestBody: bytesOf(sentBody(record.requestBody ?? record.data)) ?? Buffer.alloc(0),
        status,
        responseHeaders: headersOf(response.responseHeaders ?? response.headers),
        responseBody: bytesOf(response.responseBody ?? response.body),
        startMs: clock - durationMs,
        durationMs,
      },
    ];
  });
}

/** Playwright takes a body as the option `data`, which a record may keep around it. */
const sentBody = (body: unknown): unknown => (isRecord(body) && Object.keys(body).join() === 'data' ? body.data : body);

/** The failure as the result words it. */
export function failureMessage(result: CheckResult): string | undefined {
  const { apiCheckResult: api, browserCheckResult, multiStepCheckResult, playwrightCheckResult } = result;
  const [error] = (browserCheckResult ?? multiStepCheckResult ?? playwrightCheckResult)?.errors ?? [];
  const nested = isRecord(error) && isRecord(error.error) ? error.error : error;
  const assertion = api?.assertions?.find((each) => each.error);
  const status = api?.response?.status ?? 0;
  const candidates = [
    isRecord(nested) ? nested.message : nested,
    api?.requestError,
    assertion && `${[assertion.source, assertion.property].filter(Boolean).join(' ')}: ${assertion.error}`,
    result.overMaxResponseTime && `The response took ${result.responseTime} ms, longer than maxResponseTime.`,
    status >= 400 && `The response has the error status ${status}.`,
  ];
  return candidates.find((text): text is string => typeof text === 'string' && text !== '');
}
