// A check's sources without the other tests of its specs, which have ledgers of their own.
import type { Node } from '@babel/types';
import type { Check } from '../../model/check.js';
import type { Files } from '../../model/common.js';
import { textOf } from '../../project/imports/parse.js';
import { SpecOutline } from '../../project/slices/roots.js';
import { testsFor } from '../../runners/playwright/selection.js';
import type { Subject } from '../runs/conditions.js';

/** One version of a check. */
export interface Version {
  files: Files;
  check: Check;
}

/** An empty statement of the same size stands for each, so that all other code keeps its place. */
function without(text: string, statements: Node[]): string {
  return statements.reduce((rest, { start, end }) => {
    const [from, to] = [start ?? 0, end ?? 0];
    return `${rest.slice(0, from)};${rest.slice(from + 1, to).replace(/./g, ' ')}${rest.slice(to)}`;
  }, text);
}

export async function ownCode({ project, check }: Subject): Promise<Version> {
  const { plan } = check;
  if (plan?.type !== 'playwright') return { files: project.files, check };
  const survey = await project.playwright.survey(plan, plan.files);
  const { own, around } = testsFor(survey, plan);
  const files = new Map(project.files);
  for (const file of new Set(own.map(({ location }) => location.file))) {
    const linesOf = (tests: typeof own) =>
      tests.flatMap(({ location }) => (location.file === file ? location.line : []));
    const others = new SpecOutline(project.files, file, linesOf(survey.tests)).testsBut(linesOf([...own, ...around]));
    if (others.length > 0) files.set(file, Buffer.from(without(textOf(project.files, file), others)));
  }
  return { files, check };
}
