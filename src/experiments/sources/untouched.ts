// Which tests of a check run the same code in both versions, by the slice of the project that each depends on.
import type { CodeChange } from '../../model/comparison.js';
import { configRoot, SpecOutline } from '../../project/slices/roots.js';
import { type Root, sliceOf } from '../../project/slices/slice.js';
import { changedFiles } from '../../project/sources/read.js';
import { testsFor } from '../../runners/playwright/selection.js';
import type { Project } from '../../runners/project.js';
import type { Subject } from '../runs/conditions.js';
import { SETUP } from '../runs/parts.js';

/** A check of no more tests than this is always repeated whole, and all of its tests get their faults. */
const FEW_TESTS = 5;

/** What stands for a test's title in the assertions of a global setup. */
const GLOBAL_SETUP = 'global setup';

/** Takes the title of a test, be it of the check itself or of its setup, or `SETUP` for all of that. */
export type Untouched = (test: string) => boolean;

/** Of all that some code runs and reads, its setup and the configuration included. */
export function digestOfUse(
  { files, config }: Project,
  changed: ReadonlySet<string>,
  roots: Root[],
  setupFiles: string[],
): string {
  const around = [...setupFiles.map((file) => ({ file })), ...(config ? [configRoot(files, config)] : [])];
  return sliceOf(files, changed, [...roots, ...around]).digest;
}

/** A digest for the setup, and in a long check for each test. A test that builds on others has none. */
async function digestsOf({ project, check }: Subject, changed: Set<string>): Promise<Map<string, string | undefined>> {
  const { files } = project;
  const { plan } = check;
  if (check.kind !== 'playwright' || plan?.type !== 'playwright') return new Map();
  const { setupFiles } = await project.specs(plan.files);
  const survey = await project.playwright.survey(plan, plan.files);
  const { own: tests, around } = testsFor(survey, plan);
  const digest = (roots: Root[]) => `${plan.behaviour} ${digestOfUse(project, changed, roots, setupFiles)}`;
  const isLong = new Set(tests.map(({ title }) => title)).size > FEW_TESTS;
  const setup = [SETUP, ...(survey.settings.globalSetup ? [GLOBAL_SETUP] : []), ...around.map(({ title }) => title)];
  const ofSetup = digest([]);
  const digests = new Map<string, string | undefined>(setup.map((title) => [title, ofSetup]));
  for (const file of plan.files) {
    const declared = survey.tests.filter(({ location }) => location.file === file);
    const outline = new SpecOutline(
      files,
      file,
      declared.map(({ location }) => location.line),
    );
    for (const {
      title,
      location: { line },
    } of tests.filter((test) => declared.includes(test))) {
      const isAlone = isLong && !outline.serialBlock(line);
      digests.set(title, isAlone ? `${digests.get(title)} ${digest([outline.rootOf(line)])}` : undefined);
    }
  }
  return digests;
}

/** A test that is the same, or differs only in locators and assertions, hands nothing new on to those after it. */
export const omittable = ({ outline }: CodeChange, untouched: Untouched): Untouched =>
  outline ? () => true : untouched;

export async function untouchedTests(original: Subject | undefined, patched: Subject): Promise<Untouched> {
  if (!original) return () => false;
  const changed = new Set(changedFiles(original.project.files, patched.project.files));
  const [before, after] = await Promise.all([digestsOf(original, changed), digestsOf(patched, changed)]);
  return (test) => after.get(test) !== undefined && before.get(test) === after.get(test);
}
