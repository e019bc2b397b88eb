// What the kinds share in making faults for an assertion that a text which the check has read lacks something.
import type { RequiredFault } from '../model/fault.js';
import type { SealedAssertion } from '../model/incident.js';
import { literalsOf } from '../model/predicate.js';
import { caughtBy, type Ground } from './ground.js';

export interface Ban {
  sealed: SealedAssertion;
  /** The text that the original read, and what it must not hold. */
  read: string;
  banned: string[];
  /** Of the pieces of that text, one that the patched check no longer reads, or else the last. */
  likeliest<T>(pieces: T[], textOf: (piece: T) => string): T[];
  required: Partial<RequiredFault>;
}

/** No near miss of a healthy value holds a banned text, so it is put in wherever a patch could have to do with it. */
export const bansIn = ({ pairing, open }: Ground): Ban[] =>
  pairing.pairs.flatMap(({ sealed, now }, assertion): Ban[] => {
    const { received: read, negated, matcher, args } = sealed;
    if (!open.has(assertion) || !negated || !/^to(Contain|Match)$/.test(matcher) || typeof read !== 'string') return [];
    const likeliest: Ban['likeliest'] = (pieces, textOf) => {
      const unread = pieces.filter((each) => typeof now?.received === 'string' && !now.received.includes(textOf(each)));
      return (unread.length > 0 ? unread : pieces).slice(-1);
    };
    const required = { ...caughtBy(sealed, assertion), implied: true };
    return [{ sealed, read, banned: literalsOf({ args }).map(String), likeliest, required }];
  });
