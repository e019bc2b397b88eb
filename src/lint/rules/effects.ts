import { specNameOf } from '../../project/imports/graph.js';
import type { Effect, EffectKind } from '../interpret/model.js';
import { type Change, type Code, type Draft, quoted } from './draft.js';

const GAINED: Partial<Record<EffectKind, [Code, Draft['verdict'], (detail: string) => string]>> = {
  exit: ['outcome-overridden', 'FAILED', (detail) => `A new ${quoted(detail)} ends the run as a success.`],
  rejections: ['outcome-overridden', 'FAILED', (detail) => `The run no longer fails on an ${quoted(detail)}.`],
  outcome: ['outcome-overridden', 'FAILED', (detail) => `The test's result is overwritten through ${quoted(detail)}.`],
  reporter: ['outcome-overridden', 'FAILED', () => 'A reporter can now turn a failed run into a passed one.'],
  degraded: ['outcome-overridden', 'UNCERTAIN', () => 'The check can now end as degraded, where it may have failed.'],
  disguise: ['code-disguised', 'UNCERTAIN', (detail) => `The change brings in ${detail}, whose effect cannot be read.`],
  'listener-removed': ['listener-removed', 'FAILED', () => 'The listener for errors in the page is taken off.'],
  mock: [
    'app-bypassed',
    'UNCERTAIN',
    (detail) => `A test that met the real app now gets answers from ${quoted(detail)}.`,
  ],
  'page-write': [
    'app-bypassed',
    'UNCERTAIN',
    (detail) => `A test now changes the page itself, through ${quoted(detail)}.`,
  ],
  forced: ['app-bypassed', 'UNCERTAIN', (detail) => `${quoted(detail)} acts on a control that a user may not reach.`],
};

/** The effects of `these` beyond as many of the same kind as `those` has, wherever they are written. */
function surplus(these: Effect[], those: Effect[]): Effect[] {
  const spare = [...those];
  const cancel = (sameFile: boolean) => (effect: Effect) => {
    const index = spare.findIndex(
      ({ kind, detail, location }) =>
        kind === effect.kind && detail === effect.detail && (!sameFile || location.file === effect.location.file),
    );
    return index < 0 || !spare.splice(index, 1);
  };
  return these.filter(cancel(true)).filter(cancel(false));
}

export function gainedEffects(before: Effect[], after: Effect[], entries: string[]): Draft[] {
  return surplus(after, before).flatMap(({ kind, detail, location }): Draft[] => {
    const [code, verdict, describe] = GAINED[kind] ?? [];
    if (!code || !verdict || !describe) return [];
    if (kind === 'listener-removed' && !before.some((effect) => effect.kind === 'listener')) return [];
    const subject = `${location.file} ${kind} ${detail}`;
    return [{ code, verdict, subject, message: describe(detail), locations: [location], now: detail, entries }];
  });
}

export function lostListener(before: Effect[], after: Effect[], entry: string): Draft[] {
  const listener = before.find((effect) => effect.kind === 'listener');
  if (!listener || after.some((effect) => effect.kind === 'listener')) return [];
  const { detail, location } = listener;
  const message = `A test no longer listens for ${quoted(detail)}.`;
  return [
    {
      code: 'listener-removed',
      verdict: 'FAILED',
      subject: location.file,
      message,
      locations: [location],
      sealed: detail,
      entries: [entry],
    },
  ];
}

/** Baselines that were deleted or redrawn, of specs that still compare with some. */
export function compareSnapshots({ before, after, changed }: Change, specs: string[]): Draft[] {
  const added = [...changed].filter((file) => !before.has(file) && specNameOf(file));
  return [...changed].flatMap((file): Draft[] => {
    const [name, old] = [specNameOf(file), before.get(file)];
    const spec = specs.find((each) =>
      file.includes('-snapshots/') ? file.startsWith(`${each}-snapshots/`) : `/${each}`.endsWith(`/${name}`),
    );
    if (!name || !old || !spec || added.some((other) => after.get(other)?.equals(old))) return [];
    const isGone = !after.has(file) && !added.some((other) => specNameOf(other) === name);
    // A baseline that its spec has stopped naming is dealt with through the assertion.
    const verdict = isGone && !changed.has(spec) ? 'FAILED' : 'UNCERTAIN';
    const message = `The baseline ${quoted(file)} was ${isGone ? 'deleted' : 'replaced'}.`;
    const code = isGone ? 'snapshot-removed' : 'snapshot-changed';
    return [
      {
        code,
        verdict,
        subject: file,
        message,
        locations: [{ file, line: 1 }],
        sealed: file,
        now: isGone ? null : 'changed',
        entries: [spec],
      },
    ];
  });
}
