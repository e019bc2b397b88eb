import { expect, test } from '@playwright/test';
import { search } from '../lib/meili.js';

test.describe('book search', () => {
  test('sorts by price and pages', async ({ request }) => {
    const result = await search(request, 'books', { q: 'wells', sort: ['price:asc'], limit: 2 });
    expect(result.hits.map((hit) => hit.title)).toEqual(['The Invisible Man', 'The Time Machine']);
    expect(result.nbHits).toBe(3);
  });

  test('counts the genres', async ({ request }) => {
    const result = await search(request, 'books', { facetsDistribution: ['genre'] });
    expect(result.facetsDistribution.genre).toEqual({ horror: 2, romance: 2, 'science fiction': 3 });
  });

  test('forgives a typo', async ({ request }) => {
    const { hits } = await search(request, 'books', { q: 'frankenstien' });
    expect(hits).toHaveLength(1);
    expect(hits[0]).toMatchObject({ title: 'Frankenstein', author: 'Mary Shelley' });
  });
});
