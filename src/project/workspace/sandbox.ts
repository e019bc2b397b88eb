import fs from 'node:fs';
import path from 'node:path';

const SYSTEM = ['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/opt', '/nix/store', '/var/cache/fontconfig'];
const HARDWARE = ['/sys/devices/system/cpu'];
/** The rest of /etc holds keys and tokens, which a job that runs as root could read. */
const SETTINGS = [
  ...['alternatives', 'ld.so.cache', 'ld.so.conf', 'ld.so.conf.d', 'os-release', 'debian_version', 'localtime'],
  ...['passwd', 'group', 'hosts', 'nsswitch.conf', 'fonts', 'chromium', 'chromium.d', 'crypto-policies'],
  ...['ssl/certs', 'ssl/openssl.cnf', 'pki/tls/certs', 'pki/ca-trust'],
].map((name) => `/etc/${name}`);

export interface Mounts {
  readable: string[];
  writable: string[];
  /** Covered up where they lie inside something readable, as a checkout in /usr/src does. */
  hidden: string[];
}

export const isWithin = (folder: string, file: string): boolean =>
  file === folder || file.startsWith(folder.endsWith(path.sep) ? folder : folder + path.sep);

export function realPath(file: string): string | null {
  try {
    return fs.realpathSync.native(file);
  } catch {
    return null;
  }
}

/** Relative entries of PATH are passed over: they could lead into the candidate. */
export function findProgram(name: string): string | undefined {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  return folders
    .filter((folder) => path.isAbsolute(folder) && !folder.includes('node_modules'))
    .map((folder) => path.join(folder, name))
    .find((file) => fs.existsSync(file));
}

/** Node, with what lies beside it: the libraries of one from conda or Homebrew, and the npm of one from nvm. */
function nodeFiles(): string[] {
  const [programs, libraries] = [path.dirname(process.execPath), path.resolve(process.execPath, '../../lib')];
  const packages = path.join(libraries, 'node_modules');
  const isShared = fs.existsSync(libraries) && fs.readdirSync(libraries).some((name) => /^lib(node|uv)\.so/.test(name));
  const hasNpm = fs.existsSync(path.join(packages, 'npm'));
  return [process.execPath, ...(isShared ? [libraries] : []), ...(hasNpm ? [programs, packages] : [])];
}

/** The arguments for `bwrap`, up to the command. */
export function sandboxArguments({ readable, writable, hidden }: Mounts): string[] {
  const system = [...SYSTEM, ...HARDWARE, ...SETTINGS].filter((file) => fs.existsSync(file));
  const shown = [...new Set([...system, ...nodeFiles(), ...readable])];
  const covered = hidden
    .flatMap((file) => realPath(file) ?? [])
    .filter((file) => !shown.includes(file) && shown.some((folder) => isWithin(folder, file)));
  const cover = (file: string) =>
    fs.statSync(file).isDirectory() ? ['--tmpfs', file] : ['--ro-bind', '/dev/null', file];
  const isShownAlready = (file: string) =>
    shown.some((folder) => folder !== file && isWithin(folder, file)) && !covered.some((each) => isWithin(each, file));
  const mounts = [
    ...shown.filter((file) => !isShownAlready(file)).map((file) => ({ file, args: ['--ro-bind-try', file, file] })),
    ...covered.map((file) => ({ file, args: cover(file) })),
    ...writable.map((file) => ({ file, args: ['--bind', file, file] })),
  ];
  return [
    ...['--unshare-all', '--die-with-parent', '--new-session', '--cap-drop', 'ALL'],
    ...['--proc', '/proc', '--dev', '/dev', '--tmpfs', '/tmp'],
    // Root may write to these without any capability.
    ...['/proc/sys', '/proc/sysrq-trigger'].flatMap((file) => ['--ro-bind-try', file, file]),
    // A folder is mounted before what lies inside it.
    ...mounts.sort((a, b) => a.file.length - b.file.length).flatMap(({ args }) => args),
  ];
}
