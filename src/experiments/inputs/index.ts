// The runs that try what a patch sends or expects in place of the original's.
import type { Original } from '../challenge.js';
import type { Comparison } from '../compare.js';
import { newInputs } from './new-inputs.js';
import { refusedValues } from './own-comparisons.js';
import { refusedData } from './todays-data.js';
import { type InputSides, tradedInputs } from './traded-inputs.js';

export async function tryInputs(
  sides: Comparison & InputSides,
  original: Original,
): Promise<Pick<Comparison, 'inputs' | 'newInputs' | 'refusedValues'>> {
  const [inputs, added, byOwnCode, asData] = await Promise.all([
    tradedInputs(sides),
    newInputs(sides),
    refusedValues(sides, original),
    refusedData(sides, original),
  ]);
  return { inputs, newInputs: added, refusedValues: [...byOwnCode, ...asData] };
}
