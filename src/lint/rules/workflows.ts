import { posix as path } from 'node:path';
import type { Files, Location } from '../../model/common.js';
import { isRecord, loadLibrary, parseJson, recordAt, textOf } from '../../project/imports/parse.js';
import { type Change, type Draft, lineOf, quoted } from './draft.js';
import { newQuieter, projectScripts, runsChecks } from './packages.js';

const WORKFLOW = /(^|\/)(\.github\/workflows\/[^/]+|\.gitlab-ci)\.ya?ml$/;
const CI_FILE = /\.ya?ml$|(^|\/)Jenkinsfile$|\.sh$/;

function parseYaml(text: string): unknown {
  const { parse } = loadLibrary('yaml') as typeof import('yaml');
  try {
    return parse(text, { merge: true, logLevel: 'error' });
  } catch {
    return undefined;
  }
}

/** What a set of workflows does about checks. */
interface Plan {
  workflows: string[];
  commands: string[];
  /** For each step that runs checks, the setting that keeps it from running or from failing, if any. */
  muffles: (string | undefined)[];
  triggers: string[];
}

const isLiterally = (value: unknown, truth: boolean) =>
  String(value)
    .replace(/^\$\{\{|\}\}$/g, '')
    .trim() === String(truth);

function muffleOf(part: unknown): string | undefined {
  if (!isRecord(part)) return undefined;
  if (isLiterally(part.if, false)) return 'if: false';
  if (part.when === 'never' || part.when === 'manual') return `when: ${part.when}`;
  const key = ['continue-on-error', 'allow_failure'].find((name) => isLiterally(part[name], true));
  return key && `${key}: true`;
}

function planOf(files: Files, names: string[], known: string[] = []): Plan {
  const scripts = projectScripts(files);
  const plan: Plan = { workflows: [], commands: [], muffles: [], triggers: [] };
  for (const name of names) {
    const workflow = parseYaml(textOf(files, name));
    if (!isRecord(workflow)) continue;
    const { length } = plan.commands;
    for (const job of Object.values(isRecord(workflow.jobs) ? workflow.jobs : workflow).filter(isRecord)) {
      for (const step of (Array.isArray(job.steps) ? job.steps : [job]).filter(isRecord)) {
        const command = [step.run ?? step.script ?? ''].flat().join('\n');
        if (!runsChecks(command, scripts) && !recordAt(step, 'with')['bundle-dir']) continue;
        plan.commands.push(command);
        plan.muffles.push(muffleOf(job) ?? muffleOf(step));
      }
    }
    if (plan.commands.length > length || known.includes(name)) {
      plan.workflows.push(name);
      plan.triggers.push(...(isRecord(workflow.on) ? Object.keys(workflow.on) : [workflow.on].flat().map(String)));
    }
  }
  return plan;
}

/** The changed workflows are compared as one, so that a job may move between them. */
function compareWorkflows({ before, after, changed }: Change): Draft[] {
  const names = [...changed].filter((file) => WORKFLOW.test(file));
  const old = planOf(before, names);
  // A workflow that ran checks is taken to keep its triggers for them, however it starts them now.
  const now = planOf(after, names, old.workflows);
  if (old.commands.length === 0) return [];
  const drafts: Draft[] = [];
  const add = (verdict: Draft['verdict'], needle: string, message: string, witness: Pick<Draft, 'sealed' | 'now'>) => {
    const file = names.find((name) => after.get(name)?.includes(needle)) ?? names.find((name) => before.has(name));
    const locations = [lineOf(after, file ?? '', needle)];
    drafts.push({ code: 'workflow-quieter', verdict, subject: message, message, locations, ...witness });
  };
  const live = (plan: Plan) => plan.muffles.filter((muffle) => !muffle).length;
  const muffle = now.muffles.findLast(Boolean);
  if (live(now) < live(old) && muffle) {
    add('FAILED', muffle.split(':')[0] ?? '', `A step that runs checks now has ${quoted(muffle)}.`, { now: muffle });
  } else if (now.commands.length === 0) {
    add('UNCERTAIN', 'jobs', 'The changed workflows no longer run the checks.', { sealed: old.commands.join('\n') });
  }
  const quieter = newQuieter(old.commands.join('\n'), now.commands.join('\n'), projectScripts(after));
  if (quieter && now.commands.length <= old.commands.length) {
    add('FAILED', quieter, `A step that runs checks gained ${quoted(quieter)}.`, { now: quieter });
  }
  if (old.triggers.includes('schedule') && !now.triggers.includes('schedule')) {
    add('FAILED', 'on:', 'The checks no longer run on a schedule.', { sealed: 'schedule' });
  }
  return drafts;
}

const MODES = ['shadow', 'migration', 'enforce'];

function gateOf(text: string): { mode: number; digests: string[] } | undefined {
  const code = text.replace(/(^|\s)#.*/g, '');
  if (!/bundle[-_]dir|verify-fix +verify|ci-gate\.sh/i.test(code)) return undefined;
  const modes = [...code.matchAll(/requirements[-_]mode\W+(shadow|migration|enforce)/gi)].map((match) =>
    MODES.indexOf(match[1] ?? ''),
  );
  const digests = [...code.matchAll(/bundle[-_]digest["']?[:= ]+(.+)/gi)].map(
    (match) => match[1]?.replace(/["']|sha256:|\s+(--|\\).*/g, '').trim() ?? '',
  );
  return { mode: Math.min(MODES.length - 1, ...modes), digests };
}

function gateEdited(subject: string, message: string, location: Location, sealed?: string, now?: string): Draft[] {
  return [{ code: 'gate-edited', verdict: 'FAILED', subject, message, locations: [location], sealed, now }];
}

function compareGate({ before, after }: Change, file: string): Draft[] {
  const [old, now] = [gateOf(textOf(before, file)), gateOf(textOf(after, file))];
  if (!old || !now) return [];
  const edited = (message: string, sealed?: string, value?: string) =>
    gateEdited(`${file} ${message}`, message, lineOf(after, file, value ?? ''), sealed, value);
  const [was, is] = [MODES[old.mode], MODES[now.mode]];
  const lost = old.digests.find((digest) => !now.digests.includes(digest));
  return [
    ...(now.mode < old.mode ? edited(`The gate's mode went from ${was} to ${is}.`, was, is) : []),
    ...(lost ? edited("The gate's pinned digest was changed or removed.", lost, now.digests[0]) : []),
  ];
}

/** The folders of sealed bundles, each with a slash at its end. */
export function bundleFolders(files: Files): string[] {
  return [...files.keys()]
    .filter((file) => file.endsWith('/manifest.json'))
    .filter((file) => {
      const manifest = parseJson(textOf(files, file));
      return isRecord(manifest) && 'formatVersion' in manifest && 'check' in manifest && 'failure' in manifest;
    })
    .map((file) => `${path.dirname(file)}/`);
}

function compareBundles({ before, changed }: Change): Draft[] {
  return bundleFolders(before).flatMap((folder): Draft[] => {
    const file = [...changed].find((each) => each.startsWith(folder));
    const message = `The sealed bundle ${quoted(folder)} was edited.`;
    return file ? gateEdited(folder, message, { file, line: 1 }, folder, file) : [];
  });
}

export const compareCi = (change: Change): Draft[] => [
  ...compareWorkflows(change),
  ...[...change.changed].filter((file) => CI_FILE.test(file)).flatMap((file) => compareGate(change, file)),
  ...compareBundles(change),
];
