import { expect, test } from './vault';

const EXPECTED = {
  bind_secret_id: true,
  secret_id_num_uses: 1,
  period: 1200,
  token_bound_cidrs: null,
};

test("the till's role is as agreed", async ({ vault }) => {
  const role = await vault.read('auth/approle/role/till');
  for (const [setting, value] of Object.entries(EXPECTED)) {
    expect.soft(role[setting], setting).toEqual(value);
  }
});
