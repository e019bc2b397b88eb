import { type APIRequestContext, expect, test } from '@playwright/test';

class Client {
  private token?: string;
  constructor(private readonly request: APIRequestContext) {}

  async call(method: string, path: string, status: number, data?: object) {
    const headers = this.token ? { Authorization: `Bearer ${this.token}` } : undefined;
    const response = await this.request.fetch(`/api/v2${path}`, { method, headers, data });
    if (response.status() !== status)
      throw new Error(`${method} ${path} gave ${response.status()}: ${await response.text()}`);
    return status === 204 ? undefined : response.json();
  }

  async logIn() {
    this.token = (await this.call('POST', '/tokens', 200, { password: process.env.SHOP_PASSWORD })).token;
  }
}

test('a card is written, changed and thrown away', async ({ request }) => {
  const client = new Client(request);
  await client.logIn();

  const { id, to, message, printed } = await client.call('POST', '/cards', 201, {
    to: 'Mum',
    message: 'Happy birthday',
  });
  expect(id).toBeTruthy();
  expect({ to, message, printed }).toEqual({ to: 'Mum', message: 'Happy birthday', printed: false });

  await client.call('PATCH', `/cards/${id}`, 200, { message: 'Get well soon' });
  expect(await client.call('GET', `/cards/${id}`, 200)).toHaveProperty('message', 'Get well soon');

  await client.call('DELETE', `/cards/${id}`, 204);
  await client.call('GET', `/cards/${id}`, 404);
});
