import { isUtf8 } from 'node:buffer';
import path from 'node:path';
import type { Files, Sources } from '../../model/common.js';
import { type Content, withMode } from '../../model/content.js';
import { InputError } from '../../support/errors.js';
import { decodeText, readInput } from '../../support/input.js';
import { LIMITS, refuseLarger, refuseMore } from '../../support/limits.js';
import { neededFiles } from '../sources/needed.js';
import { fileInTheWay } from '../sources/paths.js';
import { applyBinary } from './binary.js';
import { applyHunks } from './hunks.js';
import { type FilePatch, parsePatch } from './parse.js';
import { withProjectPaths } from './paths.js';

const EMPTY: Content = Buffer.alloc(0);

/** Reads a file, or standard input for `-`. */
export async function readPatch(pathOrDash: string): Promise<Buffer> {
  if (pathOrDash !== '-') return readInput(`The patch ${pathOrDash}`, pathOrDash, LIMITS.patchBytes);
  if (process.stdin.isTTY) throw new InputError('--patch - reads standard input, but nothing is piped in.');
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of process.stdin) {
    bytes += chunk.length;
    refuseLarger('The patch', bytes, LIMITS.patchBytes);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function notADiff(text: string): InputError {
  let advice = 'Make one with git diff or diff -u.';
  if (text.includes('\x1b[')) advice = 'It holds colour codes: make it with --no-color.';
  else if (text.includes('\0')) advice = 'It may be UTF-16 without a byte order mark: save it as UTF-8.';
  else if (/^\d+(,\d+)?[acd]\d|^\*{15}/m.test(text)) advice = "It is in another of diff's formats: add -u.";
  return new InputError(`The patch holds text but no unified diff. ${advice} An empty file means no change.`);
}

function absent(name: string, files: Files): InputError {
  const alike = [...files.keys()].find((file) => path.posix.basename(file) === path.posix.basename(name));
  const hint = alike ? `There is ${alike}.` : 'To grade a change to other files, use --candidate-project.';
  return new InputError(`The patch does not apply: ${name} is not among the project's sources. ${hint}`);
}

function patched(name: string, old: Buffer, file: FilePatch): Buffer {
  if (file.binary === undefined) return applyHunks(name, old, file.hunks);
  if (file.binary !== 'absent') return applyBinary(name, old, file.binary);
  if (file.to === null) return EMPTY;
  throw new InputError(`The patch leaves out the content of the binary file ${name}. Make it with git diff --binary.`);
}

/** The files of one commit are renamed and copied from `start`, as they were before it. */
function applyFile(files: Map<string, Content>, start: Files, file: FilePatch, leaving: Set<string | null>): void {
  const name = file.to ?? file.from;
  if (name === null) throw new InputError('The patch has a file with /dev/null on both sides.');

  const addsOnly = file.hunks.length === 1 && file.hunks[0]?.start === 0;
  const from = !file.isGit && addsOnly && !files.has(name) ? null : file.from;
  const old = from === null ? EMPTY : ((file.move && start.get(from)) ?? files.get(from));
  if (!old) throw absent(from ?? name, files);
  if (from !== name && files.has(name) && !leaving.has(name)) {
    throw new InputError(`The patch does not apply: it creates ${name}, which exists already.`);
  }
  const content = patched(name, old, file);
  refuseLarger(`After the patch, ${name}`, content.length, LIMITS.sourceFileBytes);
  if (file.to === null && file.hunks.length > 0 && content.length > 0) {
    throw new InputError(`The patch does not apply: it deletes ${name}, which holds more than the patch removes.`);
  }
  const wasReplaced = file.move && from !== null && start.has(from) && files.get(from) !== start.get(from);
  if (from !== null && from !== file.to && file.move !== 'copy' && !wasReplaced) files.delete(from);
  if (file.to !== null) files.set(name, withMode(content, file.executable ?? old.executable));
}

/** A link is never made. One that names a file beside it becomes a copy of that file, which runs as the link would. */
function readThrough(files: Map<string, Content>, name: string): void {
  const target = String(files.get(name)).replace(/^\.\//, '');
  const content = /[/\\]/.test(target) ? undefined : files.get(path.posix.join(path.posix.dirname(name), target));
  if (!content)
    throw new InputError(
      `The patch makes ${name} a submodule, or a symbolic link to something other than a file beside it.`,
    );
  files.set(name, content);
}

/** The files with an empty one in the place of each that is lacking, so that paths to those can be resolved. */
const withNames = (files: Files, lacking: Iterable<string>): Files =>
  new Map([...[...lacking].map((file) => [file, EMPTY] as const), ...files]);

/** A file that is lacking can do without its part of the patch, as long as no check can load or read it. */
function refuseNeeded(files: Files, lacking: Set<string>): void {
  const needed = lacking.size > 0 ? neededFiles(withNames(files, lacking)) : [];
  const file = [...needed].find((each) => lacking.has(each) && !files.has(each));
  if (file === undefined) return;
  throw new InputError(
    `The patched checks may need ${file}, which is not in the bundle. Give --project a checkout that has it as it was at sealing, on disk or in its history, or use --candidate-project.`,
  );
}

/** The sources with a unified diff applied. An empty patch changes nothing. */
export function applyPatch(sources: Sources, patch: Buffer): Files {
  const text = decodeText(patch).trim();
  if (!isUtf8(patch) && text.includes('\ufffd'))
    throw new InputError('The patch is not UTF-8. Save it as UTF-8, or give the change with --candidate-project.');
  const parsed = parsePatch(patch);
  if (parsed.length === 0 && text !== '' && !/^```\w*\s+```$/.test(text)) throw notADiff(text);
  refuseMore('The patch', 'files', parsed.length, LIMITS.sourceFiles);
  const commits = new Map<number, FilePatch[]>();
  const lacking = new Set(sources.lacking);
  for (const file of withProjectPaths(parsed, withNames(sources, lacking))) {
    if (file.from !== null && lacking.has(file.from)) lacking.add(file.to ?? file.from);
    else if (!commits.get(file.commit)?.push(file)) commits.set(file.commit, [file]);
  }
  refuseMore('The patch', 'commits', commits.size, LIMITS.patchCommits);
  const files = new Map(sources);
  let bytes = 0;
  for (const commit of commits.values()) {
    const start = new Map(files);
    const leaving = new Set(commit.filter(({ move }) => move === 'rename').map(({ from }) => from));
    for (const file of commit) {
      applyFile(files, start, file, leaving);
      bytes += files.get(file.to ?? '')?.length ?? 0;
      refuseLarger('What the patch writes', bytes, LIMITS.sourceBytes);
    }
  }
  for (const { isLink, to } of [...commits.values()].flat()) if (isLink && to !== null) readThrough(files, to);
  const clash = fileInTheWay(files.keys());
  if (clash) throw new InputError(`The patch does not apply: it makes ${clash} both a file and a folder.`);
  if (parsed.length > 0) refuseNeeded(files, lacking);
  return files;
}
