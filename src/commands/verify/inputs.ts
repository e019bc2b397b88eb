import fs from 'node:fs';
import path from 'node:path';
import { openBundle } from '../../bundle/open.js';
import type { Files } from '../../model/common.js';
import type { Incident } from '../../model/incident.js';
import type { VerifyOptions } from '../../model/options.js';
import type { Report } from '../../model/report.js';
import { applyPatch, readPatch } from '../../project/patch/apply.js';
import { changedFiles } from '../../project/sources/read.js';
import { withUnsealed } from '../../project/sources/unsealed.js';
import type { Secrets } from '../../secrets/secrets.js';
import { InputError } from '../../support/errors.js';
import { guardedInput, projectSecrets } from './secrets.js';

export interface Candidate {
  /** The project without the change: the sealed sources for a patch, and the merge base for a revision. */
  before: Files;
  after: Files;
  /** The folder that lends its installed dependencies. */
  lender: string;
  summary: Report['candidate'];
}

export interface Inputs {
  incident: Incident & { digest: string };
  secrets: Secrets;
  candidate: Candidate;
}

export function assertUsage({ patch, candidateProject, base, mode, bundleDigest, repetitions }: VerifyOptions): void {
  if ((patch === undefined) === (candidateProject === undefined)) {
    throw new InputError('Give the candidate either as --patch FILE, or as --candidate-project DIR with --base REF.');
  }
  if (candidateProject !== undefined && !base)
    throw new InputError('--candidate-project needs --base, the branch that it would be merged into.');
  if (mode === 'migration' && !bundleDigest)
    throw new InputError('--requirements-mode migration needs --bundle-digest.');
  if (repetitions !== undefined && !(Number.isInteger(repetitions) && repetitions > 0))
    throw new InputError('--repetitions must be a whole number above zero.');
}

export function assertFolder(dir: string, flag: string): void {
  if (!fs.statSync(dir, { throwIfNoEntry: false })?.isDirectory())
    throw new InputError(`${flag} names ${dir}, which is not a folder.`);
}

/** Opens the bundle, with the secrets that it names filled in from today's variables. */
export async function openIncident(options: VerifyOptions): Promise<Omit<Inputs, 'candidate'>> {
  const sealed = await openBundle(options.bundle, options.bundleDigest);
  const lender = options.project ?? options.candidateProject ?? '.';
  const secrets = await projectSecrets(lender, sealed.sources, options);
  const incident = {
    digest: sealed.digest,
    attachments: sealed.attachments,
    manifest: secrets.restoreJson(sealed.manifest),
    baseline: secrets.restoreJson(sealed.baseline),
    sources: await withUnsealed(secrets.restoreFiles(sealed.sources), sealed.unsealed, lender),
    // The recordings are parsed only when they are read, which a dry run never does.
    get failing() {
      return sealed.failing;
    },
    get passing() {
      return sealed.passing && secrets.restoreRecording(sealed.passing);
    },
  };
  return { incident, secrets };
}

export async function readCandidate(options: VerifyOptions, sources: Files): Promise<Candidate> {
  const { patch, candidateProject = '.', base = 'HEAD', candidateRevision, project } = options;
  if (patch !== undefined) {
    const after = applyPatch(sources, await readPatch(patch));
    const summary = {
      source: 'patch',
      revision: candidateRevision,
      changedFiles: changedFiles(sources, after),
    } as const;
    return { before: sources, after, lender: path.resolve(project ?? '.'), summary };
  }
  assertFolder(candidateProject, '--candidate-project');
  const { readGitChange } = await import('../../project/sources/git.js');
  const { before, after, projectPath, revision } = await readGitChange(candidateProject, base, candidateRevision);
  const summary = {
    source: 'git',
    revision: revision ?? undefined,
    changedFiles: changedFiles(before, after),
    projectPath,
  } as const;
  return { before, after, lender: path.resolve(project ?? candidateProject), summary };
}

export async function openInputs(options: VerifyOptions): Promise<Inputs> {
  assertUsage(options);
  if (options.project !== undefined) assertFolder(options.project, '--project');
  const { incident, secrets } = await openIncident(options);
  return { incident, secrets, candidate: await guardedInput(secrets, readCandidate(options, incident.sources)) };
}
