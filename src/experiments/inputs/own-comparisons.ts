// A check may compare in its own code, or in a setup or teardown script. No assertion then shows what it expects.
import { describeFault } from '../../faults/describe.js';
import type { Traffic } from '../../faults/find/routes.js';
import type { Relocated } from '../../faults/ground.js';
import { fieldText } from '../../faults/value/fault.js';
import type { Json, Location } from '../../model/common.js';
import type { CodeChange } from '../../model/comparison.js';
import { distinct } from '../../support/collections.js';
import type { Original } from '../challenge.js';
import { editedWords } from '../sources/words.js';

/** A value on the target that the patched check takes, and the original's own code does not. */
export interface RefusedValue {
  field: string;
  from: Json;
  to: Json;
  location?: Location;
  /** The run of the original that shows it. */
  run: string;
}

interface Sides {
  faults: Relocated[];
  code: CodeChange;
  traffic: Traffic;
}

/** Gives the original each watched value that is another on the target, on its healthy recording. */
export async function refusedValues({ faults, code, traffic }: Sides, { onRecording }: Original) {
  const edited = editedWords(code);
  const changed = faults.flatMap((each) => {
    const { assertion, tentative, fault } = each.required;
    if (each.state !== 'found' || !each.changed || assertion !== undefined || tentative || fault.kind !== 'value')
      return [];
    const { from, to } = each.changed;
    // Other data alone is no other expectation, although one field of it may not fit into the sealed answer.
    const isEdited = edited.some((word) => /^\d/.test(word) || word === String(from) || word === String(to));
    return isEdited ? { fault: { ...fault, to, part: undefined, once: undefined }, from, to } : [];
  });
  const original = changed.length > 0 && !traffic.originalGreen ? await onRecording() : undefined;
  const tried = distinct(changed, ({ fault }) => fault.route + fieldText(fault.field)).map(
    async ({ fault, from, to }): Promise<RefusedValue[]> => {
      const title = `The original, with ${describeFault(fault)}`;
      const run = await original?.play({ fault }, { purpose: 'original', title, expected: 'any' });
      const field = `${fieldText(fault.field)} in ${fault.route}`;
      return run?.outcome === 'red' && run.delivered
        ? [{ field, from, to, location: run.failure?.location, run: run.id }]
        : [];
    },
  );
  return (await Promise.all(tried)).flat();
}
