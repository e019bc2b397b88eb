import { randomUUID } from 'node:crypto';
import { type APIRequestContext, expect } from '@playwright/test';

export const BACK = 'https://shop.example/back';

export const basic = (id: string, secret = '') => ({ authorization: `Basic ${btoa(`${id}:${secret}`)}` });
export const SHOP = basic('shop', process.env.SHOP_SECRET);

/** Signs in and consents, as a browser would. Gives what the shop gets back, and the form that redeems it. */
export async function authorize(request: APIRequestContext, scope: string) {
  const [state, nonce] = [randomUUID(), randomUUID()];
  const params = { client_id: 'shop', response_type: 'code', redirect_uri: BACK, prompt: 'consent', scope, state, nonce };
  let response = await request.get('/auth', { params, maxRedirects: 0 });
  for (const form of [{ prompt: 'login', login: 'monitor', password: 'any' }, { prompt: 'consent' }]) {
    expect(response.headers().location).toContain('/interaction/');
    response = await request.post(response.headers().location, { form, maxRedirects: 0 });
    response = await request.get(response.headers().location, { maxRedirects: 0 });
  }
  const back = new URL(response.headers().location).searchParams;
  const form = { grant_type: 'authorization_code', code: back.get('code') ?? '', redirect_uri: BACK };
  return { back, state, nonce, form };
}
