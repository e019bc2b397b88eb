'use server';
import { revalidatePath } from 'next/cache';
import { cookies, headers } from 'next/headers';
import { redirect } from 'next/navigation';
import { act } from '../shed.mjs';

async function carryOut(intent, form) {
  const result = act(intent, Object.fromEntries(form), await headers());
  if (result.error) return result;
  if (result.session) (await cookies()).set('shed', result.session, { httpOnly: true, sameSite: 'lax' });
  revalidatePath('/', 'layout');
  return result.redirect ? redirect(result.redirect) : {};
}

export const signIn = async (_state, form) => carryOut('signIn', form);
export const borrow = async (_state, form) => carryOut('borrow', form);
export const extend = async (_state, form) => carryOut('extend', form);
export const giveBack = async (_state, form) => carryOut('giveBack', form);
