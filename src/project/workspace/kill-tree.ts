import { spawnSync } from 'node:child_process';
import fs from 'node:fs';

interface Process {
  pid: number;
  parent: number;
  group: number;
  isMarked: boolean;
}

function readProc(pid: string, name: string): string {
  try {
    return fs.readFileSync(`/proc/${pid}/${name}`, 'latin1');
  } catch {
    return '';
  }
}

function processes(mark: string): Process[] {
  if (process.platform !== 'linux') {
    const { stdout } = spawnSync('ps', ['-A', '-o', 'pid=,ppid=,pgid='], { encoding: 'utf8' });
    return (stdout ?? '').split('\n').map((line) => {
      const [pid = 0, parent = 0, group = 0] = line.trim().split(/\s+/).map(Number);
      return { pid, parent, group, isMarked: false };
    });
  }
  const entry = Buffer.from(`\0${mark}\0`).toString('latin1');
  return fs
    .readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .map((pid) => {
      const stat = readProc(pid, 'stat');
      const [, parent, group] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
      const isMarked = `\0${readProc(pid, 'environ')}`.includes(entry);
      return { pid: Number(pid), parent: Number(parent), group: Number(group), isMarked };
    });
}

function signal(pid: number, name: NodeJS.Signals): void {
  try {
    process.kill(pid, name);
  } catch {
    // It has ended already.
  }
}

/**
 * Ends a child that leads its own group, and all that it started, even in other groups.
 * An orphan is known by `mark`, an entry of the environment that only this child was given.
 */
export function killTree(pid: number, isRunning: boolean, mark: string): void {
  if (process.platform === 'win32') {
    if (isRunning) spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']);
    return;
  }
  const ours = new Set(isRunning ? [pid] : []);
  if (isRunning) signal(pid, 'SIGSTOP');
  // Each is stopped as it is found, so that none can start another behind our back.
  for (let known = -1; known < ours.size; ) {
    known = ours.size;
    for (const each of processes(mark)) {
      const isOurs = each.isMarked || ours.has(each.parent) || ours.has(each.group) || each.group === pid;
      if (!isOurs || ours.has(each.pid)) continue;
      ours.add(each.pid);
      signal(each.pid, 'SIGSTOP');
    }
  }
  for (const each of ours) signal(each, 'SIGKILL');
}
