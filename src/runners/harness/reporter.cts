import type { FullConfig, Reporter, Suite, TestCase, TestError } from '@playwright/test/reporter';
import { SILENT_HOOK } from './config.cjs';
import { silentHook } from './hook-check.cjs';
import { current, projectFile } from './state.cjs';
import { survey } from './survey.cjs';

function fileOf(test: TestCase): string {
  let suite = test.parent;
  while (suite.type !== 'file' && suite.parent) suite = suite.parent;
  return projectFile(suite.location?.file ?? test.location.file) ?? '';
}

/** Notes which tests the runner selected, with their effective settings. */
class SurveyReporter implements Reporter {
  onBegin(_config: FullConfig, suite: Suite): void {
    survey.tests = suite.allTests().map((test) => ({
      id: test.id,
      title: test.titlePath().slice(3).join(' › '),
      grepTitle: [...test.titlePath(), ...(test.tags ?? [])].join(' '),
      location: { file: fileOf(test), line: test.location.line },
      project: test.parent.project()?.name ?? '',
      retries: test.retries,
      timeoutMs: test.timeout,
      expectedStatus: test.expectedStatus,
    }));
  }

  async onEnd(): Promise<void> {
    // A global setup belongs to a run, and a survey has come before it.
    if (current.settings) return;
    const problem = await silentHook().catch((error: Error) => error.message);
    if (problem !== undefined) survey.errors.push(SILENT_HOOK + problem);
  }

  onError(error: TestError): void {
    if (!/No tests found/.test(error.message ?? ''))
      survey.errors.push(error.stack || error.message || String(error.value));
  }

  printsToStdio(): boolean {
    return true;
  }
}

export = SurveyReporter;
