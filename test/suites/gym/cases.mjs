// The labels are model-labelled.
import { apiCases } from './api-cases.mjs';
import { pageCases } from './page-cases.mjs';

export const cases = [...pageCases, ...apiCases];
