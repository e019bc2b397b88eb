// A bookshop's records, and the description of its API that Swagger UI shows.
const TITLES = 'Amber,Birch,Cedar,Dunes,Ember,Fjord,Grove,Heath,Inlet,Juniper,Kelp,Larch'.split(',');

/** The new release keeps ids as texts, and finds related records only by those. */
export const recordsWith = (id) => ({
  authors: ['Author One', 'Author Two', 'Author Three'].map((name, i) => ({ id: id(i + 1), name })),
  books: TITLES.map((title, i) => ({
    ...{ id: id(i + 1), title, authorId: id((i % 3) + 1) },
    ...{ price: 10 + ((i * 7) % 12) * 2, genre: i % 4 === 0 ? 'poetry' : 'prose', stock: 3 + i },
  })),
  reviews: [5, 4, 3, 2].map((stars, i) => ({ id: id(i + 1), bookId: id(i < 3 ? 1 : 2), stars })),
  orders: [],
  notes: [],
});

const operation = (summary, more) => ({
  tags: ['shop'],
  summary,
  responses: { 200: { description: 'Found' } },
  ...more,
});
const byId = { parameters: [{ name: 'id', in: 'path', required: true, type: 'string' }] };

export const description = {
  swagger: '2.0',
  info: { title: 'Bookshop', version: '2.4.0' },
  securityDefinitions: { key: { type: 'apiKey', in: 'header', name: 'x-shop-key' } },
  paths: {
    '/books': { get: operation('List the books') },
    '/books/{id}': { get: operation('Show one book', { ...byId, security: [{ key: [] }] }) },
    '/orders': { post: operation('Place an order') },
  },
  definitions: {
    Book: { type: 'object', required: ['title'], properties: { title: { type: 'string' }, price: { type: 'number' } } },
  },
};
