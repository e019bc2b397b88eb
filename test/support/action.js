// As much of a GitHub runner as it takes to run action.yml and the workflows that `init` writes.
import fs from 'node:fs';
import path from 'node:path';
import vm from 'node:vm';
import { action } from '../../scripts/ci-steps.mjs';
import { ROOT, run } from './cli.js';

/** Our expressions are JavaScript too, once each dotted name is looked up. */
function compute(source, context) {
  const lookUp = (name) => JSON.stringify(name.split('.').reduce((value, key) => value?.[key], context) ?? '');
  const script = source.replace(/'[^']*'|[a-z]+(?:\.[\w-]+)+/g, (text) => (text[0] === "'" ? text : lookUp(text)));
  return vm.runInNewContext(script, { always: () => true, cancelled: () => false });
}

const EXPRESSION = /\$\{\{ (.+?) \}\}/g;

function evaluated(fields, context) {
  const evaluate = (text) => String(text).replace(EXPRESSION, (_, source) => compute(source, context));
  return Object.fromEntries(Object.entries(fields ?? {}).map(([name, text]) => [name, evaluate(text)]));
}

/** Whether a step or job runs, given whether one before it failed. */
export function runs({ if: condition = 'true' }, context, failed) {
  const source = condition.replace(EXPRESSION, '$1');
  return (!failed || /(always|cancelled)\(\)/.test(source)) && Boolean(compute(source, context));
}

async function runScript(step, context, { temp, cwd, env, actionPath = ROOT }) {
  const files = { GITHUB_OUTPUT: path.join(temp, 'output'), GITHUB_STEP_SUMMARY: path.join(temp, 'summary') };
  for (const file of Object.values(files)) fs.writeFileSync(file, '');
  const { code, stdout, stderr } = await run('bash', ['--noprofile', '--norc', '-eo', 'pipefail', '-c', step.run], {
    cwd: path.resolve(cwd, step['working-directory'] ?? '.'),
    env: { ...env, ...evaluated(step.env, context), ...files, GITHUB_ACTION_PATH: actionPath, RUNNER_TEMP: temp },
  });
  const outputs = [...fs.readFileSync(files.GITHUB_OUTPUT, 'utf8').matchAll(/^(.+?)=(.*)$/gm)];
  return {
    code,
    log: stdout + stderr,
    summary: fs.readFileSync(files.GITHUB_STEP_SUMMARY, 'utf8'),
    outputs: Object.fromEntries(outputs.map((match) => match.slice(1))),
  };
}

/**
 * Runs steps in `machine.cwd`, with `machine.temp` as the runner's temporary folder. `use(name, inputs)` stands in for
 * each action.
 */
export async function runSteps(steps, given, machine, use) {
  const context = { ...given, runner: { temp: machine.temp }, steps: {} };
  const job = { code: 0, log: '', summary: '' };
  for (const step of steps) {
    if (!runs(step, context, job.code !== 0)) continue;
    const result = step.uses
      ? await use(step.uses, evaluated(step.with, context))
      : await runScript(step, context, machine);
    job.code ||= result?.code ?? 0;
    job.log += result?.log ?? '';
    job.summary += result?.summary ?? '';
    context.steps[step.id] = result;
  }
  return { ...job, steps: context.steps, commands: job.log.match(/^\s*::.*|##(vso)?\[.*/gm) ?? [] };
}

/** Runs the steps of action.yml. `github` is the context of that name. */
export async function runAction({ inputs, github = {}, ...machine }) {
  const unknown = Object.keys(inputs).filter((name) => !(name in action.inputs));
  if (unknown.length > 0) throw new Error(`action.yml has no input ${unknown}`);
  const each = (entries, field) => Object.fromEntries(Object.entries(entries).map(([name, own]) => [name, own[field]]));
  const context = { github, inputs: { ...evaluated(each(action.inputs, 'default'), { github }), ...inputs } };
  const job = await runSteps(action.runs.steps, context, machine);
  return { ...job, outputs: evaluated(each(action.outputs, 'value'), job) };
}
