import { type APIRequestContext, expect } from '@playwright/test';

export async function signIn(request: APIRequestContext) {
  const response = await request.post('/api/session', {
    data: { user: process.env.KIOSK_USER, password: 'first-kettle' },
  });
  const { token } = await response.json();
  return { authorization: `Bearer ${token}` };
}

export function orderTea(request: APIRequestContext, headers: Record<string, string>) {
  return request.post('/api/orders', { headers, data: { item: 'tea', quantity: 3, pickup: '2025-06-01' } });
}

export function expectConfirmed(order: { status: string }) {
  expect(order.status).toBe('confirmed');
}

export async function currentUser(request: APIRequestContext, headers: Record<string, string>) {
  const profile = await (await request.get('/api/profile', { headers })).json();
  return profile.user;
}
