/** The steps of action.yml that hold the token. They run none of the candidate's code. */
import { inert } from '../../report/text.js';
import { GitHubError, pullRequestOf } from './api.js';
import { annotate, publish } from './publish.js';
import { rerun } from './rerun.js';

const { env } = process;

async function rerunStep(): Promise<number> {
  const pull = pullRequestOf(env);
  const job = env.VF_JOB ?? '';
  if (!pull) {
    annotate('error', 'The command rerun needs a token and the event pull_request_review.');
    return 3;
  }
  try {
    const started = await rerun(pull, job);
    annotate('notice', started > 0 ? `The job ${job} runs again.` : `No job named ${job} has started on this commit.`);
    return 0;
  } catch (error) {
    if (!(error instanceof GitHubError)) throw error;
    const needs = error.refused
      ? " It takes the permission actions: write, which a fork's pull request never gets."
      : '';
    annotate('error', `Re-run the job ${job} by hand, so that it reads this review. ${error.message}.${needs}`);
    return 3;
  }
}

function publishStep(): Promise<number> {
  const gate = [env.GITHUB_WORKFLOW, env.GITHUB_JOB, env.VF_CANDIDATE_PROJECT, env.VF_BUNDLE_DIR];
  return publish({
    dir: env.VF_REPORT_DIR ?? '',
    status: Number(env.VF_STATUS || 4),
    isShard: Boolean(env.VF_SHARD),
    pull: pullRequestOf(env),
    commentKey: env.VF_COMMENT?.toLowerCase() === 'false' ? undefined : gate.join('\n'),
    runUrl: `${env.GITHUB_SERVER_URL}/${env.GITHUB_REPOSITORY}/actions/runs/${env.GITHUB_RUN_ID}`,
  });
}

try {
  process.exitCode = await (process.argv[2] === 'rerun' ? rerunStep() : publishStep());
} catch (error) {
  process.stderr.write(`verify-fix hit a bug of its own:\n${inert(String((error as Error).stack ?? error))}\n`);
  process.exitCode = 4;
}
