import path from 'node:path';
import { assertWritable, writeBundle } from '../../bundle/write.js';
import { RunContext } from '../../experiments/run-context.js';
import type { Env, Files } from '../../model/common.js';
import type { Incident } from '../../model/incident.js';
import type { SealOptions } from '../../model/options.js';
import { hasChecklyConfig, ProjectLoadError } from '../../project/checkly/load.js';
import { localVariables, readProject } from '../../project/sources/read.js';
import { Secrets } from '../../secrets/secrets.js';
import { InputError } from '../../support/errors.js';
import { assertFolder } from '../verify/inputs.js';
import { gatherEvidence } from './evidence.js';
import { assemble } from './incident.js';
import { observe } from './observe.js';

export interface Sealed {
  bundle: string;
  archive: string;
  digest: string;
  /** How many faults a patched check will have to catch. */
  owedFaults: number;
  /** What a reader should know about the evidence. */
  notes: string[];
}

function sanitized(incident: Incident, secrets: Secrets): Incident {
  for (const recording of [incident.failing, incident.passing ?? []]) secrets.learn(recording);
  return {
    manifest: secrets.json(incident.manifest),
    baseline: secrets.json(incident.baseline),
    sources: secrets.files(incident.sources),
    failing: secrets.recording(incident.failing),
    passing: incident.passing && secrets.recording(incident.passing),
    attachments: secrets.files(incident.attachments),
  };
}

/** Seals an incident into a bundle. Wrong input throws an `InputError`, and a target that is down `Unevaluable`. */
export async function seal(options: SealOptions): Promise<Sealed> {
  const { out, force, progress = () => {} } = options;
  const dir = path.resolve(options.project ?? '.');
  assertFolder(dir, '--project');
  await assertWritable(out, force);
  const context = new RunContext(options);
  try {
    let project: Promise<Files> | undefined;
    const projectFiles = () => (project ??= readProject(dir));
    const evidence = await gatherEvidence(options, async () => {
      const files = await projectFiles();
      const checks = hasChecklyConfig(files)
        ? await context.project(files, 'https://target.invalid').checklyChecks()
        : null;
      if (checks instanceof ProjectLoadError)
        throw new InputError(`The Checkly project does not load: ${checks.message}`);
      return checks;
    });
    const sources = evidence?.sources ?? (await projectFiles());
    const observed = await observe(context, sources, options, evidence, progress);
    const incident = await assemble(observed, sources, options, evidence, progress);

    const env: Env = { ...(await localVariables(dir)), ...evidence?.env, ...options.env };
    const secrets = new Secrets(env, sources, [
      ...Object.values(options.targetHeaders ?? {}),
      ...(evidence?.secrets ?? []),
    ]);
    const clean = sanitized(incident, secrets);
    const written = await writeBundle(clean, out, {
      force,
      scan: (name, content) => secrets.assertClean(name, content),
    });
    return { ...written, owedFaults: clean.baseline.faults.length, notes: clean.manifest.notes };
  } finally {
    await context.close();
  }
}
