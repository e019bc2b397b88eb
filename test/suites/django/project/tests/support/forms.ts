import type { APIRequestContext } from '@playwright/test';

/** Sends a form with the token of the page that holds it. */
export async function submit(request: APIRequestContext, path: string, fields: Record<string, string>, from = path) {
  const html = await (await request.get(from)).text();
  const csrfmiddlewaretoken = html.match(/name="csrfmiddlewaretoken" value="(\w+)"/)?.[1] ?? '';
  return request.post(path, { form: { csrfmiddlewaretoken, ...fields }, maxRedirects: 0 });
}
