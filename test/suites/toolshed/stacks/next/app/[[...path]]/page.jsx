import { headers } from 'next/headers';
import Link from 'next/link';
import { notFound, redirect } from 'next/navigation';
import { Suspense } from 'react';
import { load, reviews } from '../../shed.mjs';
import { Page, Reviews, Waiting } from '../../views.jsx';
import { Form, Search } from '../forms.jsx';

const Fetched = async ({ look }) => <Reviews texts={await reviews()} look={look} />;
const LateReviews = ({ look }) => (
  <Suspense fallback={<Waiting />}>
    <Fetched look={look} />
  </Suspense>
);

export default async function Route({ params, searchParams }) {
  const { path = [] } = await params;
  const page = load(`/${path.join('/')}`, new URLSearchParams(await searchParams), await headers()) ?? notFound();
  if (page.redirect) redirect(page.redirect);
  return <Page kit={{ Link, Form, Search, LateReviews }} page={page} />;
}
