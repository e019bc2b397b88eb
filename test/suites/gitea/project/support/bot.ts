import type { APIRequestContext } from '@playwright/test';
import { test as base, expect, unique } from './forge';

type Options = NonNullable<Parameters<APIRequestContext['fetch']>[1]>;

/** Calls the API as our release bot does, with an access token. */
export class Bot {
  constructor(
    private readonly request: APIRequestContext,
    private readonly token: string,
  ) {}

  call(method: string, path: string, options: Options = {}) {
    return this.request.fetch(`/api/v1${path}`, {
      ...options,
      method,
      params: { ...(options.params as object), token: this.token },
    });
  }
}

export const test = base.extend<{ bot: Bot }>({
  bot: async ({ admin, request }, use) => {
    const tokens = `/api/v1/users/${process.env.FORGE_USER}/tokens`;
    const created = await admin.post(tokens, { data: { name: unique('monitor'), scopes: ['all'] } });
    await expect(created).toBeOK();
    const { id, sha1 } = await created.json();
    await use(new Bot(request, sha1));
    await admin.delete(`${tokens}/${id}`);
  },
});

export { expect };
