import { execFileSync } from 'node:child_process';
import { ROOT } from './cli.js';

/** Every test imports dist/, so it is built before any of them runs. */
export default function build() {
  execFileSync('npm', ['run', '--silent', 'build'], { cwd: ROOT, stdio: 'inherit' });
}
