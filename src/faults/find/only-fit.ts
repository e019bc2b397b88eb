// On a page that was drawn anew, no name, label or neighbour is left to go by. What the elements show still is.
import { nested, type PageSnapshot, type Sighting, sighted } from '../../model/page.js';
import { overlap } from '../../support/likeness.js';
import { contentOf, itemOf, type Spot } from './page-items.js';

const shared = (a: Spot, b: Spot) => overlap(contentOf(a), contentOf(b));

/**
 * True where each new element shows more of its old one than anything else on its page does, and was not there before
 * beside the old one. A list competes only with other lists, since the item that is open may be shown in full too.
 */
export function areOnlyFit(olds: Spot[], news: Spot[]): boolean {
  const others = ({ element, page }: Spot): Spot[] =>
    page.elements.filter((each) => each.visible && !nested(each, element)).map((each) => ({ element: each, page }));
  const isItem = (spot: Spot) => (itemOf(spot)?.twins.size ?? 0) >= olds.length - 1;
  return (
    olds.length > 0 &&
    olds.length === news.length &&
    olds.every((old, i) => {
      const now = news[i] as Spot;
      const rivals = others(now).filter((each) => olds.length === 1 || isItem(each));
      const wasThere = others(old).some((each) => shared(each, now) > shared(old, now));
      return shared(old, now) > 0 && !wasThere && rivals.every((rival) => shared(old, rival) < shared(old, now));
    })
  );
}

export const spotsOf = (pages: PageSnapshot[], sighting?: Sighting): Spot[] => {
  const page = pages[sighting?.snapshot ?? -1];
  return page ? sighted(pages, sighting).map((element) => ({ element, page })) : [];
};
