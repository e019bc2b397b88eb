import { type APIRequestContext, test as base, expect } from '@playwright/test';

export interface Series {
  metric: Record<string, string>;
  value: [number, string];
  values: [number, string][];
}

class Prometheus {
  constructor(private readonly request: APIRequestContext) {}

  async get(path: string, params: Record<string, string | number> = {}) {
    const response = await this.request.get(`/api/v1/${path}`, { params });
    await expect(response).toBeOK();
    return (await response.json()).data;
  }

  async query(query: string): Promise<Series[]> {
    return (await this.get('query', { query })).result;
  }

  async number(query: string): Promise<number> {
    const [series] = await this.query(query);
    return Number(series?.value[1]);
  }

  async lastMinute(query: string): Promise<Series[]> {
    const end = Math.ceil(Date.now() / 1000);
    return (await this.get('query_range', { query, start: end - 60, end, step: 1 })).result;
  }
}

export const test = base.extend<{ prometheus: Prometheus }>({
  prometheus: ({ request }, use) => use(new Prometheus(request)),
});
export { expect };
