// Checks that are written anew, with other clients, helpers and matchers. The labels are model-labelled.
import { writtenAnew } from '../common/anew.mjs';
import { SLIPS } from './slips.mjs';

export const { incidents, cases } = writtenAnew(new URL('anew/', import.meta.url), {
  story: 'Fields are in camel case, lists have an envelope, errors a new shape, and classes a prefix.',
  slips: SLIPS,
  catches: {
    hives: 'hive-lost same-id nameless no-frames frames-as-text',
    hive: 'red-queen long-cache never-cached',
    inspections: 'any-hive any-day unsorted mites none-done',
    quote: 'flat-line dearer low-vat no-vat gbp',
    harvest: 'bottled wrong-place harvest-lost lighter harvest-stays',
    refusals: 'other-field any-weight crash other-code',
    session: 'short-life old-token-lives made-admin roleless',
    door: 'strangers-in',
    label: 'any-weight',
    lookup: 'digits-match',
    report: 'stuck job-fails short-count as-html csv-wrong csv-short',
  },
});
