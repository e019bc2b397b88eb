import { type APIRequestContext, test as base } from '@playwright/test';

class Apiary {
  constructor(private readonly request: APIRequestContext) {}

  async send(method: string, path: string, options = {}) {
    const response = await this.request.fetch(`/api${path}`, { method, ...options });
    const text = await response.text();
    return { status: response.status(), headers: response.headers(), body: text ? JSON.parse(text) : undefined };
  }

  async harvests() {
    const { body } = await this.send('GET', '/harvests');
    return body.items;
  }

  me(token: string) {
    return this.send('GET', '/me', { headers: { Authorization: `Bearer ${token}` } });
  }
}

export const test = base.extend<{ apiary: Apiary }>({
  apiary: ({ request }, use) => use(new Apiary(request)),
});
export { expect } from '@playwright/test';
