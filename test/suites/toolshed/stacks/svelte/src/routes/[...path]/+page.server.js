import { error, fail, redirect } from '@sveltejs/kit';
import * as shed from '../../../shed.mjs';

export function load({ url, request }) {
  const page = shed.load(url.pathname, url.searchParams, request.headers);
  if (!page) throw error(404, 'Not found');
  if (page.redirect) throw redirect(303, page.redirect);
  return { ...page, late: page.view === 'tool' ? { reviews: shed.reviews() } : {} };
}

const action =
  (intent) =>
  async ({ request, cookies }) => {
    const result = shed.act(intent, Object.fromEntries(await request.formData()), request.headers);
    if (result.session) cookies.set('shed', result.session, { path: '/', secure: false });
    if (result.redirect) throw redirect(303, result.redirect);
    return result.error ? fail(400, result) : {};
  };

export const actions = Object.fromEntries(['signIn', 'borrow', 'extend', 'giveBack'].map((one) => [one, action(one)]));
