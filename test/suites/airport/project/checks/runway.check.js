const { ApiCheck, AssertionBuilder: is } = require('checkly/constructs');
const { group } = require('./group');

new ApiCheck('runway', {
  name: 'Runway',
  group,
  request: {
    method: 'GET',
    url: '{{GROUP_BASE_URL}}/runways',
    headers: [{ key: 'Api-Version', value: '2025-01' }],
    assertions: [
      is.statusCode().equals(200),
      is.jsonBody('$.inUse').equals('09L'),
    ],
  },
});
