const { test: setup, expect } = require('@playwright/test');
const { MEMBER_STATE } = require('../lib/paths');

setup('sign in with the monitoring card', async ({ request }) => {
  const form = await (await request.get('/login')).text();
  const [, _csrf] = form.match(/name="_csrf" value="(\w+)"/);
  const response = await request.post('/login', {
    form: { _csrf, card: process.env.LIBRARY_CARD, pin: process.env.LIBRARY_PIN },
  });
  expect(response.url()).toMatch(/\/account$/);
  await request.storageState({ path: MEMBER_STATE });
});
