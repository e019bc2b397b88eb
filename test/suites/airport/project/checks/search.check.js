const { ApiCheck, AssertionBuilder: is } = require('checkly/constructs');
const { group } = require('./group');

new ApiCheck('search', {
  name: 'Search',
  group,
  request: {
    method: 'GET',
    url: '{{GROUP_BASE_URL}}/search',
    queryParameters: [{ key: 'to', value: 'LIS' }, { key: 'direct', value: 'true' }],
    assertions: [
      is.statusCode().equals(200),
      is.jsonBody('$.count').equals(1),
      is.jsonBody('$.flights[0].code').equals('AB123'),
    ],
  },
});
