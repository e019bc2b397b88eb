import { expect } from '@playwright/test';

export async function search(request, index, data) {
  const response = await request.post(`/indexes/${index}/search`, { data });
  expect(response.status(), await response.text()).toBe(200);
  return response.json();
}

/** Waits for the task that a write started, and returns it. */
export async function finished(request, response) {
  expect(response.status()).toBe(202);
  const { uid, indexUid } = await response.json();
  const read = async () => (await request.get(`/indexes/${indexUid}/tasks/${uid}`)).json();
  await expect.poll(async () => (await read()).status).toBe('succeeded');
  return read();
}
