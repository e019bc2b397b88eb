import type { IntendedChange, Json, Location } from '../model/common.js';
import type { Alignment, CodeChange, Pair, Pairing, Span } from '../model/comparison.js';
import { describeAssertion } from '../model/describe.js';
import type { Fault, RequiredFault } from '../model/fault.js';
import { type Baseline, expectsMadeValue, type SealedAssertion } from '../model/incident.js';
import type { PageSnapshot } from '../model/page.js';
import type { Recording } from '../model/recording.js';
import type { Run } from '../model/run.js';
import type { RoutePlace, Traffic } from './find/routes.js';
import { faultId } from './probe.js';

/** What became of a required fault on the target. One is `restated` where the page now says it by other means. */
export type Relocated = { required: RequiredFault } & (
  | { state: 'found'; fault: Fault; changed?: { from: Json; to: Json }; restated?: boolean }
  /** The patched check no longer uses its route or control, or asks for another address `instead`. */
  | { state: 'dropped'; instead?: string }
  /** The target lacks its field or element. */
  | { state: 'missing' }
  /** It would change nothing there. It proves nothing either, so its assertion needs another proof. */
  | { state: 'idle' }
  /** `move` is what a maintainer could say to settle it. */
  | { state: 'lost'; reason: string; move?: IntendedChange }
);

export type Found = Relocated & { state: 'found' };

/** True where a fault in this assertion's element has been found on the target. */
export const hasElementFault = (all: Relocated[], assertion: number | undefined): boolean =>
  all.some((each) => each.state === 'found' && 'element' in each.fault && each.required.assertion === assertion);

/** A name that may be a field's, with a constant that it is compared with. */
export interface Criterion {
  name: string;
  value: string | number;
  /** It is looked for within the field. */
  isPart?: boolean;
}

/** All that is known of both versions before any fault is run. */
export interface Ground {
  baseline: Omit<Baseline, 'accounts'>;
  /** The baseline's snapshots, showing what this run made in place of what the sealed run made. */
  pages: PageSnapshot[];
  rename(text: string): string;
  home: string;
  traffic: Traffic;
  routes: Map<string, RoutePlace>;
  /** A healthy run of the patched check on the target, and the original's run there. */
  run: Run;
  original?: Run;
  pairing: Pairing;
  /** The indexes of the assertions that no digest proves. */
  open: Set<number>;
  /** What the original's code compares fields with on its way to an assertion, or anywhere in its changed files. */
  criteria?(assertion?: SealedAssertion): Criterion[];
  /** Where the original awaits what an assertion's value is made of. */
  readsFor?(assertion: SealedAssertion): Span[];
  /** True where an assertion, or the code that its value comes from, is written otherwise now. */
  isRewritten?(sealed: SealedAssertion, now: SealedAssertion): boolean;
  steps: Alignment;
  /** True for the title of a test whose code and data are all as they were. */
  untouched(test: string): boolean;
  code: CodeChange;
  /** A maintainer's word on what changed, and on what moved. */
  changes: IntendedChange[];
  moves: IntendedChange[];
  /** The result that the check reads comes later than it did, so reading again is not a retry. */
  pending: boolean;
  /** The incident's recordings, where the app has been fixed since. */
  incident?: { failing: Recording; passing: Recording; location?: Location };
}

export const pairOf = (required: RequiredFault, { pairing }: Pick<Ground, 'pairing'>): Pair | undefined =>
  pairing.pairs[required.assertion ?? -1];

/** True where a fault's assertion is unchanged, or expects what each run works out anew. */
export function takesOtherData(required: RequiredFault, ground: Ground): boolean {
  const pair = pairOf(required, ground);
  return !!pair?.now && (pair.match === 'same' || expectsMadeValue(pair.sealed));
}

/** The page as it was when the patched check made the assertion that caught this fault. */
export const momentOf = (required: RequiredFault, ground: Ground): PageSnapshot | undefined =>
  ground.run.snapshots[pairOf(required, ground)?.now?.sighting?.snapshot ?? -1];

/** A fault that a patch calls for. It blocks the patch only if the original is seen to catch it. */
export const tentative = (fault: Fault, more: Partial<RequiredFault>): Found => ({
  state: 'found',
  fault,
  required: { id: faultId(fault), fault, caughtBy: 'the original', tentative: true, ...more },
});

/** Says of a fault that this assertion is the one to catch it. */
export const caughtBy = (
  sealed: SealedAssertion,
  assertion: number,
): Pick<RequiredFault, 'assertion' | 'caughtAt' | 'caughtBy'> => ({
  assertion,
  caughtAt: sealed.stack[0],
  caughtBy: describeAssertion(sealed),
});
