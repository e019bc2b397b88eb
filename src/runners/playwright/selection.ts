import type { PlaywrightPlan } from '../../model/check.js';
import type { Survey, SurveyedProject, SurveyedTest, TestGroup } from '../harness/protocol.cjs';

export const testKey = (test: SurveyedTest): string => `${test.location.file} › ${test.title}`;

export function browserOf({ settings }: SurveyedProject): string {
  const use = (settings.use ?? {}) as { browserName?: string; defaultBrowserType?: string; isMobile?: boolean };
  return `${use.browserName ?? use.defaultBrowserType ?? 'chromium'}${use.isMobile ? ' mobile' : ''}`;
}

/** The plan's tests, in every project that runs them. */
export function matchingTests(survey: Survey, plan: PlaywrightPlan): SurveyedTest[] {
  const grep = plan.grep === undefined ? undefined : new RegExp(plan.grep, 'i');
  const keys = plan.tests && new Set(plan.tests);
  return survey.tests.filter(
    (test) =>
      (keys ? keys.has(testKey(test)) : plan.files.length === 0 || plan.files.includes(test.location.file)) &&
      (grep?.test(test.grepTitle) ?? true),
  );
}

/** The names of the projects that could run these tests, those for Chromium first. */
export function projectsFor(survey: Survey, tests: SurveyedTest[]): string[] {
  const rank = (project: SurveyedProject) => Number(!browserOf(project).startsWith('chromium'));
  return survey.projects
    .filter(({ name }) => tests.some((test) => test.project === name))
    .sort((a, b) => rank(a) - rank(b))
    .map(({ name }) => name);
}

/** Each of the plan's tests once, in the first of its projects, and the tests of the setup and teardown projects around them. */
export function testsFor(survey: Survey, plan: PlaywrightPlan): { own: SurveyedTest[]; around: SurveyedTest[] } {
  const tests = matchingTests(survey, plan);
  const chosen = new Map<string, SurveyedTest>();
  for (const project of [...(plan.projects ?? []), ...projectsFor(survey, tests)]) {
    for (const test of tests)
      if (test.project === project && !chosen.has(testKey(test))) chosen.set(testKey(test), test);
  }
  const needed = new Set([...chosen.values()].map((test) => test.project));
  const around = new Set<string>();
  for (const name of needed) {
    const project = survey.projects.find((each) => each.name === name);
    for (const other of [...(project?.dependencies ?? []), ...(project?.teardown ? [project.teardown] : [])]) {
      needed.add(other);
      around.add(other);
    }
  }
  return { own: [...chosen.values()], around: survey.tests.filter((test) => around.has(test.project)) };
}

/** What the runner would tell its workers, for these tests alone. */
export function groupsFor(survey: Survey, tests: SurveyedTest[]): TestGroup[] {
  const ids = new Set(tests.map(({ id }) => id));
  const groups: TestGroup[] = [];
  for (const { init, payload } of survey.groups) {
    const entries = payload.entries.filter(({ testId }) => ids.has(testId));
    if (entries.length > 0) groups.push({ init, payload: { ...payload, entries } });
  }
  return groups;
}
