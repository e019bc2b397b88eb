import fs from 'node:fs';
import path from 'node:path';
import type { LabelledRun } from '../../experiments/healthy-check.js';
import type { Secrets } from '../../secrets/secrets.js';

/** Keeps the raw record of each run beside the report, one JSON document a line. Bodies and pages are left out. */
export function writeRuns(played: LabelledRun[], dir: string, secrets: Secrets): void {
  const lines = played.map(
    ({ run: { recording, snapshots: _snapshots, screenshot: _screenshot, ...run }, ...label }) => {
      const requests = recording.map(({ method, url, status, startMs, durationMs, error }) => ({
        method,
        url,
        status,
        startMs,
        durationMs,
        error,
      }));
      return `${JSON.stringify(secrets.json({ ...label, ...run, requests }))}\n`;
    },
  );
  const [file, content] = [path.join(dir, 'runs.jsonl'), lines.join('')];
  secrets.assertClean('runs.jsonl', content);
  // Removing it first means that a link planted under this name is never followed.
  fs.rmSync(file, { force: true });
  fs.writeFileSync(file, content, { flag: 'wx' });
}
