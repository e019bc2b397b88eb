import { isUtf8 } from 'node:buffer';
import { structuredPatch } from 'diff';
import type { Files } from '../model/common.js';
import type { PatchedFile, Report } from '../model/report.js';
import { changedFiles } from '../project/sources/read.js';
import { LIMITS } from '../support/limits.js';
import { clip } from './text.js';

const CONTEXT = 2;
const NOTHING = Buffer.alloc(0);
const isText = (bytes: Buffer) => isUtf8(bytes) && !bytes.includes(0);

/** Undefined where more than `room` lines changed. */
function hunksOf(old: Buffer, now: Buffer, room: number): PatchedFile['hunks'] | undefined {
  const options = { context: CONTEXT, stripTrailingCr: true, maxEditLength: room };
  return structuredPatch('', '', old.toString(), now.toString(), '', '', options)?.hunks.map(
    ({ oldStart, newStart, lines }) => ({
      oldStart,
      newStart,
      // "\ No newline at end of file" is no line of the file.
      lines: lines.filter((line) => !line.startsWith('\\')).map((line) => clip(line, LIMITS.shownLineLength)),
    }),
  );
}

/**
 * The change from one version of a project to another. The files that the obligations and findings name come first,
 * so that a large change to the app does not crowd them out.
 */
export function patchOf(before: Files, after: Files, report: Pick<Report, 'obligations' | 'findings'>): PatchedFile[] {
  const places = [
    ...report.obligations.flatMap(({ locations, formerLocations }) => [...locations, ...formerLocations]),
    ...report.findings.flatMap(({ locations }) => locations),
  ];
  const named = new Set(places.map(({ file }) => file));
  let room: number = LIMITS.shownPatchLines;
  return changedFiles(before, after)
    .sort((a, b) => Number(named.has(b)) - Number(named.has(a)))
    .map((file) => {
      const [old = NOTHING, now = NOTHING] = [before.get(file), after.get(file)];
      const change = !before.has(file) ? 'added' : after.has(file) ? 'changed' : 'removed';
      if (!isText(old) || !isText(now)) return { file, change, hunks: [], omitted: 'binary' };
      const hunks = room > 0 ? hunksOf(old, now, Math.min(room, LIMITS.shownFileLines)) : undefined;
      if (!hunks) return { file, change, hunks: [], omitted: 'too-large' };
      room -= hunks.reduce((sum, { lines }) => sum + lines.length, 0);
      return { file, change, hunks };
    });
}
