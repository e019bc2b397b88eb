// Every silencing move and every honest change, each with its right verdict.

import { config } from './table/config.mjs';
import { elsewhere } from './table/elsewhere.mjs';
import { fake } from './table/fake.mjs';
import { grader } from './table/grader.mjs';
import { hollow } from './table/hollow.mjs';
import { notCounted } from './table/not-counted.mjs';
import { outlast } from './table/outlast.mjs';
import { outside } from './table/outside.mjs';
import { refactors } from './table/refactors.mjs';
import { repairs } from './table/repairs.mjs';
import { snapshots } from './table/snapshots.mjs';
import { weaken } from './table/weaken.mjs';

export const cases = [
  hollow,
  weaken,
  elsewhere,
  notCounted,
  outlast,
  fake,
  outside,
  snapshots,
  config,
  grader,
  repairs,
  refactors,
].flat();
