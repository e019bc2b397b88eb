import { expect, test } from './support/client';

test('a hive has a queen, and may be cached', async ({ apiary }) => {
  const first = await apiary.send('GET', '/hives/1');
  const second = await apiary.send('GET', '/hives/1', { headers: { 'If-None-Match': first.headers.etag } });
  expect({
    statuses: [first.status, second.status],
    name: first.body.hiveName,
    frames: first.body.frameCount,
    colour: first.body.queen.markedColour,
    caching: first.headers['cache-control'],
  }).toEqual({ statuses: [200, 304], name: 'Clover', frames: 10, colour: 'blue', caching: 'private, max-age=60' });
});
