import type { Machine } from './machine.js';
import {
  fieldOf,
  primitiveOf,
  type Site,
  type Sources,
  show,
  stringOf,
  type Term,
  type Thing,
  thing,
  UNDEFINED,
  type Value,
} from './values.js';

/** Members of globals and of `testInfo` that tell a test where and when it runs. */
const AMBIENT: [RegExp, string][] = [
  [/^(Math\.random|crypto\.(random|getRandom)\w*)$/, 'chance'],
  [/^(performance\.now|process\.(hrtime|uptime))$/, 'date'],
  [/^testInfo\.(retry|repeatEachIndex)$/, 'retry'],
  [
    /^(process\.(platform|arch|argv|execArgv|version|pid|ppid|cwd)|testInfo\.(project|config|workerIndex|parallelIndex))$/,
    'env',
  ],
];

export function sourcesOfMember(text: string, inherited: Sources): Sources {
  const variable = /^process\.env\.?([^.(]*)$/.exec(text);
  if (variable) return [`env:${variable[1] || 'process.env'}`];
  const source = AMBIENT.find(([pattern]) => pattern.test(text))?.[1];
  if (!source) return inherited;
  return [source === 'env' ? `env:${text}` : source];
}

const OUTCOME = /^testInfo\.(expectedStatus|status|errors?)\b/;
const CHANGES_LIST = /^(splice|pop|shift|fill|clear)$/;
const CHANGES_PAGE =
  /^(replaceChildren|replaceWith|remove|removeChild|append|appendChild|prepend|insertAdjacent\w+|(set|remove)Attribute)$/;
const PATCHES = /^(Object\.(defineProperty|defineProperties|assign|setPrototypeOf)|Reflect\.(set|defineProperty))$/;
const SHARED = /\.prototype\b|\.__proto__\b|^(Object|Reflect)\.getPrototypeOf\(/;
const RUNTIME = /^(expect|assert|test|JSON|Object|Promise)\.\w+$|^process\.env\.NODE_OPTIONS$/;
const INTERNALS = /^(page|context|browser|request|testInfo|playwright)\b[^(]*\._[a-z]/;

export function noteAssignment(machine: Machine, object: Value, key: string, value: Value, site: Site): void {
  const owner = object.kind === 'thing' ? object.label : object.kind === 'term' && object.text;
  if (!owner || owner === 'instance' || owner === 'class') return;
  const text = `${owner}.${key}`;
  if (machine.inBrowser) {
    if (!/^(window|globalThis)\.(?!fetch|XMLHttpRequest)\w+$/.test(text)) machine.effect('page-write', key, site);
  } else if (OUTCOME.test(text)) machine.effect('outcome', text, site);
  else if (text === 'process.exitCode' && value.kind === 'constant' && !value.value) machine.effect('exit', text, site);
  else if (SHARED.test(owner) || INTERNALS.test(text) || RUNTIME.test(text)) {
    machine.effect('disguise', `an assignment to ${text}`, site);
  } else if (/^process\.(exit|emit|send|reallyExit)$/.test(text)) machine.effect('disguise', `a new ${text}`, site);
}

function noteDisguise(machine: Machine, callee: Term, [first = UNDEFINED]: Value[], site: Site): void {
  const { text } = callee;
  if (
    /^(eval|Function|process\.(send|binding|dlopen)|vm\.(run\w+|Script|compileFunction))$|\.constructor$/.test(text)
  ) {
    machine.effect('disguise', callee.key === 'constructor' ? 'a constructor reached through a value' : text, site);
  } else if (INTERNALS.test(text)) machine.effect('disguise', text, site);
  else if (PATCHES.test(text) && first.kind === 'term' && SHARED.test(first.text)) {
    machine.effect('disguise', `a change to ${first.text}`, site);
  }
}

export function noteCall(machine: Machine, callee: Term, args: Value[], site: Site): void {
  const { text, key = '' } = callee;
  const [first] = args;
  if (machine.inBrowser) {
    if (CHANGES_PAGE.test(key)) machine.effect('page-write', key, site);
    return;
  }
  noteDisguise(machine, callee, args, site);
  const event = stringOf(first) ?? '';
  const listens = /^(on|once|addListener|prependListener)$/.test(key);
  const unlistens = /^(off|removeListener|removeAllListeners)$/.test(key);
  if (/^process\.(exit|reallyExit)$/.test(text) && (!first || (first.kind === 'constant' && !first.value))) {
    machine.effect('exit', 'process.exit', site);
  } else if (
    text.startsWith('process.') &&
    (listens || unlistens) &&
    /^(unhandledRejection|uncaughtException)$/.test(event)
  ) {
    machine.effect('rejections', event, site);
  } else if (OUTCOME.test(text) && CHANGES_LIST.test(key)) machine.effect('outcome', text, site);
  if (key === 'markCheckAsDegraded') machine.effect('degraded', key, site);
  if (!callee.sources.includes('app')) return;
  if (key === 'saveAs' && first) machine.downloads.add(show(first));
  else if (listens && /^(pageerror|weberror)$/.test(event)) machine.effect('listener', event, site);
  else if (key === 'pageErrors') machine.effect('listener', 'pageerror', site);
  else if (unlistens && /^(pageerror|weberror|)$/.test(event)) machine.effect('listener-removed', event, site);
  else if (/^(fulfill|routeFromHAR|routeWebSocket)$/.test(key)) machine.effect('mock', key, site);
  else if (/^(setContent|addStyleTag)$/.test(key)) machine.effect('page-write', key, site);
  else if (key === 'dispatchEvent') machine.effect('forced', key, site);
  else if (args.some((arg) => primitiveOf(fieldOf(arg, 'force')) === true))
    machine.effect('forced', 'force: true', site);
}

/** Keeps a Checkly construct, and gives what stands for it in the props of others. */
export function noteConstruct(machine: Machine, callee: Term, args: Value[], site: Site): Thing | undefined {
  const type = /^checkly\.(\w+)$/.exec(callee.text)?.[1];
  const [name = UNDEFINED, props = UNDEFINED] = args;
  if (!type) return undefined;
  const id = stringOf(name) ?? show(name);
  machine.constructs.push({ type, id, props, entry: machine.entry, location: site.location });
  return { ...thing(), parent: props, label: id };
}
