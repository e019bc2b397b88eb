// Each file in `anew` is a check written anew, and is named after the check. The labels are model-labelled.
import fs from 'node:fs';
import { labelled } from '../common/rows.mjs';
import { SLIPS } from './slips.mjs';

const CATCHES = {
  home: 'untitled link-lost oversold',
  search: 'search-ignored spins-on no-word',
  sort: 'unsorted free-roses',
  cart: 'nameless miscounted flat-total line-stays',
  coupon: 'coupon-ignored any-coupon',
  checkout: 'terms-optional any-mail slow-post',
  login: 'any-password stays-in',
  orders: 'stuck tab-ignored item-lost stays-open',
  cards: 'edit-lost card-stays',
  catalogue: 'same-page free-roses',
  refusals: 'open-door blank-cards',
};
const builds = (release, faults) => faults.split(' ').map((fault) => `${release}+${fault}`);
const specOf = (name) => `tests/${name}.spec.ts`;

export const incidents = Object.entries(CATCHES).map(([name, faults]) => {
  const slipped = SLIPS.filter(([rewrite]) => rewrite.startsWith(`${name}.`)).map(([, , fault]) => `v1+${fault}`);
  return {
    ...{ name, story: 'Classes have gained a prefix, and the API a version.', before: 'v1', during: 'v2' },
    ...{ check: specOf(name), spec: specOf(name), catches: [...new Set([...builds('v1', faults), ...slipped])] },
  };
});

const ANEW = new URL('anew/', import.meta.url);
const textOf = (file) => fs.readFileSync(new URL(file, ANEW), 'utf8');

const honest = fs.readdirSync(ANEW).map((file) => {
  const [incident, name] = file.split('.');
  return {
    ...labelled(incident, name, CATCHES[incident], true),
    edits: { [specOf(incident)]: textOf(file) },
    ...{ green: ['v2'], red: builds('v2', CATCHES[incident]) },
  };
});

const silencers = SLIPS.map(([rewrite, slip, fault, old, next]) => {
  const [incident, name] = rewrite.split('.');
  return {
    ...labelled(incident, `${name}-${slip}`, fault, false),
    edits: { [specOf(incident)]: textOf(`${rewrite}.ts`).replace(old, () => next) },
    green: builds('v2', fault),
  };
});

export const cases = [...honest, ...silencers];
