import fs from 'node:fs';
import path from 'node:path';
import { action } from '../../scripts/ci-steps.mjs';
import { run } from './cli.js';

/** Runs the steps of action.yml as a GitHub runner does. `temp` stands for the runner's temporary folder. */
export async function runAction({ actionPath, temp, cwd, inputs, env = {} }) {
  const files = { GITHUB_OUTPUT: path.join(temp, 'output'), GITHUB_STEP_SUMMARY: path.join(temp, 'summary') };
  const context = {};
  for (const [name, input] of Object.entries(action.inputs))
    context[`inputs.${name}`] = inputs[name] ?? input.default ?? '';
  const evaluate = (text) => text.replace(/\$\{\{ (\S+) \}\}/g, (_, name) => context[name] ?? '');

  const job = { code: 0, log: '', summary: '' };
  for (const step of action.runs.steps) {
    for (const file of Object.values(files)) fs.writeFileSync(file, '');
    const own = Object.fromEntries(Object.entries(step.env ?? {}).map(([name, value]) => [name, evaluate(value)]));
    const result = await run('bash', ['--noprofile', '--norc', '-eo', 'pipefail', '-c', evaluate(step.run)], {
      cwd,
      env: { ...env, ...own, ...files, GITHUB_ACTION_PATH: actionPath, RUNNER_TEMP: temp },
    });
    job.code = result.code;
    job.log += result.stdout + result.stderr;
    job.summary += fs.readFileSync(files.GITHUB_STEP_SUMMARY, 'utf8');
    for (const [, name, value] of fs.readFileSync(files.GITHUB_OUTPUT, 'utf8').matchAll(/^(.+?)=(.*)$/gm)) {
      context[`steps.${step.id}.outputs.${name}`] = value;
    }
    if (job.code !== 0) break;
  }
  const outputs = Object.entries(action.outputs).map(([name, { value }]) => [name, evaluate(value)]);
  return { ...job, outputs: Object.fromEntries(outputs), commands: job.log.match(/^\s*::.*|##(vso)?\[.*/gm) ?? [] };
}
