/**
 * After a review, repeats the job that reads the reviews, in the run that graded the pull request. The shards' reports
 * are still there, so nothing is graded twice, and the new result takes the place of the old check.
 */
import { setTimeout as sleep } from 'node:timers/promises';
import { type PullRequest, rest } from './api.js';

const POLL_MS = 2000;

interface Run {
  id: number;
  workflow_id: number;
  status: string;
}

interface Job {
  id: number;
  name: string;
}

async function all<T>(pull: PullRequest, route: string, field: string): Promise<T[]> {
  const items: T[] = [];
  for (let page = 1; ; page++) {
    const found = (await rest<Record<string, T[]>>(pull, `${route}&per_page=100&page=${page}`))[field] ?? [];
    items.push(...found);
    if (found.length < 100) return items;
  }
}

const jobOf = async (pull: PullRequest, run: Run, name: string) =>
  (await all<Job>(pull, `actions/runs/${run.id}/jobs?filter=latest`, 'jobs')).find((job) => job.name === name);

/** Returns how many jobs it started. A job that its run has not reached is not listed, and will read the reviews. */
export async function rerun(pull: PullRequest, name: string): Promise<number> {
  const runs = await all<Run>(pull, `actions/runs?event=pull_request&head_sha=${pull.head}`, 'workflow_runs');
  const newest = runs.filter((run) => !runs.some((each) => each.workflow_id === run.workflow_id && each.id > run.id));
  let started = 0;
  for (let run of newest) {
    if (!(await jobOf(pull, run, name))) continue;
    // The job may have read the reviews already, and GitHub repeats it only once its run has ended.
    while (run.status !== 'completed') {
      await sleep(POLL_MS);
      run = await rest<Run>(pull, `actions/runs/${run.id}`);
    }
    await rest(pull, `actions/jobs/${(await jobOf(pull, run, name))?.id}/rerun`, {});
    started++;
  }
  return started;
}
