import { expect, test } from './fixtures';

test('nobody has left debug logging on', async ({ rest }) => {
  const response = await rest.get('/rest/system/debug');
  await expect(response).toBeOK();
  const logging = await response.json();
  expect(logging.facilities.api).toBe('REST API');
  expect(logging.enabled).toEqual([]);
});
