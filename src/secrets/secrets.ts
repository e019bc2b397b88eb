import type { Env, Files } from '../model/common.js';
import type { Header, Recording } from '../model/recording.js';
import { InputError } from '../support/errors.js';
import { isOrdinary, secrecyOf, secretsInExchange, secretsInText } from './finder.js';
import { FORMS, formsOf } from './forms.js';
import { Matcher } from './matcher.js';

/** Placeholders hold only letters, digits and underscores, which no encoding changes. */
const MARK = '__VF_';
/** Stands for the mark itself where a source file holds it. */
const ESCAPED_MARK = `${MARK}MARK_`;

/** Fields of our own models whose values are fixed words, which a short password could happen to equal. */
const VOCABULARY = new Set([
  ...['kind', 'type', 'in', 'nudge', 'change', 'matcher', 'subject', 'call', 'tag', 'status', 'expectedStatus'],
  ...['outcome', 'verdict', 'mode', 'rule', 'source', 'direction', 'key', 'id', 'executor', 'isolation', 'path'],
]);

const base64url = (value: object) => Buffer.from(JSON.stringify(value)).toString('base64url');

/** Pages decode a JWT to see whether it has expired, so its stand-in is one too. A number's is a number. */
function standIn(value: string, number: number): string {
  const name = `${MARK}SECRET_${number}__`;
  if (/^\d+$/.test(value)) return `7000${String(number).padStart(8, '0')}`;
  if (!/^eyJ[\w-]+\.[\w-]+\.[\w-]*$/.test(value)) return name;
  return `${base64url({ alg: 'none' })}.${base64url({ sub: name, exp: 4102444800 })}.${name}`;
}

/** Such a secret is replaced only as a whole word, and the final scan cannot tell it from chance. */
const isWord = (value: string) => value.length < 8 || /^(\d{1,13}|[A-Za-z][a-z]{1,11}|[A-Z]{1,12})$/.test(value);

function mapJson(value: unknown, change: (text: string, withWords: boolean) => string, field = ''): unknown {
  if (typeof value === 'string') return field === 'screenshot' ? value : change(value, !VOCABULARY.has(field));
  if (Array.isArray(value)) return value.map((item) => mapJson(item, change, field));
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value) || value instanceof Map) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [change(key, false), mapJson(item, change, key)]),
  );
}

function mapRecording(recording: Recording, matcher: Matcher): Recording {
  const bodies = new Map<Buffer, Buffer>();
  function body(bytes: Buffer): Buffer {
    const replaced = bodies.get(bytes) ?? matcher.replace(bytes);
    bodies.set(bytes, replaced);
    return replaced;
  }
  const headers = (all: Header[], before: Buffer | null, after: Buffer | null) =>
    all.map((header): Header => {
      const [name, old] = header;
      const value = name === 'content-length' && after !== before ? String(after?.length) : matcher.replaceText(old);
      return value === old ? header : [name, value];
    });
  return recording.map((exchange) => {
    const requestBody = body(exchange.requestBody);
    const responseBody = exchange.responseBody && body(exchange.responseBody);
    return {
      ...exchange,
      url: matcher.replaceText(exchange.url),
      requestHeaders: headers(exchange.requestHeaders, exchange.requestBody, requestBody),
      requestBody,
      responseHeaders: headers(exchange.responseHeaders, exchange.responseBody, responseBody),
      responseBody,
      ...(exchange.error === undefined ? {} : { error: matcher.replaceText(exchange.error) }),
    };
  });
}

const mapFiles = (files: Files, matcher: Matcher): Files =>
  new Map([...files].map(([file, content]) => [matcher.replaceText(file, false), matcher.replace(content)]));

/**
 * Keeps secrets out of what is written. A variable's value becomes a placeholder with the variable's name, which
 * `restore*` fills with its current value. Any other secret becomes a numbered stand-in, for good.
 */
export class Secrets {
  private readonly hiding = new Matcher();
  private readonly hidingInFiles = new Matcher();
  private readonly restoring = new Matcher();
  private readonly restoringFiles = new Matcher();
  /** Every spelling that is dealt with, or that was found to be no secret. */
  private readonly settled = new Set<string>();
  /** How to name a placeholder's secret in a message. */
  private readonly owners = new Map<string, string>();
  private count = 0;

  /** `more` are further values that must not be written anywhere. */
  constructor(
    env: Env,
    private readonly sources: Files,
    more: string[] = [],
  ) {
    this.hidingInFiles.add({ text: MARK, replacement: ESCAPED_MARK });
    this.restoringFiles.add({ text: ESCAPED_MARK, replacement: MARK });
    const variables = Object.entries(env).sort(([a], [b]) => (a < b ? -1 : 1));
    const secret = variables.filter(([name, value]) => secrecyOf(name, value));
    const doubtful = secret.filter(([name, value]) => secrecyOf(name, value) === 'likely' || isWord(value));
    const published = this.inSources([...doubtful.map(([, value]) => value), ...more.filter(isOrdinary)]);
    for (const [name, value] of variables)
      this.addVariable(name, value, !published.has(value) && !!secrecyOf(name, value));
    const given = more.filter((value) => secrecyOf('secret', value) && !published.has(value));
    for (const value of given) this.addStandIn(value);
    this.adopt([...secret.map(([, value]) => value), ...given].flatMap((value) => secretsInText(value)));
  }

  private inSources(values: string[]): Set<string> {
    const [matcher, found] = [new Matcher(), new Set<string>()];
    for (const value of values) {
      const spellings = isWord(value) ? [value] : formsOf(value).keys();
      for (const text of spellings) matcher.add({ text, replacement: value, isWord: isWord(value) });
    }
    for (const content of this.sources.values())
      matcher.scan(content, ({ replacement }) => found.add(replacement), true);
    return found;
  }

  private hide(text: string, replacement: string, asWord: boolean): void {
    this.settled.add(text);
    for (const matcher of [this.hiding, this.hidingInFiles]) matcher.add({ text, replacement, isWord: asWord });
  }

  private addVariable(name: string, value: string, isSecret: boolean): void {
    const placeholder = (tag: string) => `${MARK}${tag}_${name}__`;
    // Any variable is restored, since its value may have been a secret when the incident was sealed.
    for (const [tag, spell] of Object.entries(FORMS)) {
      const pattern = { text: placeholder(tag), replacement: spell(value) };
      for (const matcher of [this.restoring, this.restoringFiles]) matcher.add(pattern);
    }
    for (const [text, tag] of isSecret ? formsOf(value) : []) {
      this.owners.set(placeholder(tag), `the value of ${name}`);
      this.hide(text, placeholder(tag), isWord(text) && !tag.startsWith('BASE64'));
    }
  }

  private addStandIn(value: string): void {
    if (this.settled.has(value)) return;
    const replacement = standIn(value, ++this.count);
    this.settled.add(replacement);
    for (const [text, tag] of formsOf(value)) {
      // A page that encodes the stand-in must arrive at what the recording holds.
      this.hide(text, FORMS[tag]?.(replacement) ?? replacement, isWord(text) && !tag.startsWith('BASE64'));
    }
  }

  /** A value that stands in the sources is sealed with them, and the check will send it again as it is. */
  private adopt(values: string[]): void {
    const fresh = [...new Set(values)].filter((value) => !this.settled.has(value) && !value.includes(MARK));
    const published = this.inSources(fresh);
    for (const value of fresh) {
      if (published.has(value)) this.settled.add(value);
      else this.addStandIn(value);
    }
  }

  /** Finds the secrets in traffic. Call it for every recording before anything is replaced. */
  learn(recording: Recording): void {
    const seen = new WeakSet<Buffer>();
    const found = new Set<string>();
    for (const exchange of recording) {
      // A slice of a string keeps the whole body alive, and a copy does not.
      for (const value of secretsInExchange(exchange, seen))
        if (!found.has(value)) found.add(Buffer.from(value).toString());
    }
    this.adopt([...found]);
  }

  text(text: string): string {
    return this.hiding.replaceText(text);
  }

  json<T>(value: T): T {
    return mapJson(value, (text, withWords) => this.hiding.replaceText(text, withWords)) as T;
  }

  recording(recording: Recording): Recording {
    return mapRecording(recording, this.hiding);
  }

  files(files: Files): Files {
    return mapFiles(files, this.hidingInFiles);
  }

  restoreText(text: string): string {
    return this.restoring.replaceText(text);
  }

  restoreJson<T>(value: T): T {
    return mapJson(value, (text) => this.restoreText(text)) as T;
  }

  restoreRecording(recording: Recording): Recording {
    return mapRecording(recording, this.restoring);
  }

  restoreFiles(files: Files): Files {
    return mapFiles(files, this.restoringFiles);
  }

  /** The final scan before something is written. */
  assertClean(name: string, content: Buffer | string): void {
    this.hiding.scan(typeof content === 'string' ? Buffer.from(content) : content, (pattern) => {
      if (pattern.isWord) return;
      const what = this.owners.get(pattern.replacement) ?? 'a secret from the recorded traffic';
      throw new InputError(
        `${this.text(name)} was not written, because it would hold ${what}. If that is no secret, write it in the check's source instead.`,
      );
    });
  }
}
