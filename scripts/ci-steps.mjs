// Reads the shell steps out of the action and the recipes, for the linter and the tests.
import fs from 'node:fs';
import { parse } from 'yaml';

const read = (file) => fs.readFileSync(new URL(`../${file}`, import.meta.url), 'utf8');

export const action = parse(read('action.yml'));

export const gitlabJob = parse(read('docs/recipes/gitlab-ci.yml'))['verify-fix'];

export const bitbucketSteps = parse(read('docs/recipes/bitbucket-pipelines.yml')).pipelines.custom[
  'verify-fix'
].flatMap((entry) => entry.step ?? []);

const jenkinsfile = read('docs/recipes/Jenkinsfile');

export const jenkins = {
  environment: Object.fromEntries([...jenkinsfile.matchAll(/^ {4}(\w+) = '(.*)'$/gm)].map((match) => match.slice(1))),
  scripts: [...jenkinsfile.matchAll(/sh '''([\s\S]*?)'''/g)].map((match) => match[1]),
};
