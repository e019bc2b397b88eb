// How findings name and place an assertion. A waiver is kept under a finding's id, so these names must stay.
import type { Comparison } from '../experiments/compare.js';
import type { Location } from '../model/common.js';
import type { Pair } from '../model/comparison.js';
import { describeAssertion } from '../model/describe.js';
import { siteKey } from '../model/predicate.js';

export const locationsOf = ({ now, sealed }: Pair): Location[] => (now ?? sealed).stack.slice(0, 2);

/** The same in every run. */
export const subjectOf = ({ check }: Comparison, { sealed }: Pair): string =>
  `${check.id} ${siteKey(sealed)} ${sealed.volatile ? '' : describeAssertion(sealed).replace(/https?:\/\/[^/"]+/g, '')}`;
