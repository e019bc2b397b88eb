import { claimOfMatcher } from './claims.js';
import { type Machine, Thrown } from './machine.js';
import { handOver } from './promises.js';
import { native, type Thing, UNDEFINED, type Value } from './values.js';

function matcherFor(name: string): string {
  if (/equal$/i.test(name)) return 'toEqual';
  if (/match$/i.test(name)) return 'toMatch';
  return name === 'ok' ? 'toBeTruthy' : `assert.${name}`;
}

/** `node:assert`, read as the matchers that say the same. */
export function assertModule(machine: Machine): Thing {
  const check = (name: string) =>
    native(([subject = UNDEFINED, expected = UNDEFINED], site) => {
      if (name === 'fail') throw new Thrown(site);
      handOver(machine, subject);
      const negated = /^(not[A-Z]|doesNotMatch)/.test(name);
      machine.assert(claimOfMatcher(subject, matcherFor(name), name === 'ok' ? [] : [expected], negated).claim, site);
      return UNDEFINED;
    });
  const lookup = (key: string): Value => (key === 'strict' || key === 'default' ? assertModule(machine) : check(key));
  return { ...check('ok'), lookup, label: 'assert' };
}
