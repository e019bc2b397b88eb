import { Suspense } from 'react';
import * as router from '#router';
import { act, cookieFor, load, reviews } from '../../shed.mjs';
import { Page, Problem, Reviews, Waiting } from '../../views.jsx';

export function loader({ request, params }) {
  const page = load(`/${params['*']}`, new URL(request.url).searchParams, request.headers);
  if (!page) throw new Response('Not found', { status: 404 });
  if (page.redirect) return router.redirect(page.redirect);
  // Only Remix 2 must be told that a promise is to be streamed.
  const { defer = (data) => data } = { ...router };
  return page.view === 'tool' ? defer({ page, late: reviews() }) : { page };
}

export async function action({ request }) {
  const { intent, ...fields } = Object.fromEntries(await request.formData());
  const { session, redirect, error = null } = act(intent, fields, request.headers);
  return redirect ? router.redirect(redirect, { headers: session && { 'set-cookie': cookieFor(session) } }) : { error };
}

const kit = {
  Link: ({ href, children }) => <router.Link to={href}>{children}</router.Link>,
  Search: (props) => <router.Form {...props} />,
  Form: ({ intent, children }) => (
    <router.Form method="post" action={router.useLocation().pathname}>
      <input type="hidden" name="intent" value={intent} />
      {children}
      <Problem {...router.useActionData()} />
    </router.Form>
  ),
  LateReviews: ({ look }) => (
    <Suspense fallback={<Waiting />}>
      <router.Await resolve={router.useLoaderData().late}>
        {(texts) => <Reviews texts={texts} look={look} />}
      </router.Await>
    </Suspense>
  ),
};

export default function Route() {
  return <Page kit={kit} page={router.useLoaderData().page} />;
}
