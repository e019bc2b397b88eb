const { ApiCheck, AssertionBuilder: is } = require('checkly/constructs');
const { group } = require('./group');

new ApiCheck('quota', {
  name: 'Quota',
  group,
  request: {
    method: 'GET',
    url: '{{GROUP_BASE_URL}}/quota',
    assertions: [
      is.statusCode().equals(200),
      is.headers('x-ratelimit-limit').equals('600'),
      is.headers('cache-control').contains('private'),
      is.headers('cache-control', 'max-age=(\\d+)').lessThan(120),
    ],
  },
});
