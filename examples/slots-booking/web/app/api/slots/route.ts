import { signedIn } from '@/lib/http';
import { SLOTS } from '@/lib/store';
import { isOn } from '@/lib/switches';

export const GET = signedIn(async () => {
  const listing = { currency: 'USD', slots: SLOTS };
  return Response.json(isOn('nested') ? { data: listing, meta: { version: 2 } } : listing);
});
