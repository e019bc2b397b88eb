'use client';

import { type FormEvent, useEffect, useState } from 'react';
import type { Booking, Slot } from '@/lib/types';

const dollars = (cents: number) => `$${(cents / 100).toFixed(2)}`;

async function call(path: string, token: string, body?: object) {
  const response = await fetch(`/api/${path}`, {
    method: body ? 'POST' : 'GET',
    headers: { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) },
    body: body && JSON.stringify(body),
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

export default function Page() {
  const [ready, setReady] = useState(false);
  const [token, setToken] = useState('');
  const [slots, setSlots] = useState<Slot[]>([]);
  const [booking, setBooking] = useState<Booking>();
  const [error, setError] = useState('');
  // The form stays disabled until its handler is attached.
  useEffect(() => setReady(true), []);

  function attempt(work: () => Promise<void>) {
    setError('');
    work().catch((failure: Error) => setError(failure.message));
  }

  function signIn(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const user = new FormData(event.currentTarget).get('user');
    attempt(async () => {
      const session = await call('session', '', { user });
      const listing = await call('slots', session.token);
      setSlots((listing.data ?? listing).slots);
      setToken(session.token);
    });
  }

  const book = (slotId: string) => attempt(async () => setBooking(await call('bookings', token, { slotId })));

  return (
    <main>
      <h1>Book a court</h1>
      {!token && (
        <form onSubmit={signIn}>
          <label>
            User name <input name="user" required disabled={!ready} />
          </label>
          <button type="submit" disabled={!ready}>Sign in</button>
        </form>
      )}
      <ul>
        {slots.map((slot) => (
          <li key={slot.id}>
            <span data-testid={`price-${slot.id}`}>{dollars(slot.priceCents)}</span>
            <button type="button" onClick={() => book(slot.id)}>{`Book ${slot.time}`}</button>
          </li>
        ))}
      </ul>
      {booking && (
        <section aria-label="Your booking">
          <p role="status">{`Booking ${booking.status} for ${booking.time}`}</p>
          <p>
            Charged <strong data-testid="total">{dollars(booking.totalCents)}</strong>
          </p>
        </section>
      )}
      {error && <p role="alert">{error}</p>}
    </main>
  );
}
