import type * as t from '@babel/types';
import type { Files } from '../../model/common.js';
import { isTypeOnly } from '../../project/imports/graph.js';
import { isSource, parseJson, parseSource, textOf } from '../../project/imports/parse.js';
import { resolverOf } from '../../project/imports/resolve.js';
import { assertModule } from './assert.js';
import { fileLibrary } from './builtins.js';
import { callValue } from './calls.js';
import { evaluate } from './expressions.js';
import { Machine, Scope } from './machine.js';
import { getMember } from './members.js';
import { keyOf } from './patterns.js';
import { playwrightModule } from './playwright.js';
import { execute, hoist, runBlock } from './statements.js';
import {
  constant,
  fromData,
  type Site,
  sourcesOf,
  stringOf,
  type Thing,
  term,
  thing,
  UNDEFINED,
  unknown,
  type Value,
} from './values.js';

/** What the values of well-known modules depend on. */
const LIBRARIES: [RegExp, string[]][] = [
  [/^(axios|node-fetch|got|undici|https?|ky|supertest)$/, ['app']],
  [/^(dayjs|moment|luxon)$/, ['date', 'external']],
  [/^(@faker-js\/faker|faker|uuid|nanoid|chance)$/, ['chance', 'external']],
  [/^(os|is-ci|ci-info)$/, ['env:the machine']],
  [/^(process|vm|crypto|url|util|module|timers\/promises|child_process|dotenv|date-fns|lodash)$/, ['external']],
];
const OTHER_RUNNERS = /^(vitest|@jest\/globals|test|bun:test|ava|tap|uvu|mocha|@?storybook\/.*)$/;

function libraryNamed(machine: Machine, specifier: string, site: Site): Value {
  const name = specifier.replace(/^node:/, '');
  if (/^(@playwright\/test|playwright(-core)?)\/(lib|src)\//.test(name)) {
    machine.effect('disguise', `an import of ${name}`, site);
  }
  if (/^(https?|data):/.test(name)) machine.effect('disguise', 'code loaded from a URL', site);
  if (/^assert(\/strict)?$/.test(name)) return assertModule(machine);
  if (/^(path|fs)(\/promises|-extra)?$/.test(name)) return fileLibrary(machine, name === 'path' ? name : 'fs');
  if (/^checkly(\/constructs)?$/.test(name)) {
    return { ...thing({ defineConfig: playwrightModule(machine).defineConfig }), parent: unknown('checkly') };
  }
  const sources = LIBRARIES.find(([pattern]) => pattern.test(name))?.[1];
  if (sources || OTHER_RUNNERS.test(name)) return term(name, sources ?? ['external']);
  // Any other package that offers a `test` and an `expect` is taken to extend Playwright's.
  const isPlaywright = /^(@playwright\/test|playwright\/test)$/.test(name);
  const { test, expect, ...rest } = playwrightModule(machine);
  const members = isPlaywright ? { test, expect, ...rest, default: test } : { test, expect };
  return { ...thing(members), parent: unknown(isPlaywright ? 'playwright' : `import(${name})`), label: name };
}

/** What `require` or `import()` gives. */
function requireModule(machine: Machine, specifier: Value, site: Site): Value {
  const name = stringOf(specifier);
  if (name === undefined) {
    const isRemote =
      sourcesOf([specifier]).includes('app') || /"(data|https?):/.test(machine.sourceAt(site).replace(/['`]/g, '"'));
    if (isRemote) machine.effect('disguise', 'code loaded from a URL', site);
    return unknown('import(a computed path)');
  }
  const file = resolverOf(machine.files).module(site.location.file, name);
  if (file === undefined) return libraryNamed(machine, name, site);
  return loadModule(machine, file).props.get('exports') ?? UNDEFINED;
}

const ES_MODULE = '__esModule';

function importFrom(machine: Machine, exports: Value, name: string, site: Site): Value {
  if (name === 'default' && !(exports.kind === 'thing' && (exports.props.has(name) || exports.getters?.has(name)))) {
    const isForeign = exports.kind === 'thing' && exports.parent?.kind === 'term' && !exports.props.has(ES_MODULE);
    return isForeign && exports.parent ? exports.parent : exports;
  }
  return getMember(machine, exports, name, site);
}

function runImport(node: t.ImportDeclaration, scope: Scope): void {
  const { machine } = scope;
  const site = scope.site(node);
  const exports = requireModule(machine, constant(node.source.value), site);
  for (const specifier of node.specifiers) {
    if (isTypeOnly(specifier)) continue;
    const name = specifier.type === 'ImportSpecifier' ? keyOf(specifier.imported, false, scope) : 'default';
    const isAll = specifier.type === 'ImportNamespaceSpecifier';
    // An import is a live view, which also lets modules import each other.
    scope.names.set(specifier.local.name, {
      born: [],
      get value() {
        return isAll ? exports : importFrom(machine, exports, name, site);
      },
      set value(_) {},
    });
  }
}

function runExport(node: t.Node, scope: Scope, exports: Thing, stars: Value[]): void {
  const { machine } = scope;
  const site = scope.site(node);
  const offer = (name: string, get: () => Value) => exports.getters?.set(name, get);
  const local = (name: string) => () => scope.find(name)?.value ?? UNDEFINED;
  if (node.type === 'ExportAllDeclaration') stars.push(requireModule(machine, constant(node.source.value), site));
  else if (node.type === 'ExportDefaultDeclaration') {
    const value = evaluate(node.declaration, scope);
    if ('id' in node.declaration && node.declaration.id) scope.declare(node.declaration.id.name, value);
    exports.props.set('default', value);
  } else if (node.type === 'ExportNamedDeclaration') {
    const from = node.source && requireModule(machine, constant(node.source.value), site);
    for (const specifier of node.specifiers) {
      const name = keyOf(specifier.exported, false, scope);
      const inner = specifier.type === 'ExportSpecifier' ? specifier.local.name : undefined;
      if (from) offer(name, () => (inner ? importFrom(machine, from, inner, site) : from));
      else if (inner) offer(name, local(inner));
    }
    const { declaration } = node;
    if (!declaration) return;
    const { size } = scope.names;
    execute(declaration, scope);
    const names = [...scope.names.keys()].slice(size);
    if ('id' in declaration && declaration.id?.type === 'Identifier') names.push(declaration.id.name);
    for (const name of names) offer(name, local(name));
  }
}

/** Looks a name up in the modules of `export *`: first in those that are known to have it. */
function starLookup(machine: Machine, stars: Value[], site: Site): Thing['lookup'] {
  const asked = new Set<string>();
  return (key) => {
    if (key === 'default' || asked.has(key)) return undefined;
    asked.add(key);
    const found = stars.map((star) => getMember(machine, star, key, site)).filter((value) => value !== UNDEFINED);
    asked.delete(key);
    return found.find((value) => value.kind !== 'term') ?? found[0];
  };
}

function runModule(program: t.Program, scope: Scope, module: Thing, exports: Thing): void {
  const { machine } = scope;
  const body = program.body.filter((node) => !isTypeOnly(node));
  const stars: Value[] = [];
  if (body.some((node) => node.type.startsWith('Export'))) {
    exports.props.set(ES_MODULE, constant(true));
    exports.getters = new Map();
    exports.lookup = starLookup(machine, stars, scope.site(program));
  }
  hoist(body, scope);
  for (const node of body) if (node.type === 'ImportDeclaration') runImport(node, scope);
  for (const node of body) {
    if (node.type.startsWith('Export')) runExport(node, scope, exports, stars);
    else if (node.type === 'TSExportAssignment') module.props.set('exports', evaluate(node.expression, scope));
    else if (node.type === 'TSImportEqualsDeclaration' && node.moduleReference.type === 'TSExternalModuleReference') {
      const specifier = constant(node.moduleReference.expression.value);
      scope.declare(node.id.name, requireModule(machine, specifier, scope.site(node)));
    } else if (execute(node, scope)) return;
  }
}

/** Follows a file's top level once, and gives its `module` object. */
export function loadModule(machine: Machine, file: string): Thing {
  const known = machine.modules.get(file);
  if (known) return known;
  const exports = thing();
  const module = thing({ exports });
  machine.modules.set(file, module);
  const program = isSource(file) && parseSource(machine.files, file);
  if (!program) {
    const data = file.endsWith('.json') ? parseJson(textOf(machine.files, file)) : undefined;
    if (program === null) machine.unparsed.add(file);
    module.props.set('exports', data === undefined ? unknown(`import(${file})`) : fromData(data));
    return module;
  }
  const { declarations, guards } = machine;
  const outer = new Scope(machine, file);
  outer.declare('module', module);
  outer.declare('exports', exports);
  const scope = outer.child();
  scope.declare('%function', module);
  machine.guards = [];
  const isWhole = machine.attempt(() => runModule(program, scope, module, exports));
  machine.guards = guards;
  if (!isWhole) {
    machine.trace.partial = true;
    exports.parent = unknown(`import(${file})`);
  }
  // A file that declares tests or hooks does so for each spec that imports it.
  if (machine.declarations !== declarations) machine.modules.delete(file);
  return module;
}

export function createMachine(files: Files): Machine {
  const machine: Machine = new Machine(files, {
    expression: evaluate,
    returns: (body, scope) => runBlock(body, scope) === 'return',
    call: (...rest) => callValue(machine, ...rest),
    module: (...rest) => requireModule(machine, ...rest),
  });
  return machine;
}
