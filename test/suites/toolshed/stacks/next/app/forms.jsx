'use client';
import { useRouter } from 'next/navigation';
import { useFormState } from 'react-dom';
import { Problem } from '../views.jsx';
import { borrow, extend, giveBack, signIn } from './actions.js';

export function Form({ intent, children }) {
  const [state, action] = useFormState({ signIn, borrow, extend, giveBack }[intent], {});
  return (
    <form action={action}>
      {children}
      <Problem {...state} />
    </form>
  );
}

export function Search({ action, children }) {
  const router = useRouter();
  function search(event) {
    event.preventDefault();
    router.push(`${action}?${new URLSearchParams(new FormData(event.target))}`);
  }
  return <form onSubmit={search}>{children}</form>;
}
