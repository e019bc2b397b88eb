const assert = require('node:assert/strict');

module.exports = async function graphql(request, query, variables) {
  const response = await request.post('/graphql', { data: { query, variables } });
  assert.equal(response.status(), 200);
  const { data, errors } = await response.json();
  assert.equal(errors, undefined);
  return { data, headers: response.headers() };
};
