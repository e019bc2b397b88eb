import type { Env, Files } from '../model/common.js';
import type { Recording } from '../model/recording.js';
import { InputError } from '../support/errors.js';
import { type Author, Derived } from './derived.js';
import { isOrdinary, namedSecretsIn, secrecyOf, secretsInExchange, secretsInSignInState } from './finder.js';
import { ALTERED, FORMS, formsOf, isWord } from './forms.js';
import { Matcher } from './matcher.js';
import { RUN } from './pieces.js';
import { ESCAPED_MARK, MARK, numberedPlaceholder, standIn, variablePlaceholder, withValue } from './placeholders.js';
import { isToken } from './random.js';
import { type Change, rewriteFiles, rewriteJson, rewriteRecording, rewriteText } from './rewrite.js';

const restoreWith =
  (matcher: Matcher): Change =>
  (bytes) =>
    matcher.replace(bytes, { join: withValue });

/**
 * Keeps secrets out of what is written. A variable's value becomes a placeholder with the variable's name, which
 * `restore*` fills with its current value. Any other secret becomes a numbered stand-in, for good. A piece or a near
 * copy of either becomes a placeholder that says which part it was.
 */
export class Secrets {
  private readonly hiding = new Matcher();
  private readonly hidingInFiles = new Matcher();
  private readonly restoring = new Matcher();
  private readonly restoringFiles = new Matcher();
  private readonly derived: Derived;
  /** Every spelling that is dealt with, or that was found to be no secret. */
  private readonly settled = new Set<string>();
  /** How to name a placeholder's secret in a message. */
  private readonly owners = new Map<string, string>();
  private count = 0;

  /** `more` are further values that must not be written anywhere. `known` are no secrets: an address, a revision. */
  constructor(
    env: Env,
    private readonly sources: Files,
    more: string[] = [],
    private readonly known: string[] = [],
  ) {
    this.derived = new Derived(() => [
      ...Object.keys(env).map((name) => variablePlaceholder(name, 'ENV')),
      ...this.clearTexts(Object.values(env)).map((bytes) => this.hiding.replace(bytes).toString()),
    ]);
    this.hidingInFiles.add({ text: MARK, replacement: ESCAPED_MARK });
    this.restoringFiles.add({ text: ESCAPED_MARK, replacement: MARK });
    const variables = Object.entries(env).sort(([a], [b]) => (a < b ? -1 : 1));
    const secret = variables.filter(([name, value]) => secrecyOf(name, value));
    const doubtful = secret.filter(([name, value]) => secrecyOf(name, value) === 'likely' || isWord(value));
    const published = this.foundIn(sources.values(), [
      ...doubtful.map(([, value]) => value),
      ...more.filter(isOrdinary),
    ]);
    for (const [name, value] of variables)
      this.addVariable(name, value, !published.has(value) && !!secrecyOf(name, value));
    const given = more.filter((value) => secrecyOf('secret', value) && !published.has(value));
    for (const value of given) this.addStandIn(value, true);
    this.adopt([...secret.map(([, value]) => value), ...given].flatMap((value) => namedSecretsIn(value)));
  }

  private clearTexts(more: string[] = []): Buffer[] {
    return [...this.sources.values(), ...[...this.known, ...more].map((text) => Buffer.from(text))];
  }

  private foundIn(texts: Iterable<Buffer>, values: string[]): Set<string> {
    const [matcher, found] = [new Matcher(), new Set<string>()];
    for (const value of values) {
      const spellings = isWord(value) ? [value] : formsOf(value).keys();
      for (const text of spellings) matcher.add({ text, replacement: value, isWord: isWord(value) });
    }
    for (const content of texts) matcher.scan(content, ({ replacement }) => found.add(replacement), true);
    return found;
  }

  /** `whole` and `part` give what stands for a spelling of the value, and for a piece of one. */
  private hide(value: string, isGiven: boolean, whole: (tag: string) => string, part = whole): void {
    const addPieces = (text: string, tag: string) => this.derived.add(text, { value, placeholder: part(tag), isGiven });
    for (const [text, tag] of formsOf(value)) {
      const isEncoded = tag.startsWith('BASE64');
      const pattern = { text, replacement: whole(tag), isWord: isWord(text) && !isEncoded };
      this.settled.add(text);
      for (const matcher of [this.hiding, this.hidingInFiles]) matcher.add(pattern);
      if (isGiven ? !pattern.isWord || text.length >= RUN : !pattern.isWord && !isEncoded) addPieces(text, tag);
    }
    for (const [tag, alter] of isWord(value) ? [] : Object.entries(ALTERED))
      if (alter(value) !== value) addPieces(alter(value), tag);
  }

  private addVariable(name: string, value: string, isSecret: boolean): void {
    // Any variable is restored, since its value may have been a secret when the incident was sealed.
    for (const [tag, spell] of Object.entries({ ...FORMS, ...ALTERED })) {
      const pattern = { text: variablePlaceholder(name, tag), replacement: spell(value) };
      for (const matcher of [this.restoring, this.restoringFiles]) matcher.add(pattern);
      this.owners.set(pattern.text, `the value of ${name}`);
    }
    if (isSecret) this.hide(value, true, (tag) => variablePlaceholder(name, tag));
  }

  private addStandIn(value: string, isGiven: boolean): void {
    if (this.settled.has(value)) return;
    const number = ++this.count;
    const replacement = standIn(value, number);
    this.settled.add(replacement);
    // A page that encodes the stand-in must arrive at what the recording holds.
    const encoded = (tag: string) => FORMS[tag]?.(replacement) ?? replacement;
    this.hide(value, isGiven, encoded, () => numberedPlaceholder(number));
  }

  /** A value that stands in the sources is sealed with them, and the check will send it again as it is. */
  private adopt(values: string[]): void {
    const fresh = [...new Set(values)].filter((value) => !this.settled.has(value) && !value.includes(MARK));
    const published = this.foundIn(this.clearTexts(), fresh);
    for (const value of fresh) {
      if (published.has(value)) this.settled.add(value);
      else this.addStandIn(value, false);
    }
  }

  /** Finds the secrets in traffic. Call it for every recording before anything is replaced. */
  learn(recording: Recording): void {
    const seen = new WeakSet<Buffer>();
    const paths = new Set(recording.map(({ url }) => url.split('?', 1)[0] ?? ''));
    const segments = new Set([...paths].flatMap((path) => path.split('/')));
    const found = new Set<string>();
    for (const exchange of recording) {
      // A slice of a string keeps the whole body alive, and a copy does not.
      for (const value of secretsInExchange(exchange, seen, segments))
        if (!found.has(value)) found.add(Buffer.from(value).toString());
    }
    for (const path of paths) this.derived.addPath(path);
    this.adopt([...found]);
  }

  /** Finds the secrets in a file that Playwright's `storageState` wrote. */
  learnSignInState(content: Buffer): void {
    this.adopt(secretsInSignInState(content));
  }

  private hideWith(matcher: Matcher, author: Author): Change {
    return (bytes, isName) =>
      matcher.replace(bytes, {
        withWords: !isName,
        between: (gap) => this.derived.hide(gap, isName ? 'theirs' : author),
      });
  }

  text(text: string): string {
    return rewriteText(text, this.hideWith(this.hiding, 'ours'));
  }

  /** For a message about a run whose traffic was not learned: whatever looks like a token is taken for one. */
  message(text: string): string {
    const isUnknown = (word: string) =>
      isToken(word) && !word.includes(MARK) && !this.clearTexts().some((content) => content.includes(word));
    return this.text(text).replace(/[\w+=~-]{16,}/g, (word) => (isUnknown(word) ? `${MARK}SECRET__` : word));
  }

  json<T>(value: T): T {
    return rewriteJson(value, this.hideWith(this.hiding, 'ours')) as T;
  }

  recording(recording: Recording): Recording {
    return rewriteRecording(recording, this.hideWith(this.hiding, 'theirs'));
  }

  files(files: Files): Files {
    return rewriteFiles(files, this.hideWith(this.hidingInFiles, 'theirs'));
  }

  restoreText(text: string): string {
    return rewriteText(text, restoreWith(this.restoring));
  }

  restoreJson<T>(value: T): T {
    return rewriteJson(value, restoreWith(this.restoring)) as T;
  }

  restoreRecording(recording: Recording): Recording {
    return rewriteRecording(recording, restoreWith(this.restoring));
  }

  restoreFiles(files: Files): Files {
    return rewriteFiles(files, restoreWith(this.restoringFiles));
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
