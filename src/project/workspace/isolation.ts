import { spawnSync } from 'node:child_process';
import type { Isolation } from '../../model/report.js';
import { InputError } from '../../support/errors.js';
import { findProgram, sandboxArguments } from './sandbox.js';

let probed: { problem: string | null } | undefined;

function probe(): string | null {
  if (process.platform !== 'linux') return 'it runs only on Linux';
  const bwrap = findProgram('bwrap');
  if (!bwrap) return 'bwrap is not on PATH. Install the bubblewrap package';
  const args = [...sandboxArguments({ readable: [], writable: [], hidden: [] }), process.execPath, '--version'];
  const { status, stderr, error } = spawnSync(bwrap, args, { env: {}, encoding: 'utf8', timeout: 20_000 });
  return status === 0 ? null : stderr?.trim() || error?.message || `bwrap ended with status ${status}`;
}

/** Why bubblewrap does not work here, or null where it does. */
export function bubblewrapProblem(): string | null {
  probed ??= { problem: probe() };
  return probed.problem;
}

export function chooseIsolation(wanted: 'auto' | Isolation = 'auto'): Isolation {
  if (wanted === 'process') return 'process';
  const problem = bubblewrapProblem();
  if (problem && wanted === 'bubblewrap')
    throw new InputError(`--isolation bubblewrap does not work here: ${problem}.`);
  return problem ? 'process' : 'bubblewrap';
}
