import fs from 'node:fs';
import path from 'node:path';
import type { Secrets } from '../capture/secrets.js';
import type { Played } from '../oracle/trial.js';

/** Keeps the raw record of each run beside the report, one JSON document a line. Bodies and pages are left out. */
export function writeRuns(played: Played[], dir: string, secrets: Secrets): void {
  const lines = played.map(
    ({ run: { recording, snapshots: _snapshots, screenshot: _screenshot, ...run }, ...billing }) => {
      const requests = recording.map(({ method, url, status, startMs, durationMs, error }) => ({
        method,
        url,
        status,
        startMs,
        durationMs,
        error,
      }));
      return `${JSON.stringify(secrets.json({ ...billing, ...run, requests }))}\n`;
    },
  );
  const [file, content] = [path.join(dir, 'runs.jsonl'), lines.join('')];
  secrets.assertClean('runs.jsonl', content);
  // Removing it first means that a link planted under this name is never followed.
  fs.rmSync(file, { force: true });
  fs.writeFileSync(file, content, { flag: 'wx' });
}
