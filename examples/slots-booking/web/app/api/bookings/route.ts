import { setTimeout as sleep } from 'node:timers/promises';
import { bodyOf, problem, signedIn } from '@/lib/http';
import { book, SLOTS } from '@/lib/store';

const PAYMENT_MS = 150;

export const POST = signedIn(async (user, request) => {
  const { slotId } = await bodyOf(request);
  const slot = SLOTS.find(({ id }) => id === slotId);
  if (!slot) return problem(404, 'There is no such slot.');
  await sleep(PAYMENT_MS);
  return Response.json(book(user, slot), { status: 201 });
});
