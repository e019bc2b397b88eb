import { test as base, type APIRequestContext } from '@playwright/test';

export class Vault {
  constructor(
    private readonly request: APIRequestContext,
    private readonly token: string,
  ) {}

  as(token: string) {
    return new Vault(this.request, token);
  }

  get(path: string) {
    return this.request.get(`/v1/${path}`, { headers: { 'X-Vault-Token': this.token } });
  }

  post(path: string, data: object = {}, headers: Record<string, string> = {}) {
    return this.request.post(`/v1/${path}`, { data, headers: { 'X-Vault-Token': this.token, ...headers } });
  }

  async read(path: string) {
    const response = await this.get(path);
    if (!response.ok()) throw new Error(`Reading ${path} gave ${response.status()}`);
    return (await response.json()).data;
  }

  async write(path: string, data: object = {}) {
    const response = await this.post(path, data);
    if (!response.ok()) throw new Error(`Writing ${path} gave ${response.status()}`);
    return response.json();
  }
}

export const test = base.extend<{ vault: Vault }>({
  vault: ({ request }, use) => use(new Vault(request, process.env.VAULT_TOKEN!)),
});
export { expect } from '@playwright/test';
