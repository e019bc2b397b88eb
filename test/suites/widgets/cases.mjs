// Patches to the checks of a site whose widgets were all upgraded. The labels are model-labelled.
import { cases as ofMembers } from './member-cases.mjs';
import { cases as ofOffice } from './office-cases.mjs';

export const cases = [...ofMembers, ...ofOffice];
