const { ApiCheck, AssertionBuilder: is } = require('checkly/constructs');
const { group } = require('./group');

new ApiCheck('status', {
  name: 'Status',
  group,
  request: {
    method: 'GET',
    url: '{{GROUP_BASE_URL}}/status',
    assertions: [
      is.statusCode().equals(200),
      is.jsonBody('$.components.db').equals('up'),
      is.jsonBody('$.components.cache').equals('up'),
    ],
  },
});
