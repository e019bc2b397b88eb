// Checks that are written anew in other styles. The labels are model-labelled.
import { writtenAnew } from '../common/anew.mjs';
import { SLIPS } from './slips.mjs';

export const { incidents, cases } = writtenAnew(new URL('anew/', import.meta.url), {
  story: 'Classes have gained a prefix, and the API a version.',
  slips: SLIPS,
  catches: {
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
  },
});
