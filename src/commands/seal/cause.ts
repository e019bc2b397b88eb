import fs from 'node:fs';
import path from 'node:path';
import type { Subject } from '../../experiments/runs/conditions.js';
import type { TargetRunner } from '../../experiments/runs/target-runner.js';
import type { Run } from '../../model/run.js';
import { pathWords, placesOf } from '../../project/sources/mentions.js';
import type { Project } from '../../runners/project.js';
import { LIMITS, megabytes } from '../../support/limits.js';
import { addressOf, isLocalhost } from '../../support/tcp-address.cjs';

const MISSING = /ENOENT|Cannot find module|not found|No such file/i;
const ENDINGS = ['', '.ts', '.js', '.json', '.mjs', '.cjs', '/index.ts', '/index.js'];
const PROGRAM_LINES = 6;

/** A path in the message that the user's folder has and the copy lacks. `from` is the file whose code failed. */
function leftOut(message: string, { site }: Project, from: string): string | undefined {
  const named = pathWords('message', Buffer.from(message)).filter((word) => /[./]/.test(word));
  const places = named.flatMap((word) =>
    path.isAbsolute(word) ? [path.relative(site.dir, word)] : placesOf(from, word),
  );
  const isIn = (dir: string, file: string) => fs.existsSync(path.join(dir, file));
  return places
    .flatMap((place) => ENDINGS.map((ending) => place + ending))
    .find((file) => !file.includes('node_modules') && isIn(site.lender, file) && !isIn(site.dir, file));
}

/** A line to add to a message about a file that only the copy lacks. Empty for any other message. */
export function missingFileNote(message: string, project: Project, from: string): string {
  const file = MISSING.test(message) ? leftOut(message, project, from) : undefined;
  if (file === undefined) return '';
  return `\nChecks run in a copy of the project, which lacks ${file}: git ignores it, it is over ${megabytes(LIMITS.sourceFileBytes)}, or it lies outside the project and no source names it. Commit it, or have the check make it.`;
}

/** A line about the first server on this machine, other than the target, that the proxy could not reach. */
function localServerNote({ recording }: Run, home: string): string {
  const unanswered = recording.filter(({ url, error }) => error?.includes('ECONNREFUSED') && !url.startsWith(home));
  const origin = unanswered.map(({ url }) => new URL(url).origin).find((each) => isLocalhost(addressOf(each).host));
  if (origin === undefined) return '';
  return `\nNothing answered at ${origin}. No webServer is started here, and a server that the check starts is reached only by Node's own clients in the process that started it, and in its programs. Start that server beforehand.`;
}

/** Why a check failed, with what a program that it started said, and what differs here from plain Playwright. */
export function causeOf(run: Run, { runner, subject }: { runner: TargetRunner; subject: Subject }): string {
  const { message = '', location } = run.failure ?? {};
  const lines = message.split('\n').filter((line) => line.trim() && !/^\s+at /.test(line));
  const said = lines.slice(0, lines[0]?.includes('Command failed') ? PROGRAM_LINES : 1).join('\n');
  const missing = missingFileNote(message, subject.project, location?.file ?? subject.check.file);
  return said + missing + localServerNote(run, runner.network.home);
}
