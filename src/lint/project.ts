import type { Files } from '../model/common.js';
import { isSource, parseSource, textOf } from '../project/imports/parse.js';
import { resolverOf } from '../project/imports/resolve.js';
import { callValue, constructValue } from './interpret/calls.js';
import { type Machine, Scope } from './interpret/machine.js';
import { getMember } from './interpret/members.js';
import { type Construct, emptyTrace, type Test } from './interpret/model.js';
import { createMachine, loadModule } from './interpret/modules.js';
import { awaited } from './interpret/promises.js';
import { fieldOf, isCallable, type Site, stringOf, UNDEFINED, unknown, type Value } from './interpret/values.js';
import { followEntry } from './read.js';
import { type Config, limitsOf } from './rules/playwright-config.js';
import { bundleFolders } from './rules/workflows.js';

const PLAYWRIGHT_CONFIG = /(^|\/)playwright([.-][\w.-]+)?\.config\.[cm]?[jt]s$/;
const CHECKLY_CONFIG = /(^|\/)checkly\.config\.[cm]?[jt]s$/;
const NAMED_AS_CHECK = /[.-](spec|test|setup|teardown|e2e|check)\.[cm]?[jt]sx?$/;
const DECLARES_TEST = /^\s*(test|it|setup)(\.\w+)*\(\s*['"`]/m;

/** The files that a runner may start from. Reading one shows whether it really declares checks. */
export function findRoots(files: Files): { entries: string[]; configs: string[] } {
  const bundles = bundleFolders(files);
  const sources = [...files.keys()]
    .filter((file) => isSource(file) && !file.startsWith('../') && !bundles.some((folder) => file.startsWith(folder)))
    .sort();
  return {
    entries: sources.filter((file) => NAMED_AS_CHECK.test(file) || DECLARES_TEST.test(textOf(files, file))),
    configs: sources.filter((file) => PLAYWRIGHT_CONFIG.test(file) || CHECKLY_CONFIG.test(file)),
  };
}

function defaultExport(machine: Machine, file: string): Value {
  const exports = loadModule(machine, file).props.get('exports') ?? UNDEFINED;
  return (
    fieldOf(exports, 'default') ??
    (exports.kind === 'thing' ? exports.getters?.get('default')?.(exports, siteOf(machine, file)) : undefined) ??
    exports
  );
}

function siteOf(machine: Machine, file: string): Site {
  return new Scope(machine, file).site(parseSource(machine.files, file) ?? { type: 'Noop' });
}

const mayBe = (value: Value | undefined, text: string): boolean =>
  stringOf(value) === text ||
  (value?.kind === 'term' && value.op === '?' && value.parts.some((part) => mayBe(part, text)));

/** Follows a global setup or a reporter, for what it does to the outcome of the run. */
function followPlugin(machine: Machine, file: string): void {
  const site = siteOf(machine, file);
  const plugin = defaultExport(machine, file);
  if (isCallable(plugin)) callValue(machine, plugin, [unknown('config')], site);
  if (plugin.kind !== 'thing' || !plugin.construct) return;
  const reporter = constructValue(machine, plugin, [unknown('options')], site);
  for (const name of ['onBegin', 'onTestEnd', 'onEnd', 'onExit']) {
    const method = getMember(machine, reporter, name, site);
    if (!isCallable(method)) continue;
    const result = awaited(machine, callValue(machine, method, [unknown('run'), unknown('result')], site, reporter));
    if (name === 'onEnd' && mayBe(getMember(machine, result, 'status', site), 'passed'))
      machine.effect('reporter', name, site);
  }
}

const stringsIn = (value: Value | undefined): string[] =>
  value?.kind === 'list' || value?.kind === 'term'
    ? ('items' in value ? value.items : value.parts).flatMap(stringsIn)
    : [stringOf(value) ?? []].flat();

/** One side of a change, read as far as it is asked for. */
export class Project {
  readonly machine: Machine;
  readonly configs: Config[] = [];
  readonly constructs: Construct[];
  /** The `checks` of checkly.config. */
  defaults: Value | undefined;
  readonly tests: Test[] = [];
  /** The entries that could not be followed to their end. */
  readonly partial = new Set<string>();

  constructor(files: Files, configs: string[]) {
    const machine = createMachine(files);
    this.machine = machine;
    this.constructs = machine.constructs;
    for (const file of configs) {
      machine.entry = file;
      machine.attempt(() => {
        const value = defaultExport(machine, file);
        if (CHECKLY_CONFIG.test(file)) this.defaults = fieldOf(value, 'checks');
        else this.configs.push({ file, value });
        const suites = fieldOf(fieldOf(value, 'checks'), 'playwrightChecks');
        for (const props of suites?.kind === 'list' ? suites.items : []) {
          const id = stringOf(fieldOf(props, 'logicalId')) ?? '';
          this.constructs.push({ type: 'PlaywrightCheck', id, props, entry: file, location: { file, line: 1 } });
        }
        for (const name of ['globalSetup', 'globalTeardown', 'reporter'].flatMap((key) =>
          stringsIn(fieldOf(value, key)),
        )) {
          const plugin = resolverOf(files).module(
            name.startsWith('/') ? '' : file,
            name.startsWith('.') ? name : `./${name}`,
          );
          if (plugin) machine.attempt(() => followPlugin(machine, plugin));
        }
      });
    }
    machine.trace = emptyTrace();
  }

  read(entries: string[]): void {
    const limits = limitsOf(this.configs, fieldOf(this.defaults, 'playwrightConfig'));
    for (const entry of entries) {
      const { tests, partial } = followEntry(this.machine, entry);
      for (const test of tests) this.tests.push({ ...test, limits });
      if (partial) this.partial.add(entry);
    }
  }
}
