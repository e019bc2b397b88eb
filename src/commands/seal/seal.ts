import path from 'node:path';
import { assertWritable, writeBundle } from '../../bundle/write.js';
import { RunContext } from '../../experiments/runs/run-context.js';
import type { Files } from '../../model/common.js';
import type { RequiredFault } from '../../model/fault.js';
import type { Incident } from '../../model/incident.js';
import type { SealOptions } from '../../model/options.js';
import { hasChecklyConfig, ProjectLoadError } from '../../project/checkly/load.js';
import { namedConfig } from '../../project/playwright-config.js';
import { neededFiles } from '../../project/sources/needed.js';
import { readProject } from '../../project/sources/read.js';
import { withNeededSources } from '../../project/sources/unsealed.js';
import { holdsStandIn } from '../../secrets/placeholders.js';
import type { Secrets } from '../../secrets/secrets.js';
import { InputError } from '../../support/errors.js';
import { bodyLimitNotes, withinBodyLimits } from '../../traffic/body-limit.js';
import { assertFolder } from '../verify/inputs.js';
import { guarded, projectSecrets } from '../verify/secrets.js';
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

/** A stand-in never equals what the target answers, so a fault on such a value applies to whatever stands there. */
function withoutStandIns(required: RequiredFault): RequiredFault {
  const { fault } = required;
  if (fault.kind === 'value' && holdsStandIn(JSON.stringify(fault.value)))
    return { ...required, fault: { ...fault, volatile: true } };
  if (fault.kind === 'element' && fault.element && holdsStandIn(fault.element.text))
    return { ...required, fault: { ...fault, element: { ...fault.element, volatile: true } } };
  return required;
}

function limited(incident: Incident): Incident {
  const [failing, passing] = [
    withinBodyLimits(incident.failing),
    incident.passing && withinBodyLimits(incident.passing),
  ];
  const notes = [...incident.manifest.notes, ...bodyLimitNotes([...failing, ...(passing ?? [])])];
  return { ...incident, failing, passing, manifest: { ...incident.manifest, notes } };
}

function sanitized(incident: Incident, secrets: Secrets): Incident {
  for (const recording of [incident.failing, incident.passing ?? []]) secrets.learn(recording);
  const baseline = secrets.json(incident.baseline);
  return {
    ...incident,
    manifest: secrets.json(incident.manifest),
    baseline: { ...baseline, faults: baseline.faults.map(withoutStandIns) },
    sources: secrets.files(incident.sources),
    failing: secrets.recording(incident.failing),
    passing: incident.passing && secrets.recording(incident.passing),
    attachments: secrets.files(incident.attachments),
  };
}

/** Writes an incident that still holds its secrets as a bundle that holds none. */
export async function sealIncident(raw: Incident, secrets: Secrets, out: string, force?: boolean): Promise<Sealed> {
  const incident = sanitized(withNeededSources(limited(raw)), secrets);
  const written = await writeBundle(incident, out, {
    force,
    scan: (name, content) => secrets.assertClean(name, content),
  });
  return { ...written, owedFaults: incident.baseline.faults.length, notes: incident.manifest.notes };
}

/** Seals an incident into a bundle. Wrong input throws an `InputError`, and a target that is down `Unevaluable`. */
export async function seal(options: SealOptions): Promise<Sealed> {
  const { out, force } = options;
  const dir = path.resolve(options.project ?? '.');
  assertFolder(dir, '--project');
  await assertWritable(out, force);
  let project: Promise<Files> | undefined;
  const projectFiles = () => (project ??= readProject(dir));
  const config = options.config && namedConfig(options.config, dir, await projectFiles());
  const context = new RunContext({ ...options, config });
  try {
    const evidence = await gatherEvidence(options, async () => {
      const files = await projectFiles();
      const checks = hasChecklyConfig(files)
        ? await context.project(files, 'https://target.invalid').checklyChecks()
        : null;
      if (!(checks instanceof ProjectLoadError)) return checks;
      const secrets = await projectSecrets(dir, files, options);
      throw new InputError(`The Checkly project does not load: ${secrets.text(checks.message)}`);
    });
    const sources = evidence?.sources ?? (await projectFiles());
    const env = { ...evidence?.env, ...options.env };
    const secretsBeside = (files: Files) => projectSecrets(dir, files, { ...options, env }, evidence?.secrets);
    const incident = await guarded(await secretsBeside(sources), options, async (safe) => {
      const observed = await observe(context, sources, safe, evidence, safe.progress);
      return assemble(observed, sources, safe, evidence, safe.progress);
    });
    // Only a file that is sealed makes a value public.
    const needed = neededFiles(sources, incident.manifest.check);
    const secrets = await secretsBeside(new Map([...sources].filter(([file]) => needed.has(file))));
    const sealed = await sealIncident(incident, secrets, out, force);
    context.finish();
    return sealed;
  } finally {
    await context.close();
  }
}
