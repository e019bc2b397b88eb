import { type APIResponse, expect } from '@playwright/test';

export async function bodyOf(pending: Promise<APIResponse>, status = 200) {
  const response = await pending;
  expect(response.status(), `status of ${response.url()}`).toBe(status);
  return response.json();
}
