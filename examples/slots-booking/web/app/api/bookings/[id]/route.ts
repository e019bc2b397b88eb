import { problem, signedIn } from '@/lib/http';
import { bookings } from '@/lib/store';
import type { Booking } from '@/lib/types';

function withBooking(change: Partial<Booking>) {
  return signedIn<{ params: Promise<{ id: string }> }>(async (user, _request, { params }) => {
    const booking = bookings.get((await params).id);
    if (booking?.user !== user) return problem(404, 'There is no such booking.');
    return Response.json(Object.assign(booking, change));
  });
}

export const GET = withBooking({});
export const DELETE = withBooking({ status: 'cancelled' });
