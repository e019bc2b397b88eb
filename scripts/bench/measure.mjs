// Times commands, and watches the memory of all the processes that they start.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { ROOT } from '../lib/suite.mjs';

function read(file) {
  try {
    return fs.readFileSync(file, 'utf8');
  } catch {
    return '';
  }
}

/** Proportional set size, so that the pages which a browser's processes share count once. Linux only. */
function megabytesUnder(root) {
  const pids = fs.existsSync('/proc') ? fs.readdirSync('/proc').filter((name) => /^\d+$/.test(name)) : [];
  const parents = new Map(pids.map((pid) => [pid, read(`/proc/${pid}/stat`).split(') ').at(-1).split(' ')[1]]));
  const descends = (pid) => pid !== undefined && (pid === String(root) || descends(parents.get(pid)));
  const kilobytes = pids
    .filter(descends)
    .map((pid) => Number(/^Pss:\s+(\d+)/m.exec(read(`/proc/${pid}/smaps_rollup`))?.[1] ?? 0));
  return kilobytes.reduce((sum, each) => sum + each, 0) / 1024;
}

/** Runs Node. A command that exits otherwise than `expect` says has measured nothing, so that throws. */
export function timed(args, { expect = [0], memoryEveryMs, ...options } = {}) {
  return new Promise((resolve, reject) => {
    const started = performance.now();
    const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'pipe'], ...options });
    const result = { stdout: '', stderr: '', megabytes: 0 };
    for (const name of ['stdout', 'stderr']) {
      child[name].on('data', (chunk) => {
        result[name] += chunk;
      });
    }
    const sample = () => {
      result.megabytes = Math.max(result.megabytes, megabytesUnder(child.pid));
    };
    const watch = memoryEveryMs && setInterval(sample, memoryEveryMs);
    child.once('close', (code) => {
      clearInterval(watch);
      if (expect.includes(code)) resolve({ ...result, seconds: (performance.now() - started) / 1000 });
      else
        reject(
          new Error(
            `${args.slice(0, 3).join(' ')} exited with ${code}.\n${result.stdout.slice(0, 1500)}${result.stderr}`,
          ),
        );
    });
  });
}

export const cli = (args, options) => timed([path.join(ROOT, 'dist/cli/main.js'), ...args], options);

/** The median of each row over the rounds, with its lowest and highest value. */
export function table(rounds) {
  const lines = rounds[0].map(({ name, target, digits = 2 }, row) => {
    const values = rounds.map((round) => round[row].value).sort((a, b) => a - b);
    const median = (values[Math.floor((values.length - 1) / 2)] + values[Math.floor(values.length / 2)]) / 2;
    const [middle, low, high] = [median, values[0], values.at(-1)].map((value) => value.toFixed(digits));
    return `| ${name} | ${middle} | ${low} to ${high} | ${target ?? ''} | ${target ? (median <= target ? 'met' : 'MISSED') : ''} |`;
  });
  return ['| Measure | Median | Range | At most | |', '|---|---|---|---|---|', ...lines].join('\n');
}
