// Patches to a support desk's checks, each with its right verdict. The labels are model-labelled.
import { apiV2 } from './table/api-v2.mjs';
import { cards } from './table/cards.mjs';
import { createDown } from './table/create-down.mjs';
import { longUnits } from './table/long-units.mjs';
import { notStored } from './table/not-stored.mjs';

export const cases = [apiV2, cards, notStored, createDown, longUnits].flat();
