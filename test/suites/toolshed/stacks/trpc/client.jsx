import { QueryClient, QueryClientProvider, useMutation, useQuery } from '@tanstack/react-query';
import * as trpc from '@trpc/client';
import { createRoot } from 'react-dom/client';
import superjson from 'superjson';
import { Link, Redirect, useLocation, useSearch } from 'wouter';
import { Page, Problem, Reviews, Waiting } from './views.jsx';

// The newer release streams the answers of a batch of reads, one to a line.
const options = { url: '/trpc', transformer: superjson };
const link = trpc.splitLink({
  condition: ({ type }) => type === 'query' && process.env.RELEASE === 'new',
  true: (trpc.httpBatchStreamLink ?? trpc.httpBatchLink)(options),
  false: trpc.httpBatchLink(options),
});
const api = trpc.createTRPCUntypedClient({ links: [link], ...(process.env.RELEASE === 'old' && options) });
const cache = new QueryClient();
const useRead = (name, input) => useQuery({ queryKey: [name, input], queryFn: () => api.query(name, input) }).data;

const onSubmit = (take) => (event) => {
  event.preventDefault();
  take(Object.fromEntries(new FormData(event.target)));
};

const kit = {
  Link,
  Search({ action, children }) {
    const [, go] = useLocation();
    return <form onSubmit={onSubmit((fields) => go(`${action}?${new URLSearchParams(fields)}`))}>{children}</form>;
  },
  Form({ intent, children }) {
    const [, go] = useLocation();
    const { mutate, error } = useMutation({
      mutationFn: (fields) => api.mutation(intent, fields),
      onSuccess: ({ redirect }) => (redirect ? go(redirect) : cache.invalidateQueries()),
    });
    return (
      <form onSubmit={onSubmit(mutate)}>
        {children}
        <Problem error={error?.message} />
      </form>
    );
  },
  LateReviews({ look }) {
    const texts = useRead('reviews');
    return texts ? <Reviews texts={texts} look={look} /> : <Waiting />;
  },
};

function App() {
  const [path] = useLocation();
  const page = useRead(path.split('/')[1], { path, query: useSearch() });
  if (!page) return <p>Loading…</p>;
  return page.redirect ? <Redirect to={page.redirect} /> : <Page kit={kit} page={page} />;
}

createRoot(document.getElementById('root')).render(
  <QueryClientProvider client={cache}>
    <App />
  </QueryClientProvider>,
);
