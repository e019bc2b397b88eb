import { bodyOf, problem } from '@/lib/http';
import { startSession } from '@/lib/store';

// An example has no passwords: any plain name is an account.
export async function POST(request: Request) {
  const { user } = await bodyOf(request);
  if (typeof user !== 'string' || !/^[\w-]{1,60}$/.test(user)) return problem(400, 'Enter a user name.');
  return Response.json({ token: startSession(user) });
}
