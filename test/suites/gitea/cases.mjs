// Patches to the checks of a company's forge, each with its right verdict. The labels are model-labelled.
import { apiCases } from './cases-api.mjs';
import { httpCases } from './cases-http.mjs';
import { webCases } from './cases-web.mjs';

export const cases = [...webCases, ...apiCases, ...httpCases];
