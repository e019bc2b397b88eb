import { randomUUID } from 'node:crypto';
import { isOn } from './switches';
import type { Booking, Slot } from './types';

export const SLOTS: Slot[] = [
  { id: 'morning', time: '09:30', priceCents: 4250 },
  { id: 'noon', time: '12:00', priceCents: 3800 },
  { id: 'evening', time: '18:15', priceCents: 5500 },
];

interface State {
  sessions: Map<string, string>;
  bookings: Map<string, Booking>;
}

// Next bundles each route apart, so what they share lives on the global object.
const shared = globalThis as { slotsState?: State };
shared.slotsState ??= { sessions: new Map(), bookings: new Map() };
export const { sessions, bookings } = shared.slotsState;

export function startSession(user: string): string {
  if (isOn('single-session')) {
    for (const [token, owner] of sessions) if (owner === user) sessions.delete(token);
  }
  const token = randomUUID();
  sessions.set(token, user);
  return token;
}

export function book(user: string, slot: Slot): Booking {
  // The bug: a booking fee that is part of the price is added once more.
  const totalCents = slot.priceCents + (isOn('wrong-price') ? 150 : 0);
  const booking: Booking = { id: randomUUID(), user, time: slot.time, status: 'confirmed', totalCents };
  bookings.set(booking.id, booking);
  return booking;
}
