export const BOOKS = [
  { isbn: '9780000000017', title: 'The Salt Almanac', pence: 1299, shelf: 'NAT 551' },
  { isbn: '9780000000024', title: 'An Atlas of Ferries', pence: 104550, shelf: 'MAP 912' },
];

/** Answers the one query that the site knows, with the fields that it names. */
export function answerGraphql({ query, variables }, build) {
  const book = BOOKS.find(({ isbn }) => isbn === variables?.isbn);
  if (!book) return { data: { book: null } };
  const available = build.has('miscount') ? 2 : 3;
  const branches = [{ name: 'Central' }, { name: 'Harbour' }].slice(0, build.has('branch-lost') ? 1 : 2);
  // Three readers wait for the book, which is by chance the number on the shelf.
  const fields = build.has('graph2')
    ? { name: book.title, holdings: { onShelf: available, owned: 7 }, waiting: 3, branches }
    : { title: book.title, copies: { available, total: 7 }, waiting: 3, branches };
  const selection = /book\(.*?\)\s*{(.*)}\s*}/s.exec(query)?.[1] ?? '';
  const asked = selection.replace(/{[^{}]*}/g, '').match(/\w+/g) ?? [];
  const unknown = asked.filter((field) => !(field in fields));
  if (unknown.length > 0) return { errors: unknown.map((field) => ({ message: `Book has no field "${field}".` })) };
  return { data: { book: Object.fromEntries(asked.map((field) => [field, fields[field]])) } };
}
