import type { Exchange, Header } from '../model/recording.js';
import { groupBy } from '../support/collections.js';
import { fieldsOf, itemsOf, stringOf, tryJson } from '../support/input.js';
import { LIMITS } from '../support/limits.js';
import { isToken } from './random.js';

const SECRET_NAME =
  /pass(word|wd|phrase|code)|secret|token|credential|api_?key|csrf|xsrf|jwt|bypass|signature|sess(ion)?_?(id|key)|(^|_)(pass|pwd?|pin|t?otp|sid|sig|dsn|auth|authorization|cookie|session|webhook|(access|private|signing|license|subscription|encryption|app|auth|master|service|account)_?key)(_|$)/;
/** Names that tell about a secret without holding it, as `token_type` does. */
const ABOUT_A_SECRET =
  /_(type|name|header|field|label|hint|placeholder|error|message|ttl|timeout|expiry|expires(_in|_at)?|at|length|count|enabled|required|mode|method|provider|status|state|policy|path|file|dir|endpoint|domain|user|username)$/;
/** Names under which a random value tells things apart, and opens nothing. Under any other name it is a secret. */
const IDENTIFIER =
  /(^|_)(ids?|[ug]uids?|sha\d*|shasum|md5|digest|checksum|integrity|etag|commit|revision|version|traceparent|ray|websocket_\w+|match)$/;
/** More random values than this under one such name, in one body, are the keys of a list's items. */
const CATALOGUE = 50;
const JWT = /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g;
const JSON_FIELD = /"([\w.$:@/-]{1,60})\\?"\s{0,4}:\s{0,4}(?:"((?:[^"\\]|\\.){4,8192})"|\\"([^"\\]{4,8192})\\")/g;
const JSON_LIST = /"([\w.$:@/-]{1,60})"\s{0,4}:\s{0,4}\[(\s{0,40}"[^[\]{}]{16,8192})\]/g;
const URL_FIELD = /(?:^|[?&#;])([\w.%[\]-]{2,60})=([^&#\s"'<>\\]{4,8192})/g;
const MULTIPART_FIELD = /name="([^"\r\n]{2,60})"\r\n\r\n([^\r\n]{4,8192})\r\n/g;
const HTML_FIELD = /<(?:input|meta)\s[^<>]{1,8192}>/g;
const XML_FIELD = /<(?:\w{1,20}:)?(\w{2,60})>([^<>\s]{4,8192})<\//g;
const USERINFO = /:\/\/([^\s/:@"'<>]{0,256}):([^\s/@"'<>]{1,1024})@/g;

const snakeCase = (name: string) =>
  name
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replace(/[^a-zA-Z\d]+/g, '_')
    .toLowerCase();

export function isSecretName(name: string): boolean {
  const words = snakeCase(name);
  return SECRET_NAME.test(words) && !ABOUT_A_SECRET.test(words);
}

/** A word, a number, a date or a region: what also turns up where it is no secret. */
export function isOrdinary(value: string): boolean {
  if (value.length < 8 || (/^[\d.:TZ+-]{8,24}$/.test(value) && !/^\d{14,}$/.test(value))) return true;
  return value.length <= 15 && /^[A-Za-z][a-z]*([ _/-][A-Za-z][a-z]*)*(-\d)?$|^[A-Z_]+$/.test(value);
}

/** Under a secret's name, even words joined by dashes are taken for one. */
const isPlainWord = (value: string) =>
  isOrdinary(value) && !/^(?=.{8})[a-z]+([_-][a-z]+)+$/i.test(value.replace(/^[A-Z_]+$/, ''));

const looksRandom = (text: string) => /^[\w+/=.~-]{16,}$/.test(text) && /\d/.test(text) && /[a-z]/i.test(text);

function isPlainUrl(name: string, value: string): boolean {
  if (!/^(https?|wss?):\/\//i.test(value) || !URL.canParse(value)) return false;
  const url = new URL(value);
  const hasKeyInPath = url.pathname.split('/').some(looksRandom) && /hook|secret|token|key|dsn/i.test(name + url.host);
  return !url.username && !url.password && !hasKeyInPath && secretsInText(value).length === 0;
}

/** Whether a variable is a secret: `named` by its name, `likely` by its value alone. */
export function secrecyOf(name: string, value: string): 'named' | 'likely' | null {
  if (
    value.length < 4 ||
    /^(true|false|none|null|(application|text)\/[a-z.+-]+)$/i.test(value) ||
    isPlainUrl(name, value)
  )
    return null;
  if (isSecretName(name) || (/(^|_)KEY$/i.test(name) && !isOrdinary(value))) return 'named';
  return isOrdinary(value) ? null : 'likely';
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function unescaped(text: string): string {
  try {
    return text.includes('\\') ? JSON.parse(`"${text}"`) : text;
  } catch {
    return text;
  }
}

const withoutScheme = (value: string) => value.replace(/^(bearer|token|basic|apikey|jwt) +/i, '');

/** The segments of the paths that were asked for. A random value among them is an id, and part of a route. */
type Segments = Pick<Set<string>, 'has'>;

const isUnnamedToken = (name: string, value: string, segments: Segments) =>
  isToken(value) && !IDENTIFIER.test(snakeCase(name)) && !segments.has(value);

/** What a client sends as its password is one, however it looks. What a server says about a password may be prose. */
function isSecretField(name: string, value: string, isSent: boolean): boolean {
  if (/^(key|code)$/i.test(name)) return looksRandom(value) && value.length >= 20;
  if (!isSecretName(name) || /^(https?:\/)?\/[a-z/.:-]*(\/|$)/.test(value)) return false;
  if (isSent && /pass|pwd|secret/i.test(name)) return value.length >= 6 && !/^(password|\*+)$/i.test(value);
  return !isPlainWord(value) && !/\s/.test(value.replace(/^-----BEGIN.*/s, ''));
}

/** The secrets in a URL, a header's value or a body. Each pattern is bounded, so the time is linear. */
export function secretsInText(text: string, isSent = true, segments: Segments = new Set()): string[] {
  const found: string[] = [];
  const unnamed: [name: string, value: string][] = [];
  const field = (name = '', value = '') => {
    const bare = withoutScheme(value);
    if (isSecretField(name, bare, isSent)) found.push(bare);
    else if (isUnnamedToken(name, bare, segments)) unnamed.push([name, bare]);
  };
  for (const [jwt] of text.matchAll(JWT)) found.push(jwt);
  for (const [, , password = ''] of text.matchAll(USERINFO)) field('password', decoded(password));
  for (const [, name, value, inner] of text.matchAll(JSON_FIELD)) field(name, inner ?? unescaped(value ?? ''));
  // JSON inside a string is passed over as one value above, and is searched without its backslashes here.
  for (const [, , value = ''] of text.includes('\\"') ? text.matchAll(JSON_FIELD) : [])
    if (/^[[{]/.test(value) && unescaped(value) !== value)
      found.push(...secretsInText(unescaped(value), isSent, segments));
  for (const [, name = '', list = ''] of text.matchAll(JSON_LIST))
    for (const item of list.split('"')) if (isUnnamedToken(name, item, segments)) unnamed.push([name, item]);
  for (const [, name = '', value = ''] of text.matchAll(URL_FIELD)) {
    // In a page's own script or template, what follows the name may be a pattern or a slot.
    if (!isSent && /^(\([?[.]|\$\{|\{\{)/.test(value)) continue;
    // A plus sign is a space in a form, and itself in a token that was not encoded.
    field(decoded(name), decoded(/pass|pwd/i.test(name) ? value.replaceAll('+', ' ') : value));
  }
  for (const pattern of [MULTIPART_FIELD, XML_FIELD])
    for (const [, name, value] of text.matchAll(pattern)) field(name, value);
  for (const [tag] of text.matchAll(HTML_FIELD)) {
    field(/\sname=["']?([^"'\s>]+)/.exec(tag)?.[1], /\s(?:value|content)=["']?([^"'\s>]+)/.exec(tag)?.[1]);
  }
  const byName = [...groupBy(unnamed, ([name]) => name).values()].map((all) => new Set(all.map(([, value]) => value)));
  return [...found, ...byName.flatMap((values) => (values.size > CATALOGUE ? [] : [...values]))];
}

/** The passwords and keys that a longer value names, as a connection string does. */
export const namedSecretsIn = (text: string): string[] => secretsInText(text, true, { has: () => true });

function cookieValues(header: string, isSet: boolean): string[] {
  const pairs = isSet ? header.split('\n').map((line) => line.split(';')[0] ?? '') : header.split(';');
  return pairs.flatMap((pair) => {
    const name = pair.slice(0, Math.max(0, pair.indexOf('='))).trim();
    const value = decoded(
      pair
        .slice(pair.indexOf('=') + 1)
        .trim()
        .replace(/^"(.*)"$/, '$1'),
    );
    const isShortSession = isSecretName(name) && value.length >= 6 && !/^([a-z]+|\d+)$/i.test(value);
    // A path or an address in a cookie says where to return to, and replacing it would rename that route.
    const isPlace = /^(https?:\/)?\/[a-z\d/.:_-]*$/.test(value);
    return isShortSession || !(isOrdinary(value) || isPlace) ? [value] : [];
  });
}

function secretsInHeader([name, value]: Header, isSent: boolean, segments: Segments): string[] {
  if (name === 'cookie' || name === 'set-cookie') return cookieValues(value, name === 'set-cookie');
  if (name.startsWith('access-control-') || name.endsWith('-authenticate')) return [];
  if (!isSecretName(name) && !/(?<!idempotency|websocket|cache|surrogate)-key$/.test(name)) {
    if (isUnnamedToken(name, value, segments)) return [value];
    return /[=.]/.test(value) ? secretsInText(value, isSent, segments) : [];
  }
  const credential = name.endsWith('authorization') ? value.replace(/^[\w-]+ +/, '') : withoutScheme(value);
  const isCredential = name.endsWith('authorization')
    ? credential.length >= 6 && !/^(undefined|Bearer)$/.test(credential)
    : !isPlainWord(credential);
  if (!isCredential) return [];
  const password = /^basic /i.test(value)
    ? /:(.*)/s.exec(Buffer.from(credential, 'base64').toString())?.[1]
    : undefined;
  return password && !isOrdinary(password) ? [credential, password] : [credential];
}

function secretsInBody(body: Buffer | null, headers: Header[], isSent: boolean, segments: Segments): string[] {
  const type = headers.find(([name]) => name === 'content-type')?.[1] ?? '';
  if (!body?.length || /^(image|audio|video|font)\/|css|wasm/.test(type)) return [];
  // What lies past this limit is never sealed.
  const text = body.toString('utf8', 0, LIMITS.bodyBytes);
  // In a script, what looks like a field is code.
  return /javascript/.test(type) ? (text.match(JWT) ?? []) : secretsInText(text, isSent, segments);
}

/** In the order of their appearance. `seen` holds the bodies that were searched before. */
export function secretsInExchange(exchange: Exchange, seen: WeakSet<Buffer>, segments: Segments): string[] {
  const { url, requestHeaders, requestBody, responseHeaders, responseBody } = exchange;
  const isNew = responseBody !== null && !seen.has(responseBody);
  if (responseBody) seen.add(responseBody);
  return [
    secretsInText(url, true, segments),
    requestHeaders.flatMap((header) => secretsInHeader(header, true, segments)),
    secretsInBody(requestBody, requestHeaders, true, segments),
    responseHeaders.flatMap((header) => secretsInHeader(header, false, segments)),
    isNew ? secretsInBody(responseBody, responseHeaders, false, segments) : [],
  ].flat();
}

/** The cookies of a saved sign-in, and the tokens in its storage. A stored value may be JSON that holds one. */
export function secretsInSignInState(content: Buffer): string[] {
  const { cookies, origins } = fieldsOf(tryJson(content));
  const pairs = (list: unknown) =>
    itemsOf(list)
      .map(fieldsOf)
      .map(({ name, value }) => [stringOf(name), stringOf(value)] as const);
  const stored = itemsOf(origins).flatMap((origin) => pairs(fieldsOf(origin).localStorage));
  const databases = JSON.stringify(itemsOf(origins).map((origin) => fieldsOf(origin).indexedDB));
  return [
    ...pairs(cookies).flatMap(([name, value]) => cookieValues(`${name}=${value}`, false)),
    ...stored.flatMap(([name, value]) => {
      const bare = withoutScheme(value.replace(/^"(.*)"$/, '$1'));
      const isOpaque = /^[^\s{[]\S*$/.test(bare) && !isPlainUrl(name, bare);
      return isOpaque
        ? cookieValues(`${name}=${encodeURIComponent(Buffer.from(bare).toString())}`, false)
        : secretsInText(value);
    }),
    ...secretsInText(databases),
  ];
}
