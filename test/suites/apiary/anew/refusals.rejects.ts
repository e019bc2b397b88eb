import { expect, test } from '@playwright/test';
import axios from 'axios';

const record = (data: object) => axios.post(`${process.env.ENVIRONMENT_URL}/api/harvests`, data);
const refusal = (status: number, error: object) => ({ response: { status, data: { error } } });

test('a harvest needs a hive', async () => {
  await expect(record({ grams: 500 })).rejects.toMatchObject(refusal(422, { code: 'required', field: 'hive' }));
});

test('a harvest weighs something', async () => {
  await expect(record({ hive: 1, grams: 0 })).rejects.toMatchObject(
    refusal(422, { code: 'too_small', field: 'grams' }),
  );
});

test('a harvest comes from a known hive', async () => {
  await expect(record({ hive: 99, grams: 500 })).rejects.toMatchObject(refusal(404, { code: 'no_such_hive' }));
});
