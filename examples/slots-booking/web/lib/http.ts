import { sessions } from './store';

export const problem = (status: number, error: string) => Response.json({ error }, { status });

export const bodyOf = async (request: Request) => (await request.json().catch(() => null)) ?? {};

/** Wraps a route that needs a session. */
export function signedIn<Context>(route: (user: string, request: Request, context: Context) => Promise<Response>) {
  return async (request: Request, context: Context) => {
    const user = sessions.get(request.headers.get('authorization')?.replace('Bearer ', '') ?? '');
    return user ? route(user, request, context) : problem(401, 'Your session has ended. Sign in again.');
  };
}
