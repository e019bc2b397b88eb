import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { InputError } from '../support/errors.js';
import { type Fields, fieldsOf, stringOf, tryJson } from '../support/input.js';
import { LIMITS, refuseLarger } from '../support/limits.js';
import type { ZipEntry } from '../support/zip.js';
import type { Exchanges } from '../traffic/exchanges.js';

/** The events of a file of JSON lines. Only lines that `isWanted` picks by their first bytes are kept and parsed. */
async function* events(entry: ZipEntry, what: string, isWanted: (start: string) => boolean): AsyncIterable<Fields> {
  let parts: Buffer[] = [];
  let bytes = 0;
  let isSkipped = false;
  let line = 0;
  const isUnwanted = () => !isWanted(Buffer.concat(parts, Math.min(bytes, 64)).toString());
  for await (const chunk of entry.chunks()) {
    for (let at = 0; at < chunk.length; ) {
      const newline = chunk.indexOf(10, at);
      const end = newline < 0 ? chunk.length : newline;
      if (!isSkipped) {
        parts.push(chunk.subarray(at, end));
        bytes += end - at;
        refuseLarger(`${what}: a line of ${entry.name}`, bytes, LIMITS.entryBytes);
        isSkipped = (bytes >= 64 || newline >= 0) && isUnwanted();
      }
      at = end + 1;
      if (newline < 0) break;
      line++;
      const event = isSkipped ? null : tryJson(Buffer.concat(parts));
      if (event === undefined) throw new InputError(`${what}: line ${line} of ${entry.name} is not valid JSON.`);
      if (event) yield fieldsOf(event);
      [parts, bytes, isSkipped] = [[], 0, false];
    }
  }
  // A run that was killed leaves half a line at the end.
  if (!isSkipped) yield fieldsOf(tryJson(Buffer.concat(parts)));
}

/** Adds the requests of every context. One process recorded them all, so its monotonic clock orders them. */
export async function readTraffic(files: ZipEntry[], exchanges: Exchanges, what: string): Promise<void> {
  let number = 0;
  for (const file of files.filter(({ name }) => name.endsWith('.network'))) {
    for await (const event of events(file, what, (start) => start.trim() !== '')) {
      if (event.type !== 'resource-snapshot') continue;
      const time = fieldsOf(event.snapshot)._monotonicTime;
      exchanges.add(event.snapshot, ++number, typeof time === 'number' && Number.isFinite(time) ? time : undefined);
    }
  }
}

/** The test's first error. A trace from outside the test runner has none, so there it is the last failed call. */
export async function readFailure(files: ZipEntry[], what: string): Promise<string | undefined> {
  const logs = files.filter(({ name }) => name.endsWith('.trace'));
  const runner = logs.filter(({ name }) => path.posix.basename(name) === 'test.trace');
  const wanted = runner.length > 0 ? 'error' : 'after';
  const messages: string[] = [];
  for (const file of runner.length > 0 ? runner : logs) {
    for await (const event of events(file, what, (start) => start.includes(`"type":"${wanted}"`))) {
      const error = fieldsOf(event.error);
      const message = stringOf(event.message) || stringOf(error.message) || stringOf(fieldsOf(error.error).message);
      if (event.type === wanted && message) messages.push(stripVTControlCharacters(message.slice(0, 20_000)).trim());
    }
  }
  return messages.at(runner.length > 0 ? 0 : -1);
}
