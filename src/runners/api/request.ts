import type { Env } from '../../model/common.js';
import type { ApiDefinition } from '../../project/checkly/api-definition.js';
import { preview, render } from './template.js';

/** The global `request` of setup and teardown scripts. */
export interface ScriptRequest {
  method: string;
  url: string;
  body: string;
  headers: Record<string, string | string[]>;
  queryParameters: Record<string, string | string[]>;
}

export interface HttpRequest {
  method: string;
  url: URL;
  headers: Record<string, string>;
  body: string;
}

const CONTENT_TYPES: Record<string, string> = {
  JSON: 'application/json',
  GRAPHQL: 'application/json',
  FORM: 'application/x-www-form-urlencoded',
};

function byName(pairs: [string, string][]): Record<string, string | string[]> {
  const values = new Map<string, string | string[]>();
  for (const [name, value] of pairs)
    values.set(name, values.has(name) ? [values.get(name) ?? [], value].flat() : value);
  return Object.fromEntries(values);
}

export function declaredRequest({ method, url, body, headers, query }: ApiDefinition): ScriptRequest {
  return { method, url, body, headers: byName(headers), queryParameters: byName(query) };
}

const asText = (value: unknown): string => (typeof value === 'object' ? JSON.stringify(value) : String(value));

/** Changes each text of a request. `twin` picks the same field from another request. */
function mapTexts(
  request: ScriptRequest,
  change: (text: string, twin: (other: ScriptRequest) => unknown) => string,
): ScriptRequest {
  const record = (field: 'headers' | 'queryParameters') =>
    Object.fromEntries(
      Object.entries(request[field] ?? {}).map(([name, value]) => [
        name,
        Array.isArray(value)
          ? value.map((item, index) => change(asText(item), (other) => other[field][name]?.[index]))
          : change(asText(value), (other) => other[field][name]),
      ]),
    );
  return {
    method: String(request.method).toUpperCase(),
    url: change(String(request.url), (other) => other.url),
    body: change(asText(request.body ?? ''), (other) => other.body),
    headers: record('headers'),
    queryParameters: record('queryParameters'),
  };
}

/** The request as a setup script sees it. */
export const previewRequest = (request: ScriptRequest, variables: Env): ScriptRequest =>
  mapTexts(request, (text) => preview(text, variables));

/** Puts the template back in each field that the scripts left alone, so that it sees the variables they set. */
export const restoreTemplates = (after: ScriptRequest, shown: ScriptRequest, declared: ScriptRequest): ScriptRequest =>
  mapTexts(after, (text, twin) => (text === twin(shown) ? String(twin(declared)) : text));

export const renderRequest = (request: ScriptRequest, variables: Env): ScriptRequest =>
  mapTexts(request, (text) => render(text, variables));

/** A GraphQL body is either the query itself or the JSON that carries one. */
function graphqlBody(body: string): string {
  try {
    JSON.parse(body);
    return body;
  } catch {
    return JSON.stringify({ query: body });
  }
}

/** Encodes a query value once, whether or not double braces have encoded it already. */
const queryText = (text: string): string => encodeURIComponent(text).replace(/%25([0-9A-F]{2})/g, '%$1');

/** What goes on the wire. Throws where the URL is not one. */
export function toHttp(request: ScriptRequest, definition: ApiDefinition, variables: Env): HttpRequest {
  if (!/^https?:\/\//i.test(request.url) || !URL.canParse(request.url)) {
    throw new Error(`"${request.url}" is not an http or https URL.`);
  }
  const url = new URL(request.url);
  const query = Object.entries(request.queryParameters).flatMap(([name, values]) =>
    [values].flat().map((value) => `${encodeURIComponent(name)}=${queryText(value)}`),
  );
  url.search = [url.search.slice(1), ...query].filter(Boolean).join('&');

  const headers: Record<string, string> = { 'user-agent': 'Checkly/1.0 (https://www.checklyhq.com)', accept: '*/*' };
  const contentType = CONTENT_TYPES[definition.bodyType];
  if (contentType) headers['content-type'] = contentType;
  const { basicAuth } = definition;
  const credentials = basicAuth
    ? [basicAuth.username, basicAuth.password].map((text) => render(text, variables))
    : [url.username, url.password].map(decodeURIComponent);
  if (credentials.some(Boolean))
    headers.authorization = `Basic ${Buffer.from(credentials.join(':')).toString('base64')}`;
  for (const [name, value] of Object.entries(request.headers)) headers[name.toLowerCase()] = [value].flat().join(', ');

  const body = definition.bodyType === 'GRAPHQL' && request.body ? graphqlBody(request.body) : request.body;
  return { method: request.method, url, headers, body };
}
