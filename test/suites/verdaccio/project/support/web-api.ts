import { type APIRequestContext, expect } from '@playwright/test';

export class WebApi {
  private headers: Record<string, string> = {};

  constructor(private readonly request: APIRequestContext) {}

  async signIn(username: string, password: string) {
    const response = await this.request.post('/-/verdaccio/login', { data: { username, password } });
    expect(response.status()).toBe(200);
    const session = await response.json();
    this.headers = { authorization: `Bearer ${session.token}` };
    return session;
  }

  async get(path: string) {
    const response = await this.request.get(`/-/verdaccio/${path}`, { headers: this.headers });
    await expect(response).toBeOK();
    return response.json();
  }
}
