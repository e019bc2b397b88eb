import { expect, test } from "@playwright/test";
import { bearer } from "../lib/oauth";

const api = `${process.env.ENVIRONMENT_URL}/v1`;
const draft = { vehicleId: "VH-204", task: "Replace brake pads" };

test("a work order is created, assigned and removed", async ({ request }) => {
  const headers = { Authorization: await bearer() };

  const id = await test.step("create", async () => {
    const created = await request.post(`${api}/work-orders`, { headers, data: draft });
    expect(created.status()).toBe(201);
    const order = await created.json();
    expect(order).toMatchObject({ ...draft, status: "open" });
    return order.id;
  });
  const url = `${api}/work-orders/${id}`;

  await test.step("assign", async () => {
    const updated = await request.patch(url, { headers, data: { mechanic: "Tomasz" } });
    expect(updated.status()).toBe(200);
  });

  await test.step("read back", async () => {
    const read = await request.get(url, { headers });
    expect(read.status()).toBe(200);
    const stored = await read.json();
    expect(stored.status).toBe("assigned");
    expect(stored.mechanic).toBe("Tomasz");
  });

  await test.step("delete", async () => {
    expect((await request.delete(url, { headers })).status()).toBe(204);
    expect((await request.get(url, { headers })).status()).toBe(404);
  });
});
