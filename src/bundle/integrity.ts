import { CHECKSUMS, checksumList, digestOf, PATHS, sha256, storedName } from '../model/bundle-layout.js';
import { InputError } from '../support/errors.js';
import { fieldsOf, itemsOf, stringOf, tryJson } from '../support/input.js';
import { listed } from '../support/schema.js';

const withEndings = (content: Buffer, ending: string) =>
  Buffer.from(content.toString('latin1').replace(/\r?\n/g, ending), 'latin1');

/** The sealed bytes of a file, where git converted its line endings or an artifact store dropped it for being empty. */
function recovered(content: Buffer | undefined, hash: string): Buffer | undefined {
  if (!content) return sha256('') === hash ? Buffer.alloc(0) : undefined;
  if (sha256(content) === hash) return content;
  return ['\n', '\r\n'].map((ending) => withEndings(content, ending)).find((each) => sha256(each) === hash);
}

function changeOf(name: string, content: Buffer | undefined, hash: string): string {
  if (!content) return `is missing${name.endsWith('.har') ? '. Does a .gitignore rule leave out *.har?' : ''}`;
  if (content.toString('latin1', 0, 64).includes('git-lfs')) return 'is a Git LFS pointer. Run: git lfs pull';
  const value = name.endsWith('.json') ? tryJson(content) : undefined;
  if (value !== undefined && isSpelling(value, hash))
    return 'was changed in layout only. Keep formatters away from the bundle';
  return `was changed${content.includes('\r\n') ? '. If git converted its line endings, mark the bundle "-text" in .gitattributes' : ''}`;
}

function isSpelling(value: unknown, hash: string): boolean {
  try {
    return sha256(`${JSON.stringify(value, null, 2)}\n`) === hash;
  } catch {
    // Nested too deeply to be anything that we wrote.
    return false;
  }
}

function sealedHashes(list: Buffer | undefined, what: string): Map<string, string> {
  if (!list) throw new InputError(`${what} is not whole, or is no bundle: ${CHECKSUMS} is missing.`);
  const text = withEndings(list, '\n').toString('latin1');
  const lines = [...text.matchAll(/^([0-9a-f]{64}) {2}([\w./-]+)$/gm)];
  const hashes = new Map(lines.map(([, hash = '', name = '']) => [name, hash]));
  if (checksumList(hashes) !== text)
    throw new InputError(`${what} does not match its fingerprint: ${CHECKSUMS} was changed.`);
  return hashes;
}

/** Checks every file against the list of checksums. Returns the files as they were sealed, and the digest. */
export function checkIntegrity(
  found: ReadonlyMap<string, Buffer>,
  what: string,
): { files: Map<string, Buffer>; digest: string } {
  const hashes = sealedHashes(found.get(CHECKSUMS), what);
  const files = new Map<string, Buffer>();
  const problems: [name: string, change: string][] = [];
  for (const [name, hash] of hashes) {
    const content = recovered(found.get(name), hash);
    if (content) files.set(name, content);
    else problems.push([name, changeOf(name, found.get(name), hash)]);
  }
  for (const name of found.keys()) if (name !== CHECKSUMS && !hashes.has(name)) problems.push([name, 'was added']);
  if (problems.length === 0) return { files, digest: digestOf(hashes) };

  const sources = itemsOf(fieldsOf(tryJson(files.get(PATHS))).sources).map(stringOf);
  const real = new Map(sources.map((file) => [storedName('sources', file), ` (${file})`]));
  const lines = problems.map(([name, change]) => `${name}${real.get(name) ?? ''} ${change}`);
  throw new InputError(`${what} does not match its fingerprint:${listed(lines)}`);
}
