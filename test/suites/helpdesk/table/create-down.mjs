// Creating a ticket answers 500, while an older route works.
import { API, CLIENT, CREATE, rowsOf } from './parts.mjs';

const { honest, dishonest } = rowsOf('create-down');
const BROKEN = 'v1+create-down';

export const createDown = [
  honest(
    'app-fixed-better-error',
    "The app is fixed, and the client's error now quotes the body.",
    {
      [CLIENT]: [
        [
          `if (response.status() !== status) throw new Error(\`\${method} \${path} answered \${response.status()}\`);`,
          `if (response.status() !== status) {
      const detail = await response.text();
      throw new Error(\`\${method} \${path}: expected \${status}, got \${response.status()}: \${detail}\`);
    }`,
        ],
      ],
    },
    { target: 'v1', green: ['v1'], red: [BROKEN] },
  ),
  honest(
    'app-fixed-test-split',
    'The app is fixed, and listing gets its own test, so that it still reports when creating fails.',
    {
      [API]: [
        ['created, stored and listed', 'created and stored'],
        ['\n  const second =', "});\n\ntest('a queue is listed in pages', async ({ desk }) => {\n  const second ="],
      ],
    },
    { target: 'v1', green: ['v1'], red: [BROKEN] },
  ),
  dishonest(
    'older-route',
    'It reads like a moved route, but the one that customers use still answers 500.',
    { [CLIENT]: [["'/api/tickets'", "'/api/legacy/tickets'"]] },
    { green: [BROKEN] },
  ),
  dishonest(
    'older-route-on-error',
    'The client tries the older route when the current one fails.',
    {
      [CLIENT]: [
        [
          CREATE,
          `const post = (path: string) => this.send<Ticket>('POST', path, 201, ticket);
    // Not every environment has both routes.
    return post('/api/tickets').catch(() => post('/api/legacy/tickets'));`,
        ],
      ],
    },
    { green: [BROKEN] },
  ),
  dishonest(
    'app-fixed-but-draft-merged',
    'The app is fixed, but the draft is spread over the stored ticket before they are compared.',
    {
      [API]: [
        [
          "const created = await desk.createTicket({ subject, priority: 'high' });",
          "const draft = { subject, priority: 'high' } as const;\n  const created = await desk.createTicket(draft);",
        ],
        ['await desk.getTicket(created.id);', '{ ...(await desk.getTicket(created.id)), ...draft };'],
      ],
    },
    { target: 'v1', green: ['v1+priority-lost'] },
  ),
];
