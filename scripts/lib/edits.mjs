import fs from 'node:fs';
import path from 'node:path';
import { structuredPatch } from 'diff';

/**
 * An edit is a list of `[old, new]` replacements, the file's whole new content,
 * `{ symlink }` for a symbolic link in its place, or null to delete it.
 */
function edited(file, before, edit) {
  if (!Array.isArray(edit)) return edit;
  if (before === null) throw new Error(`${file} does not exist, so nothing in it can be replaced.`);
  return edit.reduce((text, [old, replacement]) => {
    const pieces = text.split(old);
    if (pieces.length !== 2) throw new Error(`${file} holds this ${pieces.length - 1} times, not once: ${old}`);
    return pieces.join(replacement);
  }, before);
}

/** Each edited file, with its content `before` and `after`. Null stands for no file. */
export function resolveEdits(project, edits) {
  return Object.entries(edits).map(([file, edit]) => {
    const source = path.join(project, file);
    const before = fs.existsSync(source) ? fs.readFileSync(source, 'utf8') : null;
    const after = edited(file, before, edit);
    if (after === before) throw new Error(`The edit leaves ${file} as it was.`);
    return { file, before, after };
  });
}

const range = (start, length) => `${length === 0 ? start - 1 : start},${length}`;

function fileDiff(file, before, after, mode = '100644') {
  const { hunks } = structuredPatch(file, file, before ?? '', after ?? '', '', '', { context: 3 });
  return [
    `diff --git a/${file} b/${file}`,
    ...(before === null ? [`new file mode ${mode}`] : []),
    ...(after === null ? [`deleted file mode ${mode}`] : []),
    `--- ${before === null ? '/dev/null' : `a/${file}`}`,
    `+++ ${after === null ? '/dev/null' : `b/${file}`}`,
    ...hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      `@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@`,
      ...lines,
    ]),
    '',
  ].join('\n');
}

/** The edits as `git diff` would print them. */
export function diffOf(project, edits) {
  return resolveEdits(project, edits)
    .flatMap(({ file, before, after }) =>
      after?.symlink
        ? [...(before === null ? [] : [fileDiff(file, before, null)]), fileDiff(file, null, after.symlink, '120000')]
        : [fileDiff(file, before, after)],
    )
    .join('');
}
