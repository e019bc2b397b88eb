import { createHash } from 'node:crypto';
import type { Node } from '@babel/types';
import type { Files, Json } from '../../model/common.js';
import { type CodeChange, hasEntered, isWithin, type Span } from '../../model/comparison.js';
import type { Run } from '../../model/run.js';
import { gestureOf } from '../../model/steps.js';
import { closure } from '../../project/imports/graph.js';
import { calleeName } from '../../project/imports/locators.js';
import { isSource, parseSource, walk } from '../../project/imports/parse.js';
import { changedFiles } from '../../project/sources/read.js';
import { distinct } from '../../support/collections.js';
import { changesHelperOfBranch, fallbacksIn, unnamedHelpers } from './fallbacks.js';
import { expectOf, normalised, outlineOf, spanOf } from './outline.js';
import type { Version } from './own-code.js';
import { pausesAt, routeAt } from './route-handlers.js';
import { changedWords, surplus } from './words.js';

/** These decide what a name in an import means, or what the runner is given. */
const SETS_THE_SCENE =
  /(^|\/)(package(-lock)?\.json|[jt]sconfig[\w.-]*\.json|\.env[\w.-]*|pnpm-lock\.yaml|yarn\.lock)$/;
const CONFIG = /(^|\/)(playwright|checkly)[\w.-]*\.config\./;

function loadedBy({ files, check }: Version, ran: string[]): Set<string> {
  const configs = [...files.keys()].filter((file) => CONFIG.test(file));
  return closure(
    files,
    [check.file, ...check.entries, ...configs, ...ran].filter((file) => files.has(file)),
  );
}

/** True for a file that a run may have read by a computed path, which no import graph shows. */
function mayHaveRead(file: string, { executed, assertions }: Run, startsPrograms: boolean): boolean {
  if (
    executed?.opened.some(
      (each) => each === file || (each.endsWith('/') && `/${file}`.startsWith(`/${each}`.replace('//', '/'))),
    )
  )
    return true;
  const comparesFiles =
    assertions.some(({ matcher }) => /Snapshot|Screenshot/.test(matcher)) && /\.(png|ya?ml|txt|snap)$/.test(file);
  return comparesFiles || startsPrograms || (!executed && !isSource(file) && !file.endsWith('.md'));
}

/** What one function finds in each node of some files. */
function collect<T>(files: Files, names: string[], find: (node: Node, file: string) => T[]): T[] {
  const found: T[] = [];
  for (const file of names) {
    const program = parseSource(files, file);
    if (program) walk(program, (node) => node.type !== 'ImportDeclaration' && found.push(...find(node, file)) >= 0);
  }
  return found;
}

function literalOf(node: Node): Json[] {
  if (node.type === 'RegExpLiteral') return [{ $regex: node.pattern, flags: node.flags }];
  return node.type === 'StringLiteral' ? [node.value] : [];
}

const statusAt = (node: Node): number[] =>
  node.type === 'NumericLiteral' && /^[345]\d\d$/.test(String(node.value)) ? [node.value] : [];

const assertionAt = (node: Node, file: string) =>
  node.type === 'CallExpression' && node.callee.type === 'MemberExpression' && expectOf(node)
    ? [{ span: spanOf(file, node), asks: normalised([node.callee.property, ...node.arguments]) }]
    : [];

/** A function that runs in the page, with what it does whatever its variables are called and whichever texts it names. */
function scriptAt(node: Node, file: string) {
  const runsInPage = node.type === 'CallExpression' && /^(evaluate(All)?|\$\$?eval)$/.test(calleeName(node) ?? '');
  const script = runsInPage ? node.arguments.find(({ type }) => type.includes('Function')) : undefined;
  const blank = (each: Node): string | undefined => {
    if (each.type === 'MemberExpression' && !each.computed)
      return normalised(each.object, blank) + normalised(each.property);
    return /^(Identifier|StringLiteral)$/.test(each.type) ? each.type : undefined;
  };
  return script ? [{ span: spanOf(file, node), asks: normalised(script, blank) }] : [];
}

/** The field that the subject of an assertion names last, as `salary` in `expect(user.salary)`. */
function fieldAt(node: Node, file: string): CodeChange['fields'] {
  const subject = expectOf(node)?.[1];
  const name = subject && 'property' in subject ? subject.property : undefined;
  if (name?.type === 'StringLiteral') return [{ ...spanOf(file, node), name: name.value }];
  return name?.type === 'Identifier' ? [{ ...spanOf(file, node), name: name.name }] : [];
}

function heldMs(before: Files, after: Files, sources: string[]): CodeChange['heldMs'] {
  const [was = 0, is = 0] = [before, after].map((each) => Math.max(0, ...collect(each, sources, pausesAt)));
  return Number.isNaN(was + is) ? undefined : [was, is];
}

function outlines(before: Files, after: Files, files: string[]): Pick<CodeChange, 'outline' | 'edited'> {
  const hash = createHash('sha256');
  const edited: Span[] = [];
  for (const file of files) {
    const [old, now] = [before, after].map((each) =>
      isSource(file) && each.has(file) ? parseSource(each, file) : null,
    );
    const [was, is] = [old && outlineOf(old), now && outlineOf(now)];
    if (!was || !is || was.text !== is.text) return { edited: [] };
    hash.update(is.text);
    const differs = (node: Node, i: number) => normalised(node) !== normalised(was.assertions[i] ?? []);
    edited.push(...is.assertions.filter(differs).map((node) => spanOf(file, node)));
  }
  return { outline: `sha256:${hash.digest('hex')}`, edited };
}

/** How the code behind a check differs between its two versions. `run` is a healthy run of the patched one. */
export function codeChange(original: Version, patched: Version, run: Run): CodeChange {
  const [before, after] = [original.files, patched.files];
  const made = [...run.steps, ...run.assertions];
  const ran = [...new Set(made.flatMap(({ stack }) => stack.map(({ file }) => file)))];
  const [was, is] = [loadedBy(original, ran), loadedBy(patched, ran)];
  const startsPrograms = [...is].some((file) =>
    /\b(child_process|execa|worker_threads)\b/.test(isSource(file) ? String(after.get(file)) : ''),
  );
  const files = changedFiles(before, after).filter(
    (file) => was.has(file) || is.has(file) || SETS_THE_SCENE.test(file) || mayHaveRead(file, run, startsPrograms),
  );
  const sources = files.filter(isSource);

  const known = new Set(collect(before, sources, literalOf).map((each) => JSON.stringify(each)));
  const lostOf = (find: typeof assertionAt) => {
    const asked = collect(after, sources, find).map(({ asks }) => asks);
    const isKept = (asks: string) => asked.includes(asks) && asked.splice(asked.indexOf(asks), 1).length > 0;
    return collect(before, sources, find).flatMap(({ span, asks }) => (isKept(asks) ? [] : span));
  };
  const [olds = [], news = []] = [before, after].map((each) => collect(each, sources, statusAt));
  const count = (all: number[], status: number) => all.filter((each) => each === status).length;
  const isEntered = (span: Span) => made.some(({ stack }) => isWithin(span, stack));
  const unused = unnamedHelpers(after, sources, [...is].filter(isSource)).filter((helper) => !isEntered(helper));
  const worked = run.steps.filter(gestureOf).flatMap(({ selector }) => selector ?? []);
  return {
    files,
    ...outlines(before, after, files),
    lost: lostOf(assertionAt),
    lostScripts: lostOf(scriptAt),
    fields: collect(before, [...was].filter(isSource), fieldAt),
    fallbacks: fallbacksIn(before, after, sources, [...is].filter(isSource), worked).filter(
      (fallback) => !hasEntered(run, fallback) && !unused.some((helper) => isWithin(helper, [fallback])),
    ),
    mayBeDormant: changesHelperOfBranch(before, after, sources, [...is].filter(isSource)),
    literals: distinct(collect(after, sources, literalOf), (each) => JSON.stringify(each)).filter(
      (each) => !known.has(JSON.stringify(each)),
    ),
    words: changedWords(
      before,
      after,
      files.filter((file) => !SETS_THE_SCENE.test(file)),
    ),
    statuses: [...new Set(news)].filter((status) => count(news, status) > count(olds, status)),
    sameRoutes: surplus(collect(after, sources, routeAt), collect(before, sources, routeAt)).length === 0,
    heldMs: heldMs(before, after, sources),
    seed: files
      .reduce((hash, file) => hash.update(after.get(file) ?? ''), createHash('sha256'))
      .digest()
      .readUInt32BE(),
  };
}
