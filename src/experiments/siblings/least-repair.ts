// A sibling that was red before has no healthy run to be held to. But it may be green with only a part of the patch,
// and that version is then a green original for all the rest.
import { type CodeChange, isWithin } from '../../model/comparison.js';
import type { Run } from '../../model/run.js';
import { isSource, parseSource } from '../../project/imports/parse.js';
import { wordsOf } from '../../support/likeness.js';
import type { Subject } from '../runs/conditions.js';
import type { Version } from '../sources/own-code.js';
import { type Edit, editsOf, spanIn, without } from './line-edits.js';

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
  /** The original on the target, and on a replay where it goes past its failures. */
  red: Run;
  pastFailures(): Promise<Run>;
  live(subject: Subject): Promise<Run>;
  signal: AbortSignal;
}

/** Each try takes a workspace and a live run. What is left after them is judged as a part of the repair. */
const MAX_TRIES = 12;

const NAME_OR_TEXT = /(["'`])(?:\\.|(?!\1).)*\1|[\p{L}_$][\p{L}\d_$]*/gu;
const skeletonOf = (lines: string[]) => lines.join('').replace(NAME_OR_TEXT, '_').replace(/\s/g, '');
const isRename = ({ was, is }: Edit) => skeletonOf(was) === skeletonOf(is);

const textsIn = (lines: string[]) => (lines.join().match(NAME_OR_TEXT) ?? []).filter((text) => /^["'`]/.test(text));

const lostTexts = ({ was, is }: Edit) => textsIn(was).filter((text) => !is.join().includes(text));

const isAmong = (text: string, used: { selector?: string }[]) =>
  used.some(({ selector }) => selector && [...wordsOf(text)].every((word) => wordsOf(selector).has(word)));

/** True for a rename at which a run of the version that lacks `undone` has failed. */
function isCalledFor(edit: Edit, undone: Edit[], { assertions, steps, failure }: Run): boolean {
  const failed = [...assertions.filter(({ passed }) => !passed), ...steps.filter((step) => step.failed)];
  const frames = [...failed.map(({ stack }) => stack[0]), failure?.location].flatMap((frame) => frame ?? []);
  const isNamed = (text: string) => wordsOf(text).size > 0 && isAmong(text, failed);
  return isRename(edit) && (isWithin(spanIn(undone, edit), frames) || lostTexts(edit).some(isNamed));
}

/** True for an edit to a locator that has served the original well. */
function replacesWhatWorks(edit: Edit, { assertions, steps }: Run): boolean {
  const worked = [...assertions.filter(({ passed }) => passed), ...steps.filter((step) => !step.failed)];
  const texts = lostTexts(edit).length > 0 ? lostTexts(edit) : textsIn(edit.was);
  return texts.length > 0 && texts.every((text) => isAmong(text, worked));
}

/** The edits that the check may do without. Of a patch to locators and assertions, most are for other checks. */
async function suspectsAmong(edits: Edit[], { code, red, pastFailures }: Search): Promise<Edit[]> {
  const left = edits.filter((edit) => !isCalledFor(edit, edits, red));
  if (left.length === 0) return [];
  const run = await pastFailures();
  const isInAssertion = ({ file, at, is }: Edit) =>
    code.edited.some((span) => span.file === file && span.line <= at + Math.max(is.length, 1) && at < span.lastLine);
  return left.filter(
    (edit) => !isCalledFor(edit, edits, run) && (!code.outline || isInAssertion(edit) || replacesWhatWorks(edit, run)),
  );
}

/** New lines may stand in for what another edit takes away. Without them, a version would ask less than either. */
const keepsAll = (edits: Edit[], undone: Edit[]) =>
  undone.every(({ was, is }) => is.length <= was.length) ||
  edits.every((edit) => undone.includes(edit) || isRename(edit) || edit.was.length === 0);

/** The patched check with as many edits taken back as leave it green. Undefined where it needs them all. */
export async function leastRepair(search: Search): Promise<LeastRepair | undefined> {
  const { versions, patched, code, live, signal } = search;
  const [before, after] = [versions[0].files, versions[1].files];
  const sources = code.files.filter((file) => isSource(file) && before.has(file) && after.has(file));
  const edits = sources.flatMap((file) => editsOf(before, after, file));
  const suspects = await suspectsAmong(edits, search);

  let least: LeastRepair | undefined;
  let tries = 0;
  const tryWithout = async (undone: Edit[]): Promise<Run | undefined> => {
    const files = without(after, undone);
    if (!keepsAll(edits, undone) || !sources.every((file) => parseSource(files, file))) return undefined;
    tries += 1;
    const project = patched.project.withFiles(files);
    const check = await project.counterpartOf(patched.check);
    const run = check && (await live({ project, check }));
    const unused = run?.outcome === 'green' ? least?.subject.project : project;
    if (check && run?.outcome === 'green') least = { subject: { project, check }, run, edits, undone };
    await unused?.close();
    return run;
  };
  const undo = async (some: Edit[]): Promise<void> => {
    if (some.length === 0 || tries >= MAX_TRIES || signal.aborted) return;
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
