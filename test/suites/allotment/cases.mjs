// The labels are model-labelled.
import * as patches from './patches.mjs';
import * as webFirst from './web-first.mjs';

export const incidents = [...patches.incidents, ...webFirst.incidents];
export const cases = [...patches.cases, ...webFirst.cases];
