const { ApiCheck, AssertionBuilder: is } = require('checkly/constructs');
const { group } = require('./group');

new ApiCheck('crew', {
  name: 'Crew',
  group,
  shouldFail: true,
  request: {
    method: 'GET',
    url: '{{GROUP_BASE_URL}}/crew',
    headers: [{ key: 'X-Role', value: 'passenger' }],
    assertions: [
      is.statusCode().equals(403),
      is.jsonBody('$.error.code').equals('CREW_ONLY'),
    ],
  },
});
