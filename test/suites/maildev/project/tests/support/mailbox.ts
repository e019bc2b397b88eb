import { type APIRequestContext, expect } from '@playwright/test';

export function mailboxOf(request: APIRequestContext) {
  const get = (path: string) => request.get(`/email${path}`);

  async function sentTo(address: string) {
    const response = await get(`?to.address=${address}`);
    await expect(response).toBeOK();
    return response.json();
  }

  async function find(address: string, subject: string) {
    const mail = (await sentTo(address)).find((other: { subject: string }) => other.subject === subject);
    expect(mail, `${subject} to ${address}`).toBeDefined();
    return mail;
  }

  return { get, sentTo, find };
}
