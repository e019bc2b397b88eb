// A sibling that was red before has no healthy run to be held to. But it may be green with only a part of the patch,
// and that version is then a green original for all the rest.
import { type CodeChange, isWithin } from '../model/comparison.js';
import type { Run } from '../model/run.js';
import { isSource, parseSource } from '../project/imports/parse.js';
import { wordsOf } from '../support/likeness.js';
import type { Subject } from './conditions.js';
import { type Edit, editsOf, spanIn, without } from './line-edits.js';
import type { Version } from './own-code.js';

export interface LeastRepair {
  subject: Subject;
  /** Its green run on the target. */
  run: Run;
  edits: Edit[];
  /** The edits that it does without. */
  undone: Edit[];
}

interface Search {
  versions: [before: Version, after: Version];
  patched: Subject;
  code: CodeChange;
  /** Runs of the original, the cheapest first. */
  red: (() => Promise<Run>)[];
  live(subject: Subject): Promise<Run>;
}

/** Each try takes a workspace and a live run. What is left after them is judged as a part of the repair. */
const MAX_TRIES = 12;

const NAME_OR_TEXT = /(["'`])(?:\\.|(?!\1).)*\1|[\p{L}_$][\p{L}\d_$]*/gu;
const skeletonOf = (lines: string[]) => lines.join('').replace(NAME_OR_TEXT, '_').replace(/\s/g, '');
const isRename = ({ was, is }: Edit) => skeletonOf(was) === skeletonOf(is);

/** True for a rename at which a run of the version that lacks `undone` has failed. */
function isCalledFor(edit: Edit, undone: Edit[], { assertions, steps, failure }: Run): boolean {
  const failed = [...assertions.filter(({ passed }) => !passed), ...steps.filter((step) => step.failed)];
  const frames = [
    ...failed.flatMap(({ stack }) => stack.slice(0, 1)),
    ...(failure?.location ? [failure.location] : []),
  ];
  const lostTexts = (edit.was.join().match(NAME_OR_TEXT) ?? []).filter(
    (text) => /^["'`]/.test(text) && !edit.is.join().includes(text),
  );
  const isIn = (selector = '') =>
    lostTexts.some((text) => [...wordsOf(text)].every((word) => wordsOf(selector).has(word)));
  return isRename(edit) && (isWithin(spanIn(undone, edit), frames) || failed.some(({ selector }) => isIn(selector)));
}

/** New lines may stand in for what another edit takes away. Without them, a version would ask less than either. */
const keepsAll = (edits: Edit[], undone: Edit[]) =>
  undone.every(({ was, is }) => is.length <= was.length) ||
  edits.every((edit) => undone.includes(edit) || isRename(edit) || edit.was.length === 0);

/** The patched check with as many edits taken back as leave it green. Undefined where it needs them all. */
export async function leastRepair({ versions, patched, code, red, live }: Search): Promise<LeastRepair | undefined> {
  const [before, after] = [versions[0].files, versions[1].files];
  const sources = code.files.filter((file) => isSource(file) && before.has(file) && after.has(file));
  const edits = sources.flatMap((file) => editsOf(before, after, file));
  const isInAssertion = ({ file, at, is }: Edit) =>
    code.edited.some((span) => span.file === file && span.line <= at + Math.max(is.length, 1) && at <= span.lastLine);
  let suspects = edits.filter((edit) => !code.outline || isInAssertion(edit));
  for (const make of red) {
    const run = suspects.some(isRename) && (await make());
    suspects = suspects.filter((edit) => !run || !isCalledFor(edit, edits, run));
  }

  let least: LeastRepair | undefined;
  let tries = 0;
  const tryWithout = async (undone: Edit[]): Promise<Run | undefined> => {
    const files = without(after, undone);
    if (!keepsAll(edits, undone) || !sources.every((file) => parseSource(files, file))) return undefined;
    tries += 1;
    const project = patched.project.withFiles(files);
    const subject = { project, check: await project.counterpartOf(patched.check) };
    const run = await live(subject);
    const unused = run.outcome === 'green' ? least?.subject.project : project;
    if (run.outcome === 'green') least = { subject, run, edits, undone };
    await unused?.close();
    return run;
  };
  const undo = async (some: Edit[]): Promise<void> => {
    if (some.length === 0 || tries >= MAX_TRIES) return;
    const undone = [...(least?.undone ?? []), ...some];
    const run = await tryWithout(undone);
    if (run?.outcome === 'green' || some.length === 1) return;
    const rest = some.filter((edit) => !run || !isCalledFor(edit, undone, run));
    const half = Math.ceil(some.length / 2);
    for (const part of rest.length < some.length ? [rest] : [some.slice(0, half), some.slice(half)]) await undo(part);
  };
  await undo(suspects.toSorted((a, b) => Number(a.is.length > a.was.length) - Number(b.is.length > b.was.length)));
  return least;
}
