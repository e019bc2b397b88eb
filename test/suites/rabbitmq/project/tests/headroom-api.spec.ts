import { expect, test } from '@playwright/test';

test('each node has room', async ({ request }) => {
  const nodes = await (await request.get('/api/nodes')).json();
  expect(nodes).toHaveLength(1);
  for (const node of nodes) {
    expect(node.mem_alarm).toBe(false);
    expect(node.fd_used / node.fd_total).toBeLessThan(0.8);
    expect(node.sockets_used / node.sockets_total).toBeLessThan(0.8);
  }
});
