import path from 'node:path';
import type { Files } from '../../model/common.js';
import { fieldsOf, stringOf, tryJson } from '../../support/input.js';
import { LIMITS, refuseLarger, refuseMore } from '../../support/limits.js';
import { isSource } from '../imports/parse.js';
import { exclusionsOf, isBundleArchive, isSignInState } from './exclusions.js';
import { pathWords, placesOf } from './mentions.js';
import type { Tree } from './tree.js';

const { posix } = path;
const CODE = /\.[cm]?[jt]sx?$|(^|\/)[jt]sconfig[^/]*\.json$/;
const EXTENSIONS = ['ts', 'tsx', 'mts', 'cts', 'js', 'jsx', 'mjs', 'cjs', 'json'];
const IMPORTED_PACKAGE = /\b(?:from|import|require|extends":)[\s(]{0,40}['"]((?:@[\w.-]+\/)?\w[\w.-]*)['"/]/g;
const LINK_HOPS = 8;

export const LOCK_FILES = [
  'package-lock.json',
  'npm-shrinkwrap.json',
  'pnpm-lock.yaml',
  'pnpm-workspace.yaml',
  'yarn.lock',
  'bun.lock',
  'bun.lockb',
];

/** The folders above a file or folder, nearest first. Each is empty or ends in a slash. */
function foldersAbove(file: string): string[] {
  const steps = file.split('/').filter(Boolean);
  return steps
    .map((_, count) =>
      steps
        .slice(0, count)
        .map((step) => `${step}/`)
        .join(''),
    )
    .reverse();
}

/** The files that an import of `stem` may mean. */
function spellings(stem: string): string[] {
  const bare = stem.replace(/\.[cm]?jsx?$/, '');
  return [stem, ...EXTENSIONS.flatMap((extension) => [`${bare}.${extension}`, `${stem}/index.${extension}`])];
}

/** A cheap test that spares most projects the parser. */
function mayReachOutside(file: string, bytes: Buffer): boolean {
  if (!CODE.test(file)) return false;
  // A path alias or `baseUrl` may be a bare `..`, and an import of a folder too.
  const up = `${'../'.repeat(file.split('/').length - 1)}..`;
  return file.startsWith('../') || ['/', '"', "'"].some((next) => bytes.includes(up + next));
}

/** Gathers one project's sources from a tree. */
class Selection {
  /** By path from the repository's root. */
  private readonly chosen = new Map<string, Buffer>();
  private readonly isExcluded: (file: string) => boolean;
  /** The files that `named` has looked through. */
  private readonly searched = new Set<string>();
  private bytes = 0;

  constructor(
    private readonly tree: Tree,
    private readonly prefix: string,
    private readonly showBundles: boolean,
  ) {
    this.isExcluded = exclusionsOf(tree, prefix, showBundles);
  }

  under(folder: string): string[] {
    return [...this.tree.paths].filter((file) => file.startsWith(folder));
  }

  /** Says whether any of them was new. */
  async add(files: string[]): Promise<boolean> {
    const before = this.chosen.size;
    let wanted = files.filter((file) => !this.chosen.has(file)).map((file) => ({ name: file, from: file }));
    for (let hop = 0; hop < LINK_HOPS && wanted.length > 0; hop++) {
      wanted = wanted.filter(({ from }) => this.tree.paths.has(from) && !this.isExcluded(from));
      refuseMore('The project', 'files', this.chosen.size + wanted.length, LIMITS.sourceFiles);
      const contents = await this.tree.read(wanted.map(({ from }) => from));
      wanted = wanted.flatMap(({ name, from }) => {
        const content = contents.get(from);
        if (content?.isLink) return this.follow(name, from, content.bytes.toString());
        if (content) this.keep(name, content.bytes);
        return [];
      });
    }
    return this.chosen.size > before;
  }

  /** A link gives only what the tree lists, so it cannot bring in an ignored file or one from elsewhere. */
  private follow(name: string, link: string, to: string): { name: string; from: string }[] {
    const target = posix.join(posix.dirname(link), to).replace(/\/$/, '');
    if (posix.isAbsolute(to) || link.startsWith(`${target}/`)) return [];
    if (this.tree.paths.has(target)) return [{ name, from: target }];
    return this.under(`${target}/`).map((from) => ({ name: name + from.slice(target.length), from }));
  }

  private keep(file: string, bytes: Buffer): void {
    if (this.chosen.has(file) || isSignInState(file, bytes)) return;
    if (!this.showBundles && /\.(tar\.gz|tgz)$/.test(file) && isBundleArchive(bytes)) return;
    this.chosen.set(file, bytes);
    this.bytes += bytes.length;
    refuseLarger('The project, without its ignored files,', this.bytes, LIMITS.sourceBytes);
  }

  files(): Files {
    const relative = (file: string) =>
      file.startsWith(this.prefix) ? file.slice(this.prefix.length) : posix.relative(`/${this.prefix}`, `/${file}`);
    const entries = [...this.chosen].map(([file, bytes]): [string, Buffer] => [relative(file), bytes]);
    return new Map(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
  }

  /** Adds the package.json and lock files that govern the project from above. Returns the workspace's packages. */
  async addWorkspace(): Promise<Map<string, string>> {
    const above = foldersAbove(this.prefix);
    const manifests = await this.tree.read(this.listed(above.map((folder) => `${folder}package.json`)));
    const root = above.find(
      (folder) =>
        this.tree.paths.has(`${folder}pnpm-workspace.yaml`) ||
        fieldsOf(tryJson(manifests.get(`${folder}package.json`)?.bytes)).workspaces,
    );
    const owner = [this.prefix, ...above].find((folder) => this.tree.paths.has(`${folder}package.json`));
    for (const folder of [owner, root]) {
      if (folder !== undefined) await this.add(['package.json', ...LOCK_FILES].map((name) => folder + name));
    }
    const packages = new Map<string, string>();
    const members = root === undefined ? [] : this.under(root).filter((file) => file.endsWith('/package.json'));
    for (const [file, { bytes }] of await this.tree.read(members.filter((file) => !this.isExcluded(file)))) {
      const name = stringOf(fieldsOf(tryJson(bytes)).name);
      const folder = file.slice(0, -'package.json'.length);
      if (name && !this.prefix.startsWith(folder)) packages.set(name, folder);
    }
    return packages;
  }

  private listed(files: string[]): string[] {
    return files.filter((file) => this.tree.paths.has(file));
  }

  /** The data and scripts elsewhere in the repository that the chosen code and scripts name by a path with `../`. */
  named(): string[] {
    return [...this.files()].flatMap(([file, content]) => {
      const isProgram = isSource(file) || content.executable || /\.sh$/.test(file);
      if (!isProgram || this.searched.has(file)) return [];
      this.searched.add(file);
      if (!/\.\.[/'"`]/.test(String(content))) return [];
      const words = pathWords(file, content).filter((word) => /(^|\/)\.\.\//.test(word));
      const places = words.flatMap((word) => placesOf(file, word)).filter((place) => place.startsWith('../'));
      return places.map((place) => posix.join(this.prefix, place)).flatMap((place) => this.filesAt(place));
    });
  }

  /** A file, or all in a folder of data. A folder with a package or the project in it is far more than that. */
  private filesAt(place: string): string[] {
    if (this.tree.paths.has(place)) return [place];
    const inside = this.prefix.startsWith(`${place}/`) ? [] : this.under(`${place}/`);
    return inside.some((file) => isSource(file) || file.endsWith('/package.json')) ? [] : inside;
  }

  /** The files elsewhere in the repository that the chosen ones import, with what says how to load them. */
  async imported(packages: Map<string, string>): Promise<string[]> {
    const files = this.files();
    const wanted: string[] = [];
    for (const [file, bytes] of packages.size > 0 ? files : []) {
      if (!CODE.test(file)) continue;
      for (const [, name = ''] of bytes.toString().matchAll(IMPORTED_PACKAGE)) {
        const folder = packages.get(name);
        if (folder !== undefined && packages.delete(name)) wanted.push(...this.under(folder));
      }
    }
    if (![...files].some(([file, bytes]) => mayReachOutside(file, bytes))) return wanted;
    const { outsideImports } = await import('../imports/graph.js');
    for (const stem of outsideImports(files)) {
      for (const file of this.listed(spellings(posix.join(this.prefix, stem)))) {
        const nearest = (name: string) => this.listed(foldersAbove(file).map((folder) => folder + name)).slice(0, 1);
        wanted.push(file, ...nearest('package.json'), ...nearest('tsconfig.json'));
      }
    }
    return wanted;
  }
}

/** The sources of the project at `prefix`. `more` are further paths from the repository's root. */
export async function selectSources(
  tree: Tree,
  prefix: string,
  { showBundles = false, more = [] }: { showBundles?: boolean; more?: string[] } = {},
): Promise<Files> {
  const selection = new Selection(tree, prefix, showBundles);
  await selection.add([...selection.under(prefix), ...more]);
  if (prefix !== '') {
    const packages = await selection.addWorkspace();
    for (let grew = true; grew; )
      grew = await selection.add([...(await selection.imported(packages)), ...selection.named()]);
  }
  return selection.files();
}
